//! Real play over every possible deal at once, for the last few tricks.
//!
//! The deciding side makes one choice for all deals that look alike to it, so this finds guesses,
//! safety plays and discovery plays. It weighs only the goal.

use std::collections::HashMap;
use std::hash::BuildHasherDefault;

use ahash::AHasher;
use bestreply_gametree::{Game, mix};

use super::RealPlay;
use crate::player::holding::distinct_cards;
use crate::player::inference::Sampler;
use crate::player::sheet::TIE;
use crate::player::view::voids;
use crate::player::{CardValue, View, after};
use crate::{Card, Hand, Play, Seat, Solver};

/// The most cards a hand, and deals, for which the whole tree is searched.
const MOST_TRICKS: u8 = 5;
const MOST_DEALS: usize = 252;
/// A card that trails by more than this chance in open-card play is not tried.
const CANDIDATE_GAP: f64 = 0.3;
/// The deals, over all the nodes and all the simulated seats' thoughts, that a decision may take.
const BUDGET: usize = 600_000;
/// A line less likely than this is scored with open cards.
const NEGLIGIBLE: f64 = 5e-4;
/// The deals that a simulated seat looks at.
const INNER_DEALS: usize = 24;

/// A deal, and its chance.
type Weighted = (Play, f64);
type CardsByKey = HashMap<u64, Hand, BuildHasherDefault<AHasher>>;

impl RealPlay<'_> {
    /// The `open` values, corrected by each card's real chance of the goal. It is `None` if the
    /// goal is settled already, or the deals are too many for the budget or the time.
    pub(super) fn search_tree(
        &self,
        sampler: &Sampler<'_>,
        open: &[CardValue],
    ) -> Option<Vec<CardValue>> {
        let (play, seat, goal) = (&self.view.play, self.view.to_play(), self.sheet.purpose.goal);
        let (won, left) = (play.tricks_won(seat), play.tricks_left());
        if left > MOST_TRICKS || won >= goal || won + left < goal {
            return None;
        }
        let deals = sampler.enumerate(MOST_DEALS)?;
        let least = open.iter().map(|value| value.chance).fold(0.0, f64::max) - CANDIDATE_GAP;
        let distinct = distinct_cards(play, self.view.pool);
        let mut tried: Vec<&CardValue> = open.iter().collect();
        tried.retain(|value| distinct.contains(value.card) && value.chance >= least);

        let gains = self.pool.map(&tried, |solver, value| {
            let mut tree = Tree {
                real_play: self,
                solver,
                seat,
                goal,
                policies: CardsByKey::default(),
                makers: CardsByKey::default(),
                budget: BUDGET / tried.len(),
            };
            Some(tree.expect(&all_after(&deals, value.card))? - value.chance)
        });
        let gains: Vec<f64> = gains.into_iter().collect::<Option<_>>()?;
        // A card that was not tried is taken to fare as badly as any that was.
        let worst = gains.iter().copied().fold(0.0, f64::min);
        let correct = |value: &CardValue| {
            let equal = tried.iter().position(|tried| self.are_equals(tried.card, value.card));
            // Where the goal changes hands, so does a trick.
            self.corrected(value, [equal.map_or(worst, |index| gains[index]); 2])
        };
        Some(open.iter().map(correct).collect())
    }
}

fn all_after(deals: &[Weighted], card: Card) -> Vec<Weighted> {
    deals.iter().map(|&(play, weight)| (after(play, card), weight)).collect()
}

struct Tree<'a> {
    real_play: &'a RealPlay<'a>,
    solver: &'a mut Solver,
    /// The seat that is deciding, and the tricks that its side needs.
    seat: Seat,
    goal: u8,
    /// By view: the cards that its seat would play.
    policies: CardsByKey,
    /// By position: the cards that reach the goal of the side to play, with all hands seen.
    makers: CardsByKey,
    budget: usize,
}

impl Tree<'_> {
    /// The weight of those `deals` in which the deciding side reaches its goal. They have the
    /// same cards played, and look alike to the deciding seat.
    fn expect(&mut self, deals: &[Weighted]) -> Option<f64> {
        let (play, total) = (&deals[0].0, deals.iter().map(|deal| deal.1).sum::<f64>());
        let won = play.tricks_won(self.seat);
        if won >= self.goal || won + play.tricks_left() < self.goal {
            return Some(if won >= self.goal { total } else { 0.0 });
        }
        self.spend(deals.len())?;
        if deals.len() == 1 || total < NEGLIGIBLE || play.tricks_left() == 1 {
            let successes = deals.iter().filter(|deal| self.succeeds_with_open_cards(&deal.0));
            Some(successes.map(|deal| deal.1).sum())
        } else if self.chooser(play) == self.chooser(&self.real_play.view.play) {
            self.choose(deals)
        } else {
            self.await_card(deals)
        }
    }

    /// The deciding side plays one card in all the deals.
    fn choose(&mut self, deals: &[Weighted]) -> Option<f64> {
        let cards = distinct_cards(&deals[0].0, Hand::default());
        let mut chances = self.open_chances(deals, cards);
        chances.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut best = f64::MIN;
        for (card, open_chance) in chances {
            // Bar an opponent's error, a card does no better blind than with open cards.
            if open_chance > best + TIE {
                best = best.max(self.expect(&all_after(deals, card))?);
            }
        }
        Some(best)
    }

    /// Another seat divides each deal's weight among the cards that it thinks best.
    fn await_card(&mut self, deals: &[Weighted]) -> Option<f64> {
        let (play, dummy) = (&deals[0].0, self.real_play.view.setting.declarer.partner());
        let chooser = self.chooser(play);
        // A view is what all can see, which is the same in every deal here, and one hand.
        let unplayed = play.hands.iter().fold(Hand::default(), |cards, &hand| cards | hand);
        let mut public = *play;
        public.hands =
            Seat::ALL.map(|seat| if seat == dummy { unplayed } else { voids(play, seat) });
        let public = public.key() ^ mix(play.hand(dummy).0);
        let mut policy = |deal: &Play| self.policy(deal, mix(public ^ deal.hand(chooser).0));
        let policies: Vec<Hand> =
            deals.iter().map(|deal| policy(&deal.0)).collect::<Option<_>>()?;

        let cards = policies.iter().fold(Hand::default(), |cards, &policy| cards | policy);
        let follow = |card: Card| {
            let playing = deals.iter().zip(&policies).filter(|(_, policy)| policy.contains(card));
            let share = |(&(play, weight), policy): (&Weighted, &Hand)| {
                (after(play, card), weight / policy.len() as f64)
            };
            self.expect(&playing.map(share).collect::<Vec<_>>())
        };
        cards.cards().map(follow).sum()
    }

    /// The cards that give the seat to play its best open-card chance, from its own view.
    fn policy(&mut self, play: &Play, view_key: u64) -> Option<Hand> {
        if play.legal().len() == 1 {
            return Some(play.legal());
        }
        if let Some(&cards) = self.policies.get(&view_key) {
            return Some(cards);
        }
        let view = View::unchecked(play, &self.real_play.view.setting);
        let mut cards = play.legal();
        if distinct_cards(&view.play, view.pool).len() > 1 {
            self.spend(INNER_DEALS)?;
            let chances = self.open_chances(&self.real_play.imagine(&view, INNER_DEALS), cards);
            let best = chances.iter().map(|chance| chance.1).fold(0.0, f64::max);
            cards = chances.iter().filter(|chance| chance.1 > best - TIE).map(|it| it.0).collect();
        }
        self.policies.insert(view_key, cards);
        Some(cards)
    }

    /// Each of `cards`, with the weight of the deals in which it reaches the goal of its side.
    fn open_chances(&mut self, deals: &[Weighted], cards: Hand) -> Vec<(Card, f64)> {
        let mut chances: Vec<(Card, f64)> = cards.cards().map(|card| (card, 0.0)).collect();
        for (deal, weight) in deals.iter().filter(|_| cards.len() > 1) {
            let makers = self.makers(deal);
            for (_, chance) in chances.iter_mut().filter(|chance| makers.contains(chance.0)) {
                *chance += weight;
            }
        }
        chances
    }

    /// The seat that picks the next card: declarer, when it is dummy's.
    fn chooser(&self, play: &Play) -> Seat {
        let declarer = self.real_play.view.setting.declarer;
        if play.to_play().is_with(declarer) { declarer } else { play.to_play() }
    }

    fn succeeds_with_open_cards(&mut self, play: &Play) -> bool {
        self.makers(play).is_empty() != play.to_play().is_with(self.seat)
    }

    fn makers(&mut self, play: &Play) -> Hand {
        let (seat, setting) = (play.to_play(), &self.real_play.view.setting);
        let wanted = setting.goal(play, seat).saturating_sub(play.tricks_won(seat));
        *self.makers.entry(play.key()).or_insert_with(|| self.solver.cards_that_take(play, wanted))
    }

    /// It is `None` once the budget or the time has run out.
    fn spend(&mut self, deals: usize) -> Option<()> {
        self.budget = self.budget.checked_sub(deals)?;
        (!self.real_play.deadline.has_passed()).then_some(())
    }
}

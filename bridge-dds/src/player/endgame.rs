//! Real play: simulations in which every seat chooses from its own view.
//!
//! When few enough deals remain, all are searched at once and the deciding side makes one choice
//! for all that look alike to it. Otherwise each candidate is played out on the same drawn deals.

use std::collections::HashMap;

use bestreply_gametree::engine::Budget;
use bestreply_gametree::{Game, Rng, mix};

use super::inference::{Reading, Sampler};
use super::tally::{Purpose, TIE, distinct_cards};
use super::view::voids;
use super::{Aim, CardValue, Setting, View, habits};
use crate::{Card, Hand, Play, Seat, Solver, SolverPool};

/// The most cards a hand, and deals, for which the whole tree is searched.
const EXHAUSTIVE_TRICKS: u8 = 5;
const EXHAUSTIVE_DEALS: usize = 252;
/// The deals, over all its nodes, that one candidate's tree may take.
const TREE_BUDGET: usize = 3_000_000;
/// A line less likely than this is scored with open cards.
const NEGLIGIBLE: f64 = 2e-4;
/// The deals that a simulated seat looks at, in a whole tree and in a playout.
const INNER_DEALS_IN_TREE: usize = 70;
const INNER_DEALS: usize = 6;
const INNER_SWAPS: usize = 4;
/// With more tricks left than this, a simulated seat looks only `INNER_LOOKAHEAD` ahead.
const INNER_EXACT_TRICKS: u8 = 7;
const INNER_LOOKAHEAD: u8 = 2;
const CANDIDATES: usize = 3;
/// A card that trails by more than this chance in open-card play is not tried.
const CANDIDATE_GAP: f64 = 0.25;

pub(super) struct Endgame<'a> {
    pub(super) view: &'a View,
    pub(super) aim: Aim,
    pub(super) pool: &'a SolverPool,
    pub(super) budget: &'a Budget,
    pub(super) seed: u64,
}

impl Endgame<'_> {
    /// The value of every legal card over all deals, unless there are too many or time runs out.
    pub(super) fn search_all(
        &self,
        sampler: &Sampler<'_>,
        open_cards: &[CardValue],
    ) -> Option<Vec<CardValue>> {
        let worlds = sampler
            .enumerate(EXHAUSTIVE_DEALS)
            .filter(|_| self.view.play.tricks_left() <= EXHAUSTIVE_TRICKS)?;
        let value = |solver: &mut Solver, open: &CardValue| {
            let mut simulation = self.simulation(solver);
            let chance = simulation.expect(
                worlds.iter().map(|&(play, weight)| (after(play, open.card), weight)).collect(),
            )?;
            Some(CardValue { chance, ..*open })
        };
        self.pool.map(open_cards, value).into_iter().collect()
    }

    /// The candidate that beats `favourite` in playouts by over two standard errors, or else
    /// `favourite`; and the candidates' values. It is `None` if time runs out.
    pub(super) fn play_out(
        &self,
        worlds: &[(Play, f64)],
        open_cards: &[CardValue],
        favourite: Card,
    ) -> Option<(Card, Vec<CardValue>)> {
        let (play, seat) = (&self.view.play, self.view.to_play());
        let purpose = Purpose::new(&self.view.setting, play, self.aim);
        let top = *open_cards.iter().find(|value| value.card == favourite)?;
        let distinct = distinct_cards(play, self.view.pool);
        let stands_for_favourite =
            distinct.suit(favourite.suit()).cards().find(|card| card.rank() <= favourite.rank());
        let mut rivals: Vec<_> = open_cards
            .iter()
            .filter(|value| {
                distinct.contains(value.card) && Some(value.card) != stands_for_favourite
            })
            .collect();
        rivals.retain(|value| {
            purpose.worth(value) >= purpose.worth(&top) - CANDIDATE_GAP * (purpose.stake + 1.0)
        });
        rivals.sort_by(|a, b| {
            purpose.worth(b).total_cmp(&purpose.worth(a)).then(a.card.rank().cmp(&b.card.rank()))
        });
        let cards: Vec<Card> = std::iter::once(favourite)
            .chain(rivals.iter().map(|value| value.card))
            .take(CANDIDATES)
            .collect();
        if cards.len() == 1 {
            return Some((favourite, Vec::new()));
        }

        let totals = self.pool.map(worlds, |solver, &(world, _)| {
            let mut simulation = self.simulation(solver);
            cards
                .iter()
                .map(|&card| Some(simulation.finish(after(world, card))?.tricks_won(seat)))
                .collect::<Option<Vec<u8>>>()
        });
        let totals: Vec<Vec<u8>> = totals.into_iter().collect::<Option<_>>()?;
        let mean = |measure: &dyn Fn(&[u8]) -> f64| {
            totals.iter().zip(worlds).map(|(row, world)| world.1 * measure(row)).sum::<f64>()
        };
        let mut chosen = (favourite, 0.0);
        for (index, &card) in cards.iter().enumerate().skip(1) {
            let gain_in =
                |row: &[u8]| purpose.worth_of_total(row[index]) - purpose.worth_of_total(row[0]);
            let gain = mean(&gain_in);
            let error = (mean(&|row| (gain_in(row) - gain).powi(2)) / worlds.len() as f64).sqrt();
            if gain > (2.0 * error).max(chosen.1) + TIE {
                chosen = (card, gain);
            }
        }
        let value = |(index, &card): (usize, &Card)| CardValue {
            card,
            tricks: mean(&|row| row[index].into()),
            chance: mean(&|row| f64::from(row[index] >= purpose.goal)),
        };
        Some((chosen.0, cards.iter().enumerate().map(value).collect()))
    }

    fn simulation<'s>(&'s self, solver: &'s mut Solver) -> Simulation<'s> {
        let (setting, seat) = (&self.view.setting, self.view.to_play());
        let goal = setting.goal(&self.view.play, seat);
        Simulation {
            endgame: self,
            setting,
            solver,
            seat,
            goal,
            policies: HashMap::new(),
            makers: HashMap::new(),
            deals_left: TREE_BUDGET,
        }
    }
}

fn after(mut play: Play, card: Card) -> Play {
    play.play_legal(card);
    play
}

struct Simulation<'a> {
    endgame: &'a Endgame<'a>,
    setting: &'a Setting,
    solver: &'a mut Solver,
    /// The seat that is deciding, and the tricks that its side needs.
    seat: Seat,
    goal: u8,
    /// By view: the cards that its seat would play.
    policies: HashMap<u64, Hand>,
    /// By position: the cards that reach the goal of the side to play, with all hands seen.
    makers: HashMap<u64, Hand>,
    deals_left: usize,
}

impl Simulation<'_> {
    /// Plays to the end, with every seat choosing for itself.
    fn finish(&mut self, mut play: Play) -> Option<Play> {
        while play.tricks_left() > 0 {
            let view = View::unchecked(&play, self.setting);
            let mut equals = play.legal();
            if distinct_cards(&view.play, view.pool).len() > 1 {
                if self.endgame.budget.is_spent() {
                    return None;
                }
                self.solver.set_lookahead(
                    (play.tricks_left() > INNER_EXACT_TRICKS).then_some(INNER_LOOKAHEAD),
                );
                let worlds = Sampler::new(&view, Reading::Quick).worlds(
                    INNER_DEALS,
                    Some(INNER_SWAPS),
                    &mut self.rng_for(&view),
                );
                let scored: Vec<_> = worlds
                    .iter()
                    .map(|(world, weight)| (self.solver.scores(world), *weight))
                    .collect();
                let purpose = Purpose::new(self.setting, &play, self.endgame.aim);
                equals = purpose.best(&purpose.average(&play, &scored));
            }
            play.play_legal(habits::pick(&view, equals, false));
        }
        Some(play)
    }

    /// Seeded by what the seat sees, so that it does the same in deals that look alike to it.
    fn rng_for(&self, view: &View) -> Rng {
        Rng::new(self.endgame.seed ^ view.play.key())
    }

    /// The weight of those `worlds` in which the deciding side reaches its goal. They have the
    /// same cards played, and look alike to the deciding seat.
    fn expect(&mut self, worlds: Vec<(Play, f64)>) -> Option<f64> {
        let (play, total) = (worlds[0].0, worlds.iter().map(|world| world.1).sum::<f64>());
        let won = play.tricks_won(self.seat);
        if won >= self.goal || won + play.tricks_left() < self.goal {
            return Some(if won >= self.goal { total } else { 0.0 });
        }
        if worlds.len() == 1 || total < NEGLIGIBLE {
            return Some(
                worlds
                    .iter()
                    .filter(|world| self.succeeds_with_open_cards(&world.0))
                    .map(|world| world.1)
                    .sum(),
            );
        }
        self.deals_left = self
            .deals_left
            .checked_sub(worlds.len())
            .filter(|_| !self.endgame.budget.is_spent())?;
        let declares = self.seat.is_with(self.setting.declarer);
        if play.to_play() == self.seat || (declares && play.to_play() == self.seat.partner()) {
            let mut best = 0.0f64;
            for card in distinct_cards(&play, Hand::default()).cards() {
                best = best.max(self.expect(
                    worlds.iter().map(|&(play, weight)| (after(play, card), weight)).collect(),
                )?);
                if best > total - TIE {
                    break;
                }
            }
            return Some(best);
        }
        // Another seat divides each deal's weight among the cards that it thinks best.
        let policies: Vec<Hand> = worlds.iter().map(|world| self.policy(&world.0)).collect();
        let cards = policies.iter().fold(Hand::default(), |cards, &policy| cards | policy);
        let follow = |card: Card| {
            let playing = worlds.iter().zip(&policies).filter(|(_, policy)| policy.contains(card));
            self.expect(
                playing
                    .map(|(&(play, weight), policy)| {
                        (after(play, card), weight / policy.len() as f64)
                    })
                    .collect(),
            )
        };
        cards.cards().map(follow).sum()
    }

    fn succeeds_with_open_cards(&mut self, play: &Play) -> bool {
        self.makers(play).is_empty() != play.to_play().is_with(self.seat)
    }

    fn makers(&mut self, play: &Play) -> Hand {
        let wanted =
            self.setting.goal(play, play.to_play()).saturating_sub(play.tricks_won(play.to_play()));
        *self.makers.entry(play.key()).or_insert_with(|| self.solver.cards_that_take(play, wanted))
    }

    /// The cards that give the seat to play its best open-card chance, from its own view.
    fn policy(&mut self, play: &Play) -> Hand {
        if play.legal().len() == 1 {
            return play.legal();
        }
        let view = View::unchecked(play, self.setting);
        let known =
            view.hidden_seats().fold(mix(view.pool.0), |key, seat| mix(key ^ voids(play, seat).0));
        let key = view.play.key() ^ known;
        if let Some(&cards) = self.policies.get(&key) {
            return cards;
        }
        let mut chances: Vec<(Card, f64)> = play.legal().cards().map(|card| (card, 0.0)).collect();
        for (world, weight) in Sampler::new(&view, Reading::Quick).worlds(
            INNER_DEALS_IN_TREE,
            Some(INNER_SWAPS),
            &mut self.rng_for(&view),
        ) {
            let makers = self.makers(&world);
            chances
                .iter_mut()
                .filter(|chance| makers.contains(chance.0))
                .for_each(|chance| chance.1 += weight);
        }
        let best = chances.iter().map(|chance| chance.1).fold(0.0, f64::max);
        let cards =
            chances.iter().filter(|chance| chance.1 > best - TIE).map(|chance| chance.0).collect();
        *self.policies.entry(key).or_insert(cards)
    }
}

//! How likely a seat was to play the cards that it did, from a given hand.
//!
//! A network fitted to tournament records scores each card from its own suit's layout alone. A
//! hand's likelihood is then made of parts that each depend on one suit, and can be kept.

use std::sync::{LazyLock, OnceLock};

use super::customs::Reader;
use super::network::{Inputs, Network};
use crate::game::winning_place;
use crate::player::conventions::{Occasion, is_count_due};
use crate::{Card, Hand, Play, Seat, Setting, Strain, Suit};

/// Scores stay within this, so that no card is ever thought impossible.
pub(super) const SCORE_LIMIT: f32 = 3.5;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("cards.bin")));

pub(super) fn bounded(score: f32) -> f32 {
    SCORE_LIMIT * (score / SCORE_LIMIT).tanh()
}

/// A past turn, as far as everyone at the table knows it.
pub(super) struct Turn {
    pub(super) card: Card,
    /// The seat whose hand the chooser alone knew: declarer, when the card is dummy's.
    pub(super) chooser: Seat,
    is_dummys: bool,
    /// The suit that had to be followed, and was.
    pub(super) followed: Option<Suit>,
    pub(super) defends: bool,
    pub(super) is_count_due: bool,
    pub(super) occasion: Occasion,
    pub(super) strain: Strain,
    pub(super) unplayed: Hand,
    /// The earlier cards of its trick, in order and as a set.
    pub(super) trick: Vec<Card>,
    pub(super) table: Hand,
    /// Empty at the opening lead.
    dummy: Hand,
    winning: Option<Card>,
    /// Whether the other hand in sight has yet to play to the trick.
    sighted_plays_later: bool,
    /// By suit.
    context: [Inputs; 4],
}

impl Turn {
    /// Every turn of `play`, in which dummy's hand must be known once a card is played.
    pub(super) fn all(play: &Play, setting: &Setting) -> Vec<Self> {
        let (history, dummy) = (play.history().collect::<Vec<_>>(), setting.declarer.partner());
        let dummy_dealt = play.deal()[dummy];
        let turn = |(index, &(seat, card)): (usize, &(Seat, Card))| {
            let (before, trick) = (&history[..index], &play.played()[index / 4 * 4..index]);
            let unplayed = Hand::DECK - before.iter().map(|turn| turn.1).collect::<Hand>();
            let followed = trick.first().map(|led| led.suit()).filter(|&led| led == card.suit());
            let defends = !seat.is_with(dummy);
            let sighted = if defends { dummy } else { seat.partner() };
            Self {
                card,
                chooser: if defends { seat } else { setting.declarer },
                is_dummys: seat == dummy,
                followed,
                defends,
                is_count_due: is_count_due(before, seat, card.suit()),
                occasion: Occasion::of(before, seat, card.suit()),
                strain: play.strain(),
                unplayed,
                trick: trick.to_vec(),
                table: trick.iter().copied().collect(),
                dummy: if index == 0 && defends { Hand::default() } else { dummy_dealt & unplayed },
                winning: trick.get(winning_place(trick, play.strain())).copied(),
                sighted_plays_later: before[index / 4 * 4..].iter().all(|turn| turn.0 != sighted),
                context: Suit::ALL.map(|suit| context(before, seat, suit, setting)),
            }
        };
        history.iter().enumerate().map(turn).collect()
    }

    /// The cards that could be played, if the chooser was dealt `dealt`.
    pub(super) fn choices(&self, dealt: Hand) -> Hand {
        let hand = if self.is_dummys { self.dummy } else { dealt & self.unplayed };
        self.followed.map_or(hand, |suit| hand.suit(suit))
    }

    /// Describes `card`, one of the choices. Of `dealt`, only that card's suit matters.
    pub(super) fn inputs(&self, card: Card, dealt: Hand) -> Inputs {
        let (suit, mut inputs) = (card.suit(), self.context[card.suit() as usize]);
        let (live, held) = (self.unplayed.suit(suit), (dealt & self.unplayed).suit(suit));
        let (own, sighted) = match self.is_dummys {
            true => (self.dummy.suit(suit), held),
            false => (held, self.dummy.suit(suit)),
        };
        let unseen = live - own - sighted;
        let over = |cards: Hand, card: Card| Hand(cards.0 & ((1 << card.0) - 1));
        let owner = |card: Option<Card>| match card {
            Some(card) => [own, sighted, unseen].iter().take_while(|h| !h.contains(card)).count(),
            None => 4,
        };

        inputs.push(card.rank() - 2, 12);
        inputs.push(own.len().min(7) * 6 + over(own, card).len().min(5), 47);
        inputs.push((own - over(own, card)).len() - 1, 3);
        inputs.push(sighted.len().min(6) * 4 + over(sighted, card).len().min(3), 27);
        inputs.push(over(unseen, card).len(), 6);
        inputs.push(unseen.len(), 10);
        inputs.push(own.len().min(5) * 6 + sighted.len().min(5), 35);
        let (mut top, in_play) = (live.cards(), live | self.table.suit(suit));
        (0..5).for_each(|_| inputs.push(owner(top.next()), 4));
        let (higher, mut lower) =
            (over(in_play, card), (in_play - over(in_play, card)).cards().skip(1));
        let next_higher = higher.cards().last();
        inputs.push(owner(next_higher), 4);
        inputs.push(owner(next_higher.and_then(|next| (higher - next).cards().last())), 4);
        (0..2).for_each(|_| inputs.push(owner(lower.next()), 4));

        let wins = |card: Card| self.winning.is_some_and(|best| card.beats(best, self.strain));
        let cheapest_winner = own.cards().filter(|&card| wins(card)).last();
        let stance = match cheapest_winner {
            None => 0,
            Some(cheapest) => 1 + usize::from(wins(card)) + usize::from(cheapest == card),
        };
        inputs.push(stance * 4 + self.table.len(), 15);
        let rival = self.winning.filter(|best| best.suit() == suit);
        inputs.push(rival.map_or(0, |best| 1 + over(unseen, best).len()), 5);
        let threats = |card: Card| over(sighted, card).len().min(2);
        let later = 1 + threats(card) * 3 + rival.map_or(0, threats);
        inputs.push(if self.sighted_plays_later { later } else { 0 }, 9);
        inputs
    }

    /// The weight of all the choices in one suit, and of the card played if it is among them.
    fn weights(&self, suit: Suit, dealt: Hand, reader: &Reader) -> (f32, f32) {
        let custom = (self.card.suit() == suit).then(|| reader.custom(self, dealt)).flatten();
        let (mut total, mut played) = (0.0, 0.0);
        for card in self.choices(dealt).suit(suit).cards() {
            let weight =
                bounded(NETWORK.output(&NETWORK.units(&self.inputs(card, dealt)), 0)).exp();
            let as_chosen = f32::from(card == self.card);
            total += weight;
            played += weight * custom.as_ref().map_or(as_chosen, |it| it.blend(card, as_chosen));
        }
        (total, played)
    }
}

/// Describes what all know when `seat`, after the turns `before`, considers a card of `suit`.
fn context(before: &[(Seat, Card)], seat: Seat, suit: Suit, setting: &Setting) -> Inputs {
    let (mut inputs, bid, place) = (Inputs::after(1), setting.contract.bid, before.len() % 4);
    let trick: Vec<Card> = before[before.len() - place..].iter().map(|turn| turn.1).collect();
    let role = setting.declarer.places_from(seat);
    let manner = match trick.first() {
        None => usize::from(!before.is_empty()),
        Some(led) => 2 + usize::from(led.suit() != suit),
    };
    let kind = bid.strain().trumps().map_or(0, |trumps| 1 + usize::from(trumps == suit));
    inputs.push((manner * 3 + kind) * 2 + role % 2, 23);
    inputs.push(place * 4 + role, 15);
    inputs.push(before.len() / 4, 10);
    inputs.push(bid.level() - 1, 5);
    inputs.push(suit as usize / 2, 1);
    inputs.push(if place == 0 { 0 } else { place - winning_place(&trick, bid.strain()) }, 3);
    inputs.push(trick.first().map_or(0, |led| led.rank().max(7) - 6), 8);

    let mut leads = before[..before.len() - place].iter().step_by(4).filter(|l| l.1.suit() == suit);
    inputs.push(leads.clone().count(), 3);
    inputs.push(leads.clone().next().map_or(4, |lead| lead.0.places_from(seat)), 4);
    let last_lead = before[..before.len() - place].iter().step_by(4).next_back();
    inputs.push(leads.next_back().is_some_and(|lead| Some(lead) == last_lead), 1);
    let off_suit = |by: Seat, as_led: bool| {
        let turns = before.iter().enumerate().filter(|(_, turn)| turn.0 == by);
        let suits = turns.map(|(index, turn)| [turn.1.suit(), before[index / 4 * 4].1.suit()]);
        suits.filter(|suits| suits[0] != suits[1] && suits[usize::from(as_led)] == suit).count()
    };
    inputs.push(off_suit(seat, false), 2);
    for other in [1, 2, 3].map(|places| seat.after(places)) {
        inputs.push(off_suit(other, true), 1);
        inputs.push(*setting.shown(other).length(suit).start(), 6);
    }
    inputs.push(*setting.shown(seat).length(suit).start(), 6);
    inputs
}

/// What one suit's holding contributes.
struct Part {
    factor: f64,
    /// By turn at which any suit could be played: the weight of this suit's choices.
    weights: Vec<f32>,
}

/// The turns at which one hidden hand was known to the chooser.
pub(super) struct Record {
    turns: Vec<Turn>,
    reader: Reader,
    /// By suit, then by holding.
    parts: [Vec<OnceLock<Box<Part>>>; 4],
}

impl Record {
    pub(super) fn new(play: &Play, setting: &Setting, seat: Seat, reader: Reader) -> Self {
        let mut turns = Turn::all(play, setting);
        turns.retain(|turn| turn.chooser == seat);
        let empty = |_| std::iter::repeat_with(OnceLock::new).take(1 << 13).collect();
        Self { turns, reader, parts: Suit::ALL.map(empty) }
    }

    fn part(&self, suit: Suit, dealt: Hand) -> Part {
        let mut part = Part { factor: 1.0, weights: Vec::new() };
        for turn in self.turns.iter().filter(|turn| turn.followed.is_none_or(|led| led == suit)) {
            let (total, played) = turn.weights(suit, dealt, &self.reader);
            part.factor *= if turn.card.suit() == suit { played.into() } else { 1.0 };
            match turn.followed {
                Some(_) => part.factor /= f64::from(total),
                None => part.weights.push(total),
            }
        }
        part
    }

    /// The chance of the cards played, had the seat been dealt `dealt`.
    pub(super) fn likelihood(&self, dealt: Hand) -> f64 {
        let parts = Suit::ALL.map(|suit| {
            let holding = (dealt.suit(suit).0 >> (16 * suit as u32)) as usize;
            self.parts[suit as usize][holding].get_or_init(|| Box::new(self.part(suit, dealt)))
        });
        let total =
            |turn: usize| f64::from(parts.iter().map(|part| part.weights[turn]).sum::<f32>());
        parts.iter().map(|part| part.factor).product::<f64>()
            / (0..parts[0].weights.len()).map(total).product::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use bestreply_gametree::Rng;

    use super::*;
    use crate::Deal;

    #[test]
    fn the_chances_of_a_turns_cards_add_up_to_one() {
        let (mut rng, setting) = (Rng::new(1), Setting::new("4H".parse().unwrap(), Seat::South));
        for (is_partner, signals) in [(true, true), (true, false), (false, true)] {
            let reader =
                Reader { is_partner, is_slam: false, lowest: signals.then_some([0.2, 0.9]) };
            let mut play = Play::new(Deal::random(13, &mut rng), Strain::Hearts, Seat::West);
            while play.tricks_left() > 0 {
                let seat = if play.to_play() == Seat::North { Seat::South } else { play.to_play() };
                let chance = |play: &Play| {
                    Record::new(play, &setting, seat, reader).likelihood(play.deal()[seat])
                };
                let after = |card| {
                    let mut play = play;
                    play.play_legal(card);
                    play
                };
                let next: Vec<Play> = play.legal().cards().map(after).collect();
                let sum = next.iter().map(chance).sum::<f64>() / chance(&play);
                assert!((sum - 1.0).abs() < 1e-4, "{sum} after {:?}", play.played());
                play = rng.pick(&next).unwrap();
            }
        }
    }
}

//! How likely a hidden hand is, given its seat's calls and cards.
//!
//! No clue ever rules a hand out, so a psyche or a false card cannot stall the draw.

use super::calls::Odds;
use super::cards::Record;
use super::customs::Reader;
use crate::game::winning_place;
use crate::player::holding::is_spot;
use crate::{Card, Hand, Play, Seat, Suit, View};

const DUCK: f64 = 0.15;
const RESTRICTED_CHOICE: f64 = 0.5;

/// How the cards played are read. An ending, whose earlier tricks are unknown, is read quickly.
#[derive(Clone, Copy)]
pub(in crate::player) enum Reading {
    /// By two rules, which is cheap enough for the seats inside a simulation.
    Quick,
    Full {
        signals: bool,
    },
}

enum Cards {
    /// Sets of cards, each with the factor if the original hand has one of them.
    Rules(Vec<(Hand, f64)>),
    Fitted(Record),
}

pub(super) struct Evidence {
    played: Hand,
    odds: Odds,
    cards: Cards,
}

/// Restricted choice, and that the last to play seldom lets an opponent's card hold.
fn rules(play: &Play, seat: Seat) -> Vec<(Hand, f64)> {
    let mut rules = Vec::new();
    for (index, (_, card)) in play.history().enumerate().filter(|(_, played)| played.0 == seat) {
        let (suit, before) = (card.suit(), &play.played()[index / 4 * 4..index]);
        if before.first().is_none_or(|led| led.suit() != suit) {
            continue;
        }
        let winning = before[winning_place(before, play.strain())];
        let unplayed = Hand::DECK - Hand::from_iter(play.played()[..index].iter().copied());
        let cards = unplayed.suit(suit).cards();
        if !is_spot(card) {
            let touches = |other: &Card| other.rank().abs_diff(card.rank()) == 1;
            rules.push((cards.clone().filter(touches).collect(), RESTRICTED_CHOICE));
        }
        let ducks =
            before.len() == 3 && winning != before[1] && !card.beats(winning, play.strain());
        if ducks && winning.suit() == suit {
            rules.push((cards.filter(|other| other.rank() > winning.rank()).collect(), DUCK));
        }
    }
    rules
}

/// The odds of `seat`, which include those of both sides' totals if its hand settles them.
fn odds(view: &View, seat: Seat) -> Odds {
    let all = &view.setting.odds;
    let mut odds = all[seat as usize].clone();
    let settles =
        view.hidden_seats().find(|s| view.hidden_seats().all(|other| other != s.partner()));
    if settles != Some(seat) || view.play.size() < 13 {
        return odds;
    }
    let partners = view.play.deal()[seat.partner()];
    for (other, theirs) in Seat::ALL.into_iter().zip(all.iter()) {
        let weigh = |factors: &mut [f64], by_total: &[f64], known: usize| {
            for (factor, total) in factors.iter_mut().zip(known..by_total.len()) {
                let last = by_total.len() - 1;
                *factor *= by_total[if other.is_with(seat) { total } else { last - total }];
            }
        };
        weigh(&mut odds.points, &theirs.side_points, partners.points() as usize);
        for (suit, (lengths, fits)) in
            Suit::ALL.into_iter().zip(odds.lengths.iter_mut().zip(&theirs.fits))
        {
            weigh(lengths, fits, partners.suit(suit).len());
        }
    }
    odds
}

impl Evidence {
    pub(super) fn gather(view: &View, seat: Seat, reading: Reading) -> Self {
        let play = &view.play;
        let cards = match reading {
            Reading::Full { signals } if play.size() == 13 => Cards::Fitted(Record::new(
                play,
                &view.setting,
                seat,
                Reader::new(view, seat, signals),
            )),
            _ => Cards::Rules(rules(play, seat)),
        };
        Self { played: play.deal()[seat], odds: odds(view, seat), cards }
    }

    pub(super) fn is_blank(&self) -> bool {
        let mut factors = self.odds.points[..38].iter().chain(self.odds.lengths.as_flattened());
        matches!(&self.cards, Cards::Rules(rules) if rules.is_empty())
            && factors.all(|&factor| factor == 1.0)
    }

    /// The likelihood, above zero, that the seat still holds just `cards`.
    pub(super) fn likelihood(&self, cards: Hand) -> f64 {
        let dealt = cards | self.played;
        let mut chance = self.odds.points[dealt.points() as usize];
        for (index, holding) in Suit::ALL.map(|suit| dealt.suit(suit)).into_iter().enumerate() {
            chance *= self.odds.lengths[index][holding.len()]
                * self.odds.suit_points[index][holding.points() as usize];
        }
        match &self.cards {
            Cards::Fitted(record) => chance * record.likelihood(dealt),
            Cards::Rules(rules) => {
                let met = rules.iter().filter(|rule| !(dealt & rule.0).is_empty());
                met.fold(chance, |chance, rule| chance * rule.1)
            }
        }
    }
}

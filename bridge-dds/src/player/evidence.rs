//! How likely a hidden hand is, given its seat's calls and cards.
//!
//! No clue ever rules a hand out, so a psyche or a false card cannot stall the draw.

use super::View;
use super::habits::{SIGNALLING_TRICKS, is_spot};
use crate::game::winning_place;
use crate::{Card, Hand, Seat, Suit};

/// Each point, or card, outside the range shown multiplies the likelihood by this, down to a floor.
const PER_POINT: f64 = 0.3;
const PER_CARD: f64 = 0.06;
const FLOOR: f64 = 1e-4;
const FALSE_COUNT: f64 = 0.3;
/// An even number with no lower card is often an honour that could not be spared.
const WITHHELD_COUNT: f64 = 0.6;
const DUCK: f64 = 0.15;
const UNUSUAL_LEAD: f64 = 0.15;
const RESTRICTED_CHOICE: f64 = 0.5;

pub(super) struct Evidence {
    played: Hand,
    points: [f64; 41],
    lengths: [[f64; 14]; 4],
    /// Sets of cards, and the factor if the original hand has one of them and if it has none.
    holdings: Vec<(Hand, [f64; 2])>,
    /// Cards given as count, with the lower cards of their suit.
    signals: Vec<(Suit, Hand)>,
}

fn taper<const N: usize>([low, high]: [u8; 2], factor: f64) -> [f64; N] {
    let misses = |value: usize| {
        usize::from(low).saturating_sub(value).max(value.saturating_sub(high.into()))
    };
    std::array::from_fn(|value| {
        (0..misses(value)).fold(1.0, |chance, _| chance * factor).max(FLOOR)
    })
}

fn ranks_where(suit: Suit, wanted: impl Fn(u8) -> bool) -> Hand {
    Hand::DECK.suit(suit).cards().filter(|card| wanted(card.rank())).collect()
}

impl Evidence {
    /// With `signals` off, count is not read.
    pub(super) fn gather(view: &View, seat: Seat, signals: bool) -> Self {
        let (shown, play) = (view.setting.shown(seat), &view.play);
        let mut evidence = Self {
            played: Hand::default(),
            points: taper(shown.points, PER_POINT),
            lengths: shown.lengths.map(|range| taper(range, PER_CARD)),
            holdings: Vec::new(),
            signals: Vec::new(),
        };
        let (defends, is_whole_deal) = (!seat.is_with(view.setting.declarer), play.size() == 13);
        for (index, (_, card)) in play.history().enumerate().filter(|(_, played)| played.0 == seat)
        {
            let (suit, before) = (card.suit(), &play.played()[index / 4 * 4..index]);
            let is_first_of_suit = evidence.played.suit(suit).is_empty();
            evidence.played = evidence.played | card;
            let Some(&winning) = before
                .get(winning_place(before, play.strain()))
                .filter(|_| before[0].suit() == suit)
            else {
                if index == 0 && defends && is_whole_deal {
                    evidence.read_opening_lead(card, play.strain().trumps().is_some());
                }
                continue;
            };
            let (wins, unplayed) = (
                card.beats(winning, play.strain()),
                Hand::DECK - Hand::from_iter(play.played()[..index].iter().copied()),
            );
            if !is_spot(card) {
                evidence.holdings.push((
                    ranks_where(suit, |rank| rank.abs_diff(card.rank()) == 1) & unplayed,
                    [RESTRICTED_CHOICE, 1.0],
                ));
            }
            // The last to play seldom lets an opponent's card hold: a finesse that wins is marked.
            if before.len() == 3 && !wins && winning != before[1] && winning.suit() == suit {
                evidence.holdings.push((
                    ranks_where(suit, |rank| rank > winning.rank()) & unplayed,
                    [DUCK, 1.0],
                ));
            }
            if signals
                && defends
                && is_whole_deal
                && is_first_of_suit
                && index < 4 * SIGNALLING_TRICKS
                && is_spot(card)
                && !wins
            {
                evidence.signals.push((suit, ranks_where(suit, |rank| rank < card.rank())));
            }
        }
        evidence
    }

    fn read_opening_lead(&mut self, card: Card, has_trumps: bool) {
        let (suit, rank) = (card.suit(), card.rank());
        match rank {
            // An honour is led from a sequence, or from a short suit.
            11..=13 => {
                self.holdings.push((
                    ranks_where(suit, |other| other == rank - 1 || (rank == 13 && other == 14)),
                    [1.0, UNUSUAL_LEAD],
                ));
                self.holdings.push((
                    ranks_where(suit, |other| other == rank + 1 && rank < 13),
                    [2.0 * UNUSUAL_LEAD, 1.0],
                ));
            }
            14 => self
                .holdings
                .push((ranks_where(suit, |other| other == 13), [1.0, 2.0 * UNUSUAL_LEAD])),
            _ if has_trumps => {
                self.holdings.push((ranks_where(suit, |other| other == 14), [UNUSUAL_LEAD, 1.0]))
            }
            _ => self.lengths[suit as usize]
                .iter_mut()
                .zip([0.1, 0.1, 0.2, 0.4])
                .for_each(|(chance, factor)| *chance *= factor),
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.holdings.is_empty()
            && self.signals.is_empty()
            && self.points[..38]
                .iter()
                .chain(self.lengths.as_flattened())
                .all(|&chance| chance == 1.0)
    }

    /// The likelihood, above zero, that the seat still holds just `cards`.
    pub(super) fn likelihood(&self, cards: Hand) -> f64 {
        let dealt = cards | self.played;
        let mut chance = self.points[dealt.points() as usize];
        for suit in Suit::ALL {
            chance *= self.lengths[suit as usize][dealt.suit(suit).len()];
        }
        for &(set, factors) in &self.holdings {
            chance *= factors[usize::from((dealt & set).is_empty())];
        }
        for &(suit, lower) in &self.signals {
            chance *= match (dealt.suit(suit).len().is_multiple_of(2), (dealt & lower).is_empty()) {
                (true, true) => WITHHELD_COUNT,
                (false, false) => FALSE_COUNT,
                _ => 1.0,
            };
        }
        chance
    }
}

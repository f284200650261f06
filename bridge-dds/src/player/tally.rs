//! Scoring cards over deals.

use super::{Aim, CardValue, Setting};
use crate::{Card, Hand, Play};

/// Values that differ by less than this are equal.
pub(super) const TIE: f64 = 1e-9;

/// What the side to play is after.
#[derive(Clone, Copy)]
pub(super) struct Purpose {
    /// The tricks that it must end with.
    pub(super) goal: u8,
    /// What reaching the goal is worth, in tricks.
    pub(super) stake: f64,
}

impl Purpose {
    pub(super) fn new(setting: &Setting, play: &Play, aim: Aim) -> Self {
        // At matchpoints the goal only breaks ties.
        Self {
            goal: setting.goal(play, play.to_play()),
            stake: if aim == Aim::Imps { setting.stake() } else { 0.01 },
        }
    }

    pub(super) fn worth_of_total(self, tricks: u8) -> f64 {
        f64::from(tricks) + self.stake * f64::from(tricks >= self.goal)
    }

    pub(super) fn worth(self, value: &CardValue) -> f64 {
        value.tricks + self.stake * value.chance
    }

    /// The cards whose worth is the greatest.
    pub(super) fn best(self, values: &[CardValue]) -> Hand {
        let best = values.iter().map(|value| self.worth(value)).fold(f64::MIN, f64::max);
        values
            .iter()
            .filter(|value| self.worth(value) > best - TIE)
            .map(|value| value.card)
            .collect()
    }

    /// Averages the solver's scores of each legal card of `play` over weighted deals.
    pub(super) fn average(self, play: &Play, scored: &[(Vec<(Card, u8)>, f64)]) -> Vec<CardValue> {
        let (won, total) =
            (play.tricks_won(play.to_play()), scored.iter().map(|world| world.1).sum::<f64>());
        let value = |(index, card): (usize, Card)| {
            let mean = |measure: &dyn Fn(u8) -> f64| {
                scored
                    .iter()
                    .map(|(scores, weight)| weight * measure(won + scores[index].1))
                    .sum::<f64>()
                    / total
            };
            CardValue {
                card,
                tricks: mean(&f64::from),
                chance: mean(&|tricks| f64::from(tricks >= self.goal)),
            }
        };
        play.legal().cards().enumerate().map(value).collect()
    }
}

/// One card of each run in the legal cards that no unplayed card, nor any on the table, divides.
pub(super) fn distinct_cards(play: &Play, hidden: Hand) -> Hand {
    let others = play.current_trick().iter().fold(hidden, |cards, &card| cards | card);
    let others = play.hands.iter().fold(others, |cards, &hand| cards | hand) - play.legal();
    let continues = |card: &Card| {
        let mut lower = (others | play.legal())
            .suit(card.suit())
            .cards()
            .filter(|other| other.rank() < card.rank());
        lower.next().is_some_and(|next| play.legal().contains(next))
    };
    play.legal().cards().filter(|card| !continues(card)).collect()
}

//! Each card's result in each deal, and comparing cards by them.

use super::{Aim, CardValue, Setting};
use crate::{Card, Deadline, Play, Solver};

/// Values that differ by less than this are equal.
pub(super) const TIE: f64 = 1e-9;
/// An estimate adds noise that the spread between deals does not wholly show.
const ESTIMATE_NOISE: f64 = 1.5;
/// A goal that the user has set outweighs any spare trick. At matchpoints a goal only breaks ties.
const SET_GOAL_STAKE: f64 = 50.0;
const TIE_BREAKING_STAKE: f64 = 0.01;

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
        let stake = match (aim, setting.need) {
            (Aim::Imps, None) => setting.stake(),
            (Aim::Imps, Some(_)) => SET_GOAL_STAKE,
            (Aim::Matchpoints, _) => TIE_BREAKING_STAKE,
        };
        Self { goal: setting.goal(play, play.to_play()), stake }
    }

    pub(super) fn worth_of_total(self, tricks: u8) -> f64 {
        f64::from(tricks) + self.stake * f64::from(tricks >= self.goal)
    }

    pub(super) fn worth(self, value: &CardValue) -> f64 {
        value.tricks + self.stake * value.chance
    }
}

/// How much more one card is worth than another, with the standard error.
#[derive(Clone, Copy, Default)]
pub(super) struct Gain {
    pub(super) mean: f64,
    pub(super) error: f64,
}

impl Gain {
    /// From the gain in each deal, and that deal's weight.
    pub(super) fn over(gains: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let total: f64 = gains.clone().map(|(_, weight)| weight).sum();
        let mean = gains.clone().map(|(gain, weight)| weight * gain).sum::<f64>() / total;
        let squares: f64 = gains.map(|(gain, weight)| (weight * (gain - mean)).powi(2)).sum();
        Self { mean, error: squares.sqrt() / total }
    }
}

/// By legal card, from spades down: the tricks that the side to play ends with.
pub(super) type Totals = [u8; 13];

/// The totals of `deal` with open cards, unless the deadline passes first.
pub(super) fn totals(solver: &mut Solver, deal: &Play, deadline: &Deadline) -> Option<Totals> {
    let mut totals = [deal.tricks_won(deal.to_play()); 13];
    for (total, (_, tricks)) in totals.iter_mut().zip(solver.scores_until(deal, deadline)) {
        *total += tricks.exact()?;
    }
    Some(totals)
}

/// A deal that has been searched.
pub(super) struct Row {
    pub(super) deal: Play,
    pub(super) weight: f64,
    pub(super) totals: Totals,
}

/// The open-card results of every legal card, in deals that look alike to the seat to play.
pub(super) struct Sheet {
    pub(super) purpose: Purpose,
    cards: Vec<Card>,
    pub(super) rows: Vec<Row>,
    /// The tricks that were searched before the rest was estimated, unless all were.
    pub(super) lookahead: Option<u8>,
    /// Whether it has every deal that is possible, and not a sample.
    pub(super) is_whole: bool,
}

impl Sheet {
    pub(super) fn new(play: &Play, purpose: Purpose, lookahead: Option<u8>) -> Self {
        let cards = play.legal().cards().collect();
        Self { purpose, cards, rows: Vec::new(), lookahead, is_whole: false }
    }

    /// The place of a legal card in each row's totals.
    pub(super) fn column(&self, card: Card) -> usize {
        self.cards.iter().position(|&legal| legal == card).expect("the card is legal")
    }

    /// The mean of `measure` over the deals, or 0 if there are none.
    pub(super) fn mean(&self, measure: impl Fn(&Row) -> f64) -> f64 {
        let total: f64 = self.rows.iter().map(|row| row.weight).sum();
        let sum: f64 = self.rows.iter().map(|row| row.weight * measure(row)).sum();
        if total > 0.0 { sum / total } else { 0.0 }
    }

    /// The figures of every legal card, or of none if no deal was searched.
    pub(super) fn values(&self) -> Vec<CardValue> {
        let value = |(column, &card): (usize, &Card)| CardValue {
            card,
            tricks: self.mean(|row| row.totals[column].into()),
            chance: self.mean(|row| f64::from(row.totals[column] >= self.purpose.goal)),
        };
        self.cards.iter().enumerate().filter(|_| !self.rows.is_empty()).map(value).collect()
    }

    /// What `card` gains over `other`, deal by deal.
    pub(super) fn gain(&self, card: Card, other: Card) -> Gain {
        if self.rows.is_empty() {
            return Gain::default();
        }
        let columns = [card, other].map(|card| self.column(card));
        let gain = Gain::over(self.rows.iter().map(|row| {
            let [ours, theirs] = columns.map(|i| self.purpose.worth_of_total(row.totals[i]));
            (ours - theirs, row.weight)
        }));
        let noise = match (self.is_whole, self.lookahead) {
            (true, None) => 0.0,
            (false, None) => 1.0,
            (_, Some(_)) => ESTIMATE_NOISE,
        };
        Gain { error: noise * gain.error, ..gain }
    }

    /// Whether two cards of one suit take the same tricks in every deal.
    pub(super) fn are_twins(&self, card: Card, other: Card) -> bool {
        let [a, b] = [card, other].map(|card| self.column(card));
        card.suit() == other.suit() && self.rows.iter().all(|row| row.totals[a] == row.totals[b])
    }
}

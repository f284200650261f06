//! What an ending is worth to each seat.

use bestreply_gametree::{Game, MAX_SEATS, Outcome, Score, Seat};

/// The unit of a tree's rewards. A game does not say in advance whether it is played for points,
/// so a tree counts shares until it meets payoffs.
pub(crate) enum Scale {
    /// Each seat's part of one point.
    Shares,
    /// Payoffs as the game gives them.
    Points(PointRange),
}

impl Scale {
    /// Each seat's reward for `outcome`, which the scale widens to take in.
    pub(crate) fn rewards<G: Game>(&mut self, game: &G, outcome: Outcome) -> [f64; MAX_SEATS] {
        let mut rewards = [0.0; MAX_SEATS];
        for (seat, reward) in rewards.iter_mut().enumerate().take(game.seats()) {
            *reward = match self {
                Self::Shares => outcome.share(game, seat),
                Self::Points(range) => range.take_in(seat, outcome.score(game, seat, 0)),
            };
        }
        rewards
    }

    /// What a win is worth in points, if rewards are points.
    pub(crate) fn win_worth(&self) -> Option<f64> {
        match self {
            Self::Shares => None,
            Self::Points(range) => Some(range.win_worth()),
        }
    }
}

/// The points seen so far.
pub(crate) struct PointRange {
    /// The lowest and the highest, by seat.
    by_seat: [(f64, f64); MAX_SEATS],
    /// The size of the largest payoff, and at least 1.
    stake: f64,
}

impl PointRange {
    /// The range of one ending.
    pub(crate) fn reaching<G: Game>(game: &G, outcome: Outcome) -> Self {
        let by_seat = [(f64::INFINITY, f64::NEG_INFINITY); MAX_SEATS];
        let mut range = Self { by_seat, stake: 1.0 };
        (0..game.seats()).for_each(|seat| _ = range.take_in(seat, outcome.score(game, seat, 0)));
        range
    }

    /// A win must beat any payoff, but not by so much that payoffs all look alike beside it.
    pub(crate) fn win_worth(&self) -> f64 {
        2.0 * self.stake
    }

    pub(crate) fn worth(&self, score: Score) -> f64 {
        match score.plies_to_end() {
            Some(_) => self.win_worth().copysign(score.value().into()),
            None => score.value().into(),
        }
    }

    /// Where `points` lie between the seat's lowest and highest, from 0 to 1.
    pub(crate) fn fraction(&self, seat: Seat, points: f64) -> f32 {
        let (low, high) = self.by_seat[seat % MAX_SEATS];
        ((points - low) / (high - low).max(1.0)) as f32
    }

    fn take_in(&mut self, seat: Seat, score: Score) -> f64 {
        let points = self.worth(score);
        if score.plies_to_end().is_none() {
            self.stake = self.stake.max(points.abs());
        }
        let (low, high) = &mut self.by_seat[seat % MAX_SEATS];
        (*low, *high) = (low.min(points), high.max(points));
        points
    }
}

pub(crate) fn has_payoffs(outcome: Outcome) -> bool {
    outcome.winner().is_none() && outcome != Outcome::DRAW
}

/// The total in points of `visits` results whose shares add up to `shares`.
pub(crate) fn shares_as_points(shares: f64, visits: u64, win_worth: f64) -> f64 {
    (2.0 * shares - visits as f64) * win_worth
}

//! What is known of a move, and which move to prefer.

use std::borrow::Borrow;

use bestreply_gametree::Score;

use crate::export::Child;
use crate::scale::shares_as_points;

/// What a win is worth in the score of a game that has no payoffs.
const SHARES_WIN_WORTH: f64 = 1000.0;

/// A move's results, which may be pooled from several trees.
pub(crate) struct Summary<M> {
    pub(crate) mv: M,
    pub(crate) replies: Vec<M>,
    pub(crate) proved: Option<Score>,
    pub(crate) visits: u64,
    pub(crate) reward: f64,
    /// What a win counts for, if `reward` adds up points and not shares.
    pub(crate) win_worth: Option<f64>,
}

impl<M> Summary<M> {
    pub(crate) fn absorb(&mut self, other: Self) {
        let win_worth = self.win_worth.or(other.win_worth);
        let reward = |summary: &Self| match (summary.win_worth, win_worth) {
            (None, Some(worth)) => shares_as_points(summary.reward, summary.visits, worth),
            _ => summary.reward,
        };
        (self.reward, self.win_worth) = (reward(self) + reward(&other), win_worth);
        self.proved = self.proved.or(other.proved);
        self.visits += other.visits;
    }

    /// The score that a proved move must beat to come before the unproved ones: that of the most
    /// visited in a game played for points, and otherwise a draw's.
    pub(crate) fn open_score(moves: impl Iterator<Item = impl Borrow<Self>>) -> Score {
        let standing = |summary: &Self| {
            let counts = summary.proved.is_none() && summary.win_worth.is_some();
            counts.then(|| (summary.visits, summary.score()))
        };
        let favourite = moves.filter_map(|summary| standing(summary.borrow())).max();
        favourite.map_or(Score::DRAW, |(_, score)| score)
    }

    /// Proved moves go by their scores, and the rest by their visits, then by their points.
    pub(crate) fn preference(&self, open_score: Score) -> (Score, u64, Option<Score>) {
        (self.proved.unwrap_or(open_score), self.visits, self.win_worth.map(|_| self.score()))
    }

    pub(crate) fn into_child<N>(self, node: N) -> Child<M, N> {
        let (score, is_proved) = (self.score(), self.proved.is_some());
        Child { mv: self.mv, score, is_proved, visits: self.visits, node }
    }

    pub(crate) fn score(&self) -> Score {
        let mean = self.reward / self.visits as f64;
        let points = match self.win_worth {
            _ if self.visits == 0 => 0.0,
            Some(_) => mean,
            None => 2.0 * SHARES_WIN_WORTH * mean - SHARES_WIN_WORTH,
        };
        self.proved.unwrap_or(Score::estimate(points.round() as i32))
    }
}

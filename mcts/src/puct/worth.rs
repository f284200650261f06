//! Scores as values that can be averaged, in which 0 is even and ±1 is about the most at stake.

use bestreply_gametree::{Game, Outcome, Rng, Score, Tuning, random_playout};

use crate::scale::has_payoffs;

/// A curve of this many aspiration windows suits an evaluation that states none.
const WINDOWS_IN_A_CURVE: i32 = 20;
const PROBES: usize = 4;
const MAX_PROBE_PLIES: u32 = 300;

#[derive(Clone, Copy)]
pub(super) enum Worth {
    /// A score `s` is worth `s / sqrt(s² + curve²)`, and a win 1.
    Curved(f32),
    /// Scores are in proportion to their worth, and this one is a win's.
    Linear(f32),
    /// In a game played for points: a payoff of this size is worth 1, and a win 2.
    Points(f32),
}

impl Worth {
    /// A game does not say whether it is played for points, so a few random games find out.
    pub(super) fn new<G: Game>(
        game: &G,
        tuning: &Tuning,
        curve: Option<i32>,
        rng: &mut Rng,
    ) -> Self {
        let mut stake = None;
        for _ in 0..PROBES {
            let mut end = game.clone();
            random_playout(&mut end, MAX_PROBE_PLIES, rng, &mut Vec::new());
            let Some(outcome) = end.outcome().filter(|&outcome| has_payoffs(outcome)) else {
                continue;
            };
            let sizes = (0..game.seats()).map(|seat| outcome.score(game, seat, 0).value().abs());
            stake = stake.max(sizes.max());
        }
        let positive = |number: i32| number.max(1) as f32;
        match (stake, curve.or(tuning.curve)) {
            (Some(stake), _) => Self::Points(positive(stake)),
            (None, Some(curve)) => Self::Curved(positive(curve)),
            (None, None) if G::HAS_CHANCE => Self::Linear(positive(tuning.win_value)),
            (None, None) => {
                Self::Curved(positive(tuning.window.saturating_mul(WINDOWS_IN_A_CURVE)))
            }
        }
    }

    #[inline]
    pub(super) fn of_estimate(self, score: i32) -> f32 {
        let score = Score::estimate(score).value() as f32;
        match self {
            Self::Curved(curve) => score / (score * score + curve * curve).sqrt(),
            Self::Linear(win) => (score / win).clamp(-1.0, 1.0),
            Self::Points(stake) => score / stake,
        }
    }

    pub(super) fn of_ending<G: Game>(self, outcome: Outcome, game: &G, seat: usize) -> f32 {
        match outcome.score(game, seat, 0) {
            score if score.is_win() => self.of_a_win(),
            score if score.is_loss() => -self.of_a_win(),
            score => self.of_estimate(score.value()),
        }
    }

    fn of_a_win(self) -> f32 {
        if matches!(self, Self::Points(_)) { 2.0 } else { 1.0 }
    }

    pub(super) fn to_score(self, value: f32) -> Score {
        let score = match self {
            Self::Curved(curve) => curve * value / (1.0 - value * value).max(1e-4).sqrt(),
            Self::Linear(unit) | Self::Points(unit) => unit * value,
        };
        Score::estimate(score.round() as i32)
    }
}

//! Between scores and worths, which are in proportion to the payoff and so can be averaged.

use bestreply_gametree::{Score, Tuning};

/// The worth of a won game. Estimates stay below it, and averages round towards zero, so a
/// position is worth this much only if every roll wins.
pub(crate) const SURE: i32 = 1_000_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    pub(crate) win_value: i32,
    /// The worth of one point of a payoff.
    unit: f64,
    curve: Option<f64>,
}

// Square roots, products and quotients round alike on every machine, so seeds repeat.
impl Scale {
    pub(crate) fn of(tuning: &Tuning) -> Self {
        let win_value = tuning.win_value.clamp(1, Score::MAX_ESTIMATE);
        let curve = tuning.curve.map(|curve| f64::from(curve.max(1)));
        Self { win_value, unit: f64::from(SURE) / f64::from(win_value), curve }
    }

    #[inline(always)]
    pub(crate) fn worth_of_estimate(self, score: i32) -> i32 {
        let Some(curve) = self.curve else { return self.worth_of_payoff(score) };
        let score = f64::from(score);
        unproven(f64::from(SURE) * score / (score * score + curve * curve).sqrt())
    }

    #[inline(always)]
    pub(crate) fn worth_of_payoff(self, payoff: i32) -> i32 {
        unproven(f64::from(payoff) * self.unit)
    }

    /// The estimate that has this worth, which is short of a sure win or loss.
    pub(crate) fn score(self, worth: i32) -> Score {
        let (worth, sure) = (f64::from(worth), f64::from(SURE));
        let score = match self.curve {
            Some(curve) => curve * worth / (sure * sure - worth * worth).sqrt(),
            None => worth / self.unit,
        };
        Score::estimate(score.round() as i32)
    }
}

#[inline(always)]
fn unproven(worth: f64) -> i32 {
    (worth as i32).clamp(1 - SURE, SURE - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_comes_back_from_its_worth() {
        for (win_value, curve) in [(105, None), (32_767, None), (1000, Some(768))] {
            let mut tuning = Tuning::default();
            (tuning.win_value, tuning.curve) = (win_value, curve);
            let scale = Scale::of(&tuning);
            for score in -win_value..=win_value {
                assert_eq!(scale.score(scale.worth_of_estimate(score)).value(), score);
            }
            assert!(scale.worth_of_estimate(i32::MAX) < SURE);
        }
    }
}

//! Judging a candidate by the games of its round.

use serde::{Deserialize, Serialize};

use crate::played::{Pair, Player};

/// With fewer pairs, the spread of their scores says too little.
const LEAST_PAIRS: usize = 8;

/// How one candidate network did. All of a run's, in order, are its learning curve.
///
/// ```
/// use std::time::Duration;
/// use bestreply_connect_four::ConnectFour;
/// use bestreply_learn::Learner;
///
/// let learner = Learner::new("connect-four", ConnectFour::default())?;
/// let mut curve = Vec::new();
/// learner.time(Duration::from_millis(10)).run_with_progress(|so_far, _| curve = so_far.to_vec())?;
/// assert!((0.0..=1.0).contains(&curve[0].score));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The games played so far, in this run and in those that it resumes.
    pub games: u64,
    /// The time taken so far, likewise.
    pub seconds: f64,
    /// Its score against the best network so far, from 0 to 1.
    pub score: f64,
    /// The standard error of that score.
    pub error: f64,
    /// Its score at equal nodes against the written evaluation, if learning started from one.
    pub teacher_score: Option<f64>,
    /// Whether it is now the best.
    pub accepted: bool,
}

/// A candidate's pairs against one opponent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tally {
    pairs: usize,
    pub(crate) score: f64,
    pub(crate) error: f64,
}

impl Tally {
    pub(crate) fn against(opponent: Player, pairs: &[Pair]) -> Option<Self> {
        let scores = pairs.iter().filter(|pair| pair.opponent == opponent).map(|pair| pair.score);
        Self::of(&scores.collect::<Vec<_>>())
    }

    fn of(scores: &[f64]) -> Option<Self> {
        let count = scores.len() as f64;
        let score = scores.iter().sum::<f64>() / count;
        // One imagined pair, as far off as can be, keeps a few equal scores from looking certain.
        let squares: f64 = scores.iter().map(|each| (each - score) * (each - score)).sum();
        let error = (squares + 0.25).sqrt() / count;
        (!scores.is_empty()).then_some(Self { pairs: scores.len(), score, error })
    }
}

/// A candidate must beat the best by a standard error, and must not do clearly worse than the best
/// did against the fixed opponent.
pub(crate) fn passes(against_best: Tally, against_fixed: Option<Tally>, best_did: f64) -> bool {
    against_best.pairs >= LEAST_PAIRS
        && against_best.score - against_best.error > 0.5
        && against_fixed.is_none_or(|fixed| fixed.score + 3.0 * fixed.error >= best_did)
}

#[cfg(test)]
mod tests {
    use bestreply::Rng;

    use super::*;

    fn tally(rng: &mut Rng, pairs: usize, strength: f64) -> Tally {
        let mut point = || f64::from(rng.fraction() < strength);
        Tally::of(&(0..pairs).map(|_| (point() + point()) / 2.0).collect::<Vec<_>>()).unwrap()
    }

    #[test]
    fn a_worse_candidate_is_refused_and_a_better_one_passes() {
        let mut rng = Rng::new(1);
        let mut passed = |pairs, strength| {
            (0..500).filter(|_| passes(tally(&mut rng, pairs, strength), None, 0.5)).count()
        };
        assert!(passed(400, 0.46) <= 2);
        assert!(passed(400, 0.56) >= 490);
        assert_eq!(passed(LEAST_PAIRS - 1, 1.0), 0);
    }

    #[test]
    fn beating_the_best_is_not_enough_when_the_fixed_opponent_wins() {
        let mut rng = Rng::new(2);
        let (best, fixed) = (tally(&mut rng, 400, 0.7), tally(&mut rng, 100, 0.4));
        assert!(passes(best, Some(fixed), 0.4) && !passes(best, Some(fixed), 0.7));
    }
}

//! The sequential probability ratio test, on pairs of games.

use std::collections::BTreeMap;
use std::str::FromStr;

use bestreply::ParseError;

use crate::GameResult;

/// The variance of a few pairs is too unsure to stop on.
const MIN_PAIRS: usize = 12;
/// Assumed beforehand, as if from this many pairs of coin tosses, in case all pairs score alike.
const PRIOR_PAIRS: f64 = 2.0;
const COIN_PAIR_VARIANCE: f64 = 0.125;

/// A test of whether the first of two entrants is `elo0` or `elo1` stronger, which stops a match
/// as soon as it can tell. It is written `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`.
///
/// Its unit is the pair of games, which scores in one of five ways (the pentanomial model).
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings, Sprt};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("alphabeta:depth=2,hash=1")?, Entrant::parse("random")?];
/// let results = Match::new(Openings::random(start), entrants)?.games(30).run()?;
/// let equal_or_100_better: Sprt = "0,100".parse()?;
/// assert_eq!(equal_or_100_better.assess(&results).accepted, Some(true));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    scores: [f64; 2],
    bounds: [f64; 2],
}

/// How an [`Sprt`] stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SprtState {
    /// The pairs counted: those complete, in order, up to the one that decided the test.
    pub pairs: usize,
    /// The log of the likelihood ratio.
    pub llr: f64,
    /// The values of `llr` at which the test ends.
    pub bounds: [f64; 2],
    /// True once `elo1` is accepted, and false once `elo0` is.
    pub accepted: Option<bool>,
}

impl Sprt {
    /// A test that wrongly accepts `elo1` at the rate `alpha`, and `elo0` at the rate `beta`.
    ///
    /// # Errors
    /// Unless `elo0 < elo1`, both are within ±1,000, and both rates are above 0 and under 0.5.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, ParseError> {
        let sound = -1000.0 <= elo0
            && elo0 < elo1
            && elo1 <= 1000.0
            && [alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5);
        bestreply::notation::require(
            sound,
            "an SPRT needs elo0 < elo1 within ±1000, and error rates between 0 and 0.5",
        )?;
        let scores = [elo0, elo1].map(|elo| 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
        Ok(Self { scores, bounds: [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()] })
    }

    /// Takes the pairs of `results` in their order in the match, whatever order they ended in.
    pub fn assess(&self, results: &[GameResult]) -> SprtState {
        let mut tally = self.tally();
        results.iter().for_each(|result| tally.add(result));
        tally.state()
    }

    /// Begins the test, for games that are added as they end.
    pub fn tally(&self) -> SprtTally {
        let state = SprtState { pairs: 0, llr: 0.0, bounds: self.bounds, accepted: None };
        SprtTally { scores: self.scores, state, sum: 0.0, squares: 0.0, waiting: BTreeMap::new() }
    }
}

/// An [`Sprt`] under way. A game costs the same to add however many came before it.
#[derive(Clone, Debug)]
pub struct SprtTally {
    scores: [f64; 2],
    state: SprtState,
    sum: f64,
    squares: f64,
    /// By round, the first entrant's points in the games that cannot be counted yet.
    waiting: BTreeMap<u64, Vec<f64>>,
}

impl SprtTally {
    /// Adds a game. Pairs count in their order in the match, until one decides the test.
    pub fn add(&mut self, result: &GameResult) {
        self.waiting.entry(result.round).or_default().extend(result.points_of(0));
        while self.state.accepted.is_none()
            && let round = self.state.pairs as u64
            && let Some(&[first, second]) = self.waiting.get(&round).map(Vec::as_slice)
        {
            self.waiting.remove(&round);
            self.count_pair((first + second) / 2.0);
        }
    }

    /// How the test stands.
    pub fn state(&self) -> SprtState {
        self.state
    }

    fn count_pair(&mut self, score: f64) {
        let Self { scores: [low, high], state, sum, squares, .. } = self;
        (state.pairs, *sum, *squares) = (state.pairs + 1, *sum + score, *squares + score * score);
        let count = state.pairs as f64;
        let variance = (*squares - *sum * *sum / count + PRIOR_PAIRS * COIN_PAIR_VARIANCE)
            / (count + PRIOR_PAIRS);
        state.llr = (*high - *low) * (2.0 * *sum - count * (*low + *high)) / (2.0 * variance);
        if state.pairs >= MIN_PAIRS && !(state.bounds[0]..state.bounds[1]).contains(&state.llr) {
            state.accepted = Some(state.llr > 0.0);
        }
    }
}

impl FromStr for Sprt {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text
            .split(',')
            .map(|number| number.trim().parse())
            .collect::<Result<Vec<f64>, _>>()
            .as_deref()
        {
            Ok(&[elo0, elo1]) => Self::new(elo0, elo1, 0.05, 0.05),
            Ok(&[elo0, elo1, alpha, beta]) => Self::new(elo0, elo1, alpha, beta),
            _ => Err(ParseError::expected("ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA", text)),
        }
    }
}

#[cfg(test)]
mod tests {
    use bestreply::Rng;

    use super::*;
    use crate::rating::interval;
    use crate::schedule::{OpeningSpan, Schedule};

    /// The points of a pair of games whose opening favours one seat by up to `bias`.
    fn pair(score: f64, bias: f64, draws: f64, rng: &mut Rng) -> f64 {
        let lean = bias * rng.fraction();
        let game = |expected: f64| match rng.fraction() {
            roll if roll < draws => 0.5,
            roll => f64::from(roll < expected + draws / 2.0),
        };
        [score + lean, score - lean].map(game).iter().sum()
    }

    #[test]
    fn intervals_cover_the_true_score() {
        let mut rng = Rng::new(1);
        for (score, bias, draws, pairs) in [
            (0.5, 0.0, 0.0, 10),
            (0.5, 0.45, 0.0, 50),
            (0.6, 0.1, 0.6, 50),
            (0.9, 0.05, 0.1, 25),
            (0.55, 0.2, 0.3, 400),
        ] {
            let covers = |_: &u32| {
                let [low, _, high] = interval(
                    &(0..pairs)
                        .map(|_| (pair(score, bias, draws, &mut rng), 2.0))
                        .collect::<Vec<_>>(),
                );
                (low..=high).contains(&score)
            };
            let coverage = (0..2000).filter(covers).count() as f64 / 2000.0;
            assert!(
                (0.93..0.985).contains(&coverage),
                "{coverage} at {score}, {bias}, {draws}, {pairs}"
            );
        }
    }

    #[test]
    fn the_test_keeps_its_error_rates() {
        let (mut rng, test) = (Rng::new(2), "0,30".parse::<Sprt>().unwrap());
        for (bias, draws) in [(0.0, 0.0), (0.4, 0.0), (0.1, 0.6)] {
            for (score, truth) in test.scores.into_iter().zip([false, true]) {
                let errs = |_: &u32| {
                    let mut tally = test.tally();
                    while tally.state().accepted.is_none() {
                        tally.count_pair(pair(score, bias, draws, &mut rng) / 2.0);
                    }
                    tally.state().accepted != Some(truth)
                };
                let rate = (0..2000).filter(errs).count() as f64 / 2000.0;
                assert!((0.025..0.065).contains(&rate), "{rate} at {score}, {bias}, {draws}");
            }
        }
    }

    #[test]
    fn one_pair_decides_nothing() {
        let mut tally = "0,800".parse::<Sprt>().unwrap().tally();
        tally.count_pair(1.0);
        assert_eq!(tally.state().accepted, None);
    }

    #[test]
    fn games_count_in_the_order_of_the_match_and_are_not_kept() {
        let (schedule, mut rng) = (Schedule::new(2, 2), Rng::new(3));
        let mut games: Vec<_> = (0..1000)
            .map(|index| {
                let won = f64::from(rng.below(2) == 0);
                let game =
                    GameResult::unplayed(index, schedule.fixture(index, 0, OpeningSpan::Short));
                GameResult { points: vec![won, 1.0 - won], ..game }
            })
            .collect();
        let test: Sprt = "0,1".parse().unwrap();
        let (in_order, mut tally) = (test.assess(&games), test.tally());
        games.chunks_mut(10).for_each(|chunk| rng.shuffle(chunk));
        for game in &games {
            tally.add(game);
            assert!(tally.waiting.len() <= 5);
        }
        assert_eq!((tally.state(), in_order.pairs), (in_order, 500));
    }
}

//! Fitting a linear evaluation to self-play.

use bestreply::{Limits, Rng, Weights, mix};
use bestreply_anygame::{AgentSpec, AnyAgent, AnyGame, AnyRecord};
use rayon::prelude::*;

use crate::regression::{Sample, fit, sigmoid};
use crate::{ArenaError, Openings};

/// An evaluation this far above zero has odds of e to one, a score of 73%.
const POINTS_PER_LOGIT: f64 = 400.0;
/// The share of a target that is the search's score, which is less noisy than the result.
const SEARCH_SHARE: f64 = 0.6;
/// One move in this many is random, so that the samples show what mistakes cost.
const RANDOM_ONE_IN: usize = 25;
const MAX_PLIES: usize = 2000;
const SAMPLES_PER_GAME: usize = 40;

/// Fits the weights of a game's features, so that the evaluation predicts who wins.
///
/// Each round plays games with the last round's weights (the first uses `classic`), then solves a
/// logistic regression. The same settings give the same weights at any number of threads.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Openings, Tuner};
/// use bestreply_connect_four::ConnectFour;
///
/// let game = AnyGame::of::<ConnectFour>();
/// let tuner = Tuner::new(&game, Openings::random(game.open("start")?))?;
/// let weights = tuner.rounds(1).games(2).nodes(20).run(|| {})?; // Far too few for good weights.
/// assert!(weights.to_string().starts_with("bestreply-weights 1 connect-four"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tuner {
    game: AnyGame,
    openings: Openings,
    rounds: u32,
    games: u64,
    nodes: u64,
    seed: u64,
}

/// A position met in self-play.
struct Visit {
    features: Vec<i32>,
    seat: usize,
    /// What the search made of it, as the log of the odds.
    logit: f64,
    captured: bool,
}

impl Tuner {
    /// Four rounds of 1,000 games at 2,000 nodes a move, with seed 0.
    ///
    /// # Errors
    /// If the game has no features, or an opening is a finished game.
    pub fn new(game: &AnyGame, openings: Openings) -> Result<Self, ArenaError> {
        if game.features.is_empty() || openings.starts.is_empty() {
            return Err(ArenaError::invalid(format!(
                "{} has no features to weigh; see `Playable::FEATURES`",
                game.id
            )));
        }
        if openings.starts.iter().any(|start| start.outcome().is_some()) {
            return Err(ArenaError::invalid("the game is over before self-play begins"));
        }
        Ok(Self { game: game.clone(), openings, rounds: 4, games: 1000, nodes: 2000, seed: 0 })
    }

    /// The number of rounds, at least 1.
    pub fn rounds(self, rounds: u32) -> Self {
        Self { rounds: rounds.max(1), ..self }
    }

    /// The games in each round, at least 1.
    pub fn games(self, games: u64) -> Self {
        Self { games: games.max(1), ..self }
    }

    /// The nodes searched for each move.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// The seed of the openings and the random moves.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays and fits, and calls `after_game` from any thread as each game ends.
    ///
    /// # Errors
    /// If the engine cannot play the game.
    pub fn run(&self, after_game: impl Fn() + Sync) -> Result<Weights, ArenaError> {
        let mut spec: AgentSpec =
            format!("master:nodes={},hash=1,shuffle=on,eval=classic", self.nodes).parse()?;
        let (mut weights, mut previous) =
            (Weights::new(self.game.id, self.game.features, &[]), Vec::new());
        for round in 0..u64::from(self.rounds) {
            let play = |agent: &mut Result<Box<dyn AnyAgent>, _>, number: u64| {
                let agent =
                    agent.as_mut().map_err(|error: &mut bestreply::ParseError| error.clone())?;
                // The classic evaluation has a scale of its own, so its scores are no use.
                let samples = self.play(agent.as_mut(), round * self.games + number, round > 0);
                after_game();
                samples
            };
            let games = (0..self.games)
                .into_par_iter()
                .map_init(|| self.openings.starts[0].agent(&spec, 0), play);
            let samples: Vec<Sample> = games.collect::<Result<Vec<_>, ArenaError>>()?.concat();
            let fitted = fit(samples.iter().chain(&previous), self.game.features.len());
            let values: Vec<i32> =
                fitted.iter().map(|weight| (weight * POINTS_PER_LOGIT).round() as i32).collect();
            weights = Weights::new(self.game.id, self.game.features, &values);
            (spec, previous) = (spec.with_weights(&weights), samples);
        }
        Ok(weights)
    }

    fn play(
        &self,
        agent: &mut dyn AnyAgent,
        number: u64,
        trusts_scores: bool,
    ) -> Result<Vec<Sample>, ArenaError> {
        // Complementing the seed keeps these openings apart from those of a match with the same.
        let (mut record, mut rng) =
            (self.openings.get(number, !self.seed), Rng::new(mix(self.seed) ^ number));
        agent.reset(rng.word());
        let (mut visits, dice) = (Vec::new(), Openings::dice(number, !self.seed));
        for _ in 0..MAX_PLIES {
            if record.outcome().is_some() {
                break;
            }
            if record.roll(dice).is_some() {
                continue;
            }
            let report = agent.search(&record, &Limits::default(), &mut |_| {});
            let report = report.map_err(|error| ArenaError::invalid(error.to_string()))?;
            let (seat, moves) = (record.to_move(), record.legal_moves());
            let (logit, captured) = (
                f64::from(report.score.value()) / POINTS_PER_LOGIT,
                record.is_capture(&report.best_move)?,
            );
            if !record.has_chance() {
                visits.push(Visit { features: record.features(seat), seat, logit, captured });
            }
            let wanders = rng.below(RANDOM_ONE_IN) == 0;
            record.play(if wanders {
                &moves[rng.below(moves.len())]
            } else {
                &report.best_move
            })?;
            // A search with dice judges positions just after a move, and has no quiescence.
            if record.has_chance() && !wanders && record.outcome().is_none() {
                let features = record.features(seat);
                visits.push(Visit { features, seat, logit, captured: false });
            }
        }
        Ok(label(visits, &record, if trusts_scores { SEARCH_SHARE } else { 0.0 }, &mut rng))
    }
}

fn label(mut visits: Vec<Visit>, end: &AnyRecord, search_share: f64, rng: &mut Rng) -> Vec<Sample> {
    // Quiescence search plays out captures, so the evaluation is fitted to what remains.
    if 4 * visits.iter().filter(|visit| !visit.captured).count() > visits.len() {
        visits.retain(|visit| !visit.captured);
    }
    rng.shuffle(&mut visits);
    visits.truncate(SAMPLES_PER_GAME);
    let points = end.points().unwrap_or_else(|| vec![1.0 / end.seats() as f64; end.seats()]);
    let offset = -((end.seats() - 1) as f64).ln();
    let sample = |visit: Visit| Sample {
        features: visit.features,
        offset,
        target: search_share * sigmoid(visit.logit + offset)
            + (1.0 - search_share) * points[visit.seat],
    };
    visits.into_iter().map(sample).collect()
}

//! Searching each of several worlds with open cards.

use bestreply_gametree::engine::{Budget, is_win_or_loss};
use bestreply_gametree::{
    Agent, Game, Level, Limits, Line, Plan, Report, Rng, Root, Score, SearchError,
};

use crate::{MoveIn, View, ViewAgent};

/// How one move did over the worlds drawn. [`Sampler::search`] gives one for each move.
///
/// ```
/// use bestreply::MctsOptions;
/// use bestreply::prelude::*;
/// use bestreply_sampling::Sampler;
#[doc = include_str!("doc/toss.txt")]
///
/// let engine = Mcts::with_options(1, MctsOptions::default().lines(usize::MAX))?;
/// let estimates = Sampler::new(engine, 1).search(&Sight { call: None }, Limits::nodes(1000))?;
/// assert!(estimates[0].mean > 0.0);
/// assert_eq!(estimates[0].mean, -estimates[1].mean); // One call wins where the other loses.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Estimate<M> {
    /// The move.
    pub mv: M,
    /// Its mean score, with forced wins and losses counted as ±[`Sampler::win_value`].
    pub mean: f64,
}

/// Chooses a move from a [`View`]: it draws worlds, searches each with open cards, and takes the
/// move with the best mean score.
///
/// The engine must score every move, so give it `Options::lines(usize::MAX)`.
///
/// The method has a known blind spot: it expects to see everything from the next move on, so it
/// puts off guesses, and never plays to gather or to hide information.
///
/// With the `Toss` and the `Sight` of the [crate documentation](crate):
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_sampling::Sampler;
#[doc = include_str!("doc/toss.txt")]
///
/// let engine = AlphaBeta::with_options(|_: &Toss, _| 0, Options::default().lines(usize::MAX))?;
/// let mut sampler = Sampler::new(engine, 1).worlds(100);
/// let estimates = sampler.search(&Sight { call: None }, Limits::depth(1))?;
/// assert!(estimates[0].mv); // Heads comes first.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sampler<A> {
    engine: A,
    rng: Rng,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::worlds"))]
    worlds: u32,
    win_value: i32,
    level: Level,
    /// A seed for the engine, kept until a search names the engine's game.
    engine_seed: Option<u64>,
}

impl<A> Sampler<A> {
    /// A sampler of 32 worlds, whose draws follow from `seed`.
    pub fn new(engine: A, seed: u64) -> Self {
        let (rng, level) = (Rng::new(seed), Level::Master);
        Self { engine, rng, worlds: 32, win_value: 1000, level, engine_seed: None }
    }

    /// The number of worlds to draw, at least 1.
    #[must_use]
    pub fn worlds(self, worlds: u32) -> Self {
        Self { worlds: worlds.max(1), ..self }
    }

    /// What a forced win is worth on the evaluation's scale. Default: 1,000.
    #[must_use]
    pub fn win_value(self, win_value: i32) -> Self {
        Self { win_value, ..self }
    }

    /// Holds the sampler to `level`, with its choices set by `seed`. `easy` plays at random.
    /// `medium`, `hard` and `expert` draw a sixteenth, a quarter and all of the worlds, and search
    /// them to the depth in the game's [`plan`](Game::plan). `master` has the limits.
    #[must_use]
    pub fn level(mut self, level: Level, seed: u64) -> Self {
        self.reset(seed);
        Self { level, ..self }
    }

    /// Restarts the draws from `seed`, and makes the engine forget its earlier searches.
    pub fn reset(&mut self, seed: u64) {
        (self.rng, self.engine_seed) = (Rng::new(seed), Some(bestreply_gametree::mix(!seed)));
    }

    /// Every legal move, best first. There is at least one.
    ///
    /// A depth applies to each world, and time and nodes are divided among them. If the budget
    /// scores no world, the one move returned is the engine's first guess.
    ///
    /// # Errors
    /// If the game is over, or the engine cannot play it or does not score every move.
    pub fn search<V: View>(
        &mut self,
        view: &V,
        limits: Limits,
    ) -> Result<Vec<Estimate<<V::World as Game>::Move>>, SearchError>
    where
        A: Agent<V::World>,
    {
        self.estimate(view, limits, &mut Work::default())
    }

    fn estimate<V: View>(
        &mut self,
        view: &V,
        limits: Limits,
        work: &mut Work,
    ) -> Result<Vec<Estimate<MoveIn<V>>>, SearchError>
    where
        A: Agent<V::World>,
    {
        if let Some(seed) = self.engine_seed.take() {
            self.engine.reset(seed);
        }
        if self.level == Level::Master {
            return self.search_worlds(view, self.worlds, limits, work);
        }
        let world = view.draw(&mut self.rng);
        let limits = match world.plan(self.level) {
            Plan::Pool { depth, .. } | Plan::Best { depth } | Plan::Fallible { depth, .. } => {
                Limits::depth(depth).and(&limits)
            }
            Plan::Random { .. } => {
                let mut moves = Root::from(&world).choices()?;
                self.rng.shuffle(&mut moves);
                return Ok(moves.into_iter().map(|mv| Estimate { mv, mean: 0.0 }).collect());
            }
            _ => limits,
        };
        let one_in = match self.level {
            Level::Easy | Level::Medium => 16,
            Level::Hard => 4,
            _ => 1,
        };
        self.search_worlds(view, self.worlds.div_ceil(one_in), limits, work)
    }

    fn search_worlds<V: View>(
        &mut self,
        view: &V,
        worlds: u32,
        limits: Limits,
        work: &mut Work,
    ) -> Result<Vec<Estimate<MoveIn<V>>>, SearchError>
    where
        A: Agent<V::World>,
    {
        let mut each = if limits.is_set() {
            limits
        } else {
            limits.with_time(std::time::Duration::from_secs(1))
        };
        let budget = Budget::start(&each);
        each.time = each.time.map(|time| time / worlds);
        each.nodes = each.nodes.map(|nodes| nodes / u64::from(worlds));
        let (mut estimates, mut scored, mut guess) = (Vec::<Estimate<_>>::new(), 0.0, None);
        for _ in 0..worlds {
            let world = view.draw(&mut self.rng);
            let moves = Root::from(&world).moves()?.len();
            let report = self.engine.search(&world, each.clone())?;
            (work.depth, work.nodes) = (work.depth.max(report.depth), work.nodes + report.nodes);
            guess =
                guess.or(Some(Estimate { mv: report.best_move, mean: self.worth(report.score) }));
            if report.depth > 0 && moves > 1 && report.lines.len() < moves {
                return Err(SearchError::Failed(
                    "the sampler's engine needs `Options::lines(usize::MAX)`".into(),
                ));
            }
            scored += f64::from(!report.lines.is_empty());
            for line in &report.lines {
                match estimates.iter_mut().find(|estimate| estimate.mv == line.first_move) {
                    Some(estimate) => estimate.mean += self.worth(line.score),
                    None => estimates
                        .push(Estimate { mv: line.first_move, mean: self.worth(line.score) }),
                }
            }
            if budget.is_spent() {
                break;
            }
        }
        estimates.iter_mut().for_each(|estimate| estimate.mean /= scored);
        estimates.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        Ok(if estimates.is_empty() { Vec::from_iter(guess) } else { estimates })
    }

    fn worth(&self, score: Score) -> f64 {
        f64::from(if is_win_or_loss(score) {
            self.win_value * score.value().signum()
        } else {
            score.value()
        })
    }
}

/// What the engine did over all the worlds.
#[derive(Default)]
struct Work {
    depth: u32,
    nodes: u64,
}

/// The report lists every move, with its mean score.
impl<V: View, A: Agent<V::World>> ViewAgent<V> for Sampler<A> {
    fn choose(&mut self, view: &V, limits: &Limits) -> Result<Report<MoveIn<V>>, SearchError> {
        let (clock, mut work) = (Budget::start(limits), Work::default());
        let line =
            |Estimate { mv, mean }| Line::new(mv, Score::estimate(f64::round(mean) as i32), []);
        let lines: Vec<_> =
            self.estimate(view, limits.clone(), &mut work)?.into_iter().map(line).collect();
        let mut report = Report::new(lines[0].clone());
        (report.lines, report.elapsed) = (lines, clock.elapsed());
        (report.depth, report.nodes) = (work.depth, work.nodes);
        Ok(report)
    }

    fn reset(&mut self, seed: u64) {
        Self::reset(self, seed);
    }
}

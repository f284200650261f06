//! Information-set Monte-Carlo tree search.

mod sliced;
mod tree;

use bestreply_gametree::engine::{Budget, MAX_THREADS, Meter, run_with_helpers};
use bestreply_gametree::{Game, Level, Limits, Report, Rng, Root, SearchError, Seat};

use crate::{Hidden, MoveIn, View, ViewAgent};
use tree::Tree;

/// With a depth as the only limit, each ply of it allows this many playouts.
const PLAYOUTS_PER_PLY: u64 = 1000;

/// Information-set Monte-Carlo tree search (Cowling, Powley and Whitehouse, 2012).
///
/// It keeps one tree of the moves that its seat would see, and draws a new world for each playout.
/// Unlike the [`Sampler`](crate::Sampler), it never plans on knowing the hidden cards later. It
/// needs no evaluation, and plays any number of seats.
///
/// `Limits::nodes` counts playouts, and a depth alone allows 1,000 for each ply. A score is the
/// mean payoff, in which a win counts 1,000 and a loss -1,000. With the `Toss` of the
/// [crate documentation](crate):
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_sampling::{Honest, IsMcts};
#[doc = include_str!("../doc/toss.txt")]
///
/// let mut opponent = Honest(IsMcts::new(0).level(Level::Hard, 7));
/// let report = opponent.search(&Toss { heads: false, call: None }, Limits::default())?;
/// assert!(report.best_move && report.score > Score::DRAW); // Heads usually wins.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct IsMcts {
    rng: Rng,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::exploration"))]
    exploration: f32,
    lines: usize,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::stored::threads"))]
    threads: usize,
    level: Level,
}

impl IsMcts {
    /// A player whose draws and playouts follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), exploration: 0.7, lines: 1, threads: 1, level: Level::Master }
    }

    /// The weight of exploration, in standard deviations of the payoff, from 0 to 100. Default: 0.7.
    #[must_use]
    pub fn exploration(self, exploration: f32) -> Self {
        let exploration = if exploration > 0.0 { exploration.min(100.0) } else { 0.0 };
        Self { exploration, ..self }
    }

    /// How many of the best moves the report lists. Default: 1.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines: lines.max(1), ..self }
    }

    /// The threads, from 1 to 256. Each grows its own tree, and their root moves are pooled.
    /// Default: 1.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Holds the player to `level`, with its choices set by `seed`. `easy` plays at random;
    /// `medium`, `hard` and `expert` have 20, 200 and 2,000 playouts; `master` has the limits.
    #[must_use]
    pub fn level(self, level: Level, seed: u64) -> Self {
        Self { level, rng: Rng::new(seed), ..self }
    }

    /// Restarts the random choices from `seed`.
    pub fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn limits(&self, limits: &Limits) -> Limits {
        let playouts = match (self.level, limits) {
            (Level::Easy, _) => 0,
            (Level::Medium, _) => 20,
            (Level::Hard, _) => 200,
            (Level::Expert, _) => 2000,
            (_, Limits { depth: Some(depth), nodes: None, time: None, .. }) => {
                u64::from(*depth) * PLAYOUTS_PER_PLY
            }
            _ => return limits.clone(),
        };
        Limits::nodes(playouts).and(limits)
    }

    /// The seat to move and its moves, in an order that breaks ties.
    fn choices<V: View>(&mut self, view: &V) -> Result<(Seat, Vec<MoveIn<V>>), SearchError> {
        let world = view.draw(&mut self.rng);
        let mut moves = Root::from(&world).choices()?;
        self.rng.shuffle(&mut moves);
        Ok((world.to_move(), moves))
    }

    /// The results so far, without the counts of nodes and time.
    fn report<G: Hidden>(&self, tree: &Tree<G>) -> Report<G::Move> {
        let mut lines = tree.lines();
        let mut report = Report::new(lines[0].clone());
        lines.truncate(if self.lines > 1 { self.lines } else { 0 });
        (report.lines, report.statistics) = (lines, tree.statistics.clone());
        report.depth = if tree.playouts() == 0 { 0 } else { report.pv.len() as u32 };
        report
    }
}

impl<V: View<World: Hidden> + Sync> ViewAgent<V> for IsMcts {
    fn choose(&mut self, view: &V, limits: &Limits) -> Result<Report<MoveIn<V>>, SearchError> {
        let budget = Budget::start(&self.limits(limits));
        let (seat, moves) = self.choices(view)?;
        let threads = if moves.len() == 1 { 1 } else { self.threads };
        let new_tree = || Tree::new(seat, &moves, self.exploration, threads);
        let grow = |tree: &mut Tree<V::World>, rng: &mut Rng| {
            tree.grow(view, &mut Meter::new(&budget), rng)
        };
        let mut tree = new_tree();
        let mut others: Vec<_> = (1..threads).map(|_| (new_tree(), self.rng.word())).collect();
        let grow = &grow;
        // Whatever fault in the game stops a helper will stop this thread too.
        let helpers =
            others.iter_mut().map(|(tree, seed)| move || _ = grow(tree, &mut Rng::new(*seed)));
        run_with_helpers(&budget, helpers, || grow(&mut tree, &mut self.rng))?;
        others.iter().for_each(|(other, _)| tree.absorb(other));

        let mut report = self.report(&tree);
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        Ok(report)
    }

    fn reset(&mut self, seed: u64) {
        Self::reset(self, seed);
    }
}

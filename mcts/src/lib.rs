//! Monte-Carlo tree search (UCT): the baseline that needs no evaluation.
//!
//! Each seat maximises its own share of the result, or its own payoff in a game played for
//! points, so it plays games of any number of seats.
//! Endings in the tree are backed up as proofs, as in Winands's MCTS-Solver.
//!
//! ```
//! use bestreply_connect_four::ConnectFour;
//! use bestreply_gametree::{Agent, Limits};
//! use bestreply_mcts::Mcts;
//!
//! let report = Mcts::new(1).search(&ConnectFour::after("4455")?, Limits::nodes(50_000))?;
//! assert!(report.score.is_win());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod proof;
mod scale;
mod summary;
mod tree;

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, MAX_THREADS, Meter, run_with_helpers};
use bestreply_gametree::{Agent, Game, Limits, Line, Report, Rng, Root, SearchError};
use thiserror::Error;

use summary::Summary;
use tree::Tree;

const MAX_MIB: usize = 16_384;
/// With a depth as the only limit, each ply of it allows this many playouts.
const PLAYOUTS_PER_PLY: u64 = 1000;

/// A Monte-Carlo player.
///
/// `Limits::nodes` counts playouts, and a depth alone allows 1,000 for each ply. A score is the
/// mean result on a scale of ±1,000, or a proved win or loss, which may not be the quickest.
/// In a game played for points, it is the mean or proved payoff.
#[derive(Clone, Debug)]
pub struct Mcts {
    options: MctsOptions,
    rng: Rng,
}

/// The settings of [`Mcts`].
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct MctsOptions {
    exploration: f32,
    memory_mib: usize,
    threads: usize,
    lines: usize,
    proofs: bool,
}

impl Default for MctsOptions {
    fn default() -> Self {
        Self { exploration: 0.7, memory_mib: 64, threads: 1, lines: 1, proofs: true }
    }
}

impl MctsOptions {
    /// The weight of UCT's exploration term, for results from 0 to 1. Payoffs are scaled to that
    /// range. Default: 0.7.
    pub fn exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// The most memory for the tree, from 1 to 16,384 MiB. When it is full the tree stops
    /// growing and the playouts go on. Default: 64.
    pub fn memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, ..self }
    }

    /// The threads, from 1 to 256. Each grows its own tree in a share of the memory. Default: 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How many of the best moves the report lists. Default: 1.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Whether to back up proved results. Default: true.
    pub fn proofs(self, proofs: bool) -> Self {
        Self { proofs, ..self }
    }
}

/// A setting of [`MctsOptions`] that is out of range. The message says which.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct MctsOptionsError(String);

impl Mcts {
    /// A player with the default settings, whose playouts follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { options: MctsOptions::default(), rng: Rng::new(seed) }
    }

    /// A player with other settings.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn with_options(seed: u64, options: MctsOptions) -> Result<Self, MctsOptionsError> {
        let MctsOptions { exploration, memory_mib, threads, lines, .. } = options;
        let problem = if !(0.0..=100.0).contains(&exploration) {
            format!("an exploration of {exploration} is out of range; use 0 to 100")
        } else if !(1..=MAX_MIB).contains(&memory_mib) {
            format!("a hash size of {memory_mib} MiB is out of range; use 1 to {MAX_MIB}")
        } else if !(1..=MAX_THREADS).contains(&threads) {
            format!("{threads} threads is out of range; use 1 to {MAX_THREADS}")
        } else if lines == 0 {
            "the number of lines must be at least 1".into()
        } else {
            return Ok(Self { options, rng: Rng::new(seed) });
        };
        Err(MctsOptionsError(problem))
    }

    fn report<G: Game>(&self, trees: &[&Tree<'_, G>], budget: &Budget) -> Report<G::Move> {
        let mut summaries = trees[0].summaries();
        for tree in &trees[1..] {
            summaries.iter_mut().zip(tree.summaries()).for_each(|(sum, more)| sum.absorb(more));
        }
        let open = Summary::open_score(summaries.iter());
        summaries.sort_by_key(|summary| Reverse(summary.preference(open)));
        let line = |summary: &Summary<G::Move>| {
            Line::new(summary.mv, summary.score(), summary.replies.iter().copied())
        };
        let mut report = Report::new(line(&summaries[0]));
        if self.options.lines > 1 {
            report.lines = summaries.iter().take(self.options.lines).map(line).collect();
        }
        report.depth = report.pv.len() as u32;
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        report
    }
}

impl<G: Game> Agent<G> for Mcts {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = root.moves_without_chance()?;
        self.rng.shuffle(&mut moves);
        let budget = Budget::start(&match (limits.depth, limits.nodes, limits.time) {
            (Some(depth), None, None) => {
                limits.clone().with_nodes(u64::from(depth) * PLAYOUTS_PER_PLY)
            }
            _ => limits.clone(),
        });
        let mut trees: Vec<_> = (0..self.options.threads)
            .map(|_| Tree::new(root, &moves, &self.options, Rng::new(self.rng.word())))
            .collect();
        let (own, others) = trees.split_at_mut(1);
        let (own, budget) = (&mut own[0], &budget);
        let helpers =
            others.iter_mut().map(|tree| move || _ = tree.grow(&mut Meter::new(budget), u64::MAX));
        run_with_helpers(budget, helpers, || {
            let mut meter = Meter::new(budget);
            let mut playouts = 1024;
            while own.grow(&mut meter, playouts) && !(moves.len() == 1 && budget.is_timed()) {
                progress(&self.report(&[own], budget));
                playouts = (2 * playouts).min(1 << 20);
            }
        });
        Ok(self.report(&trees.iter().collect::<Vec<_>>(), budget))
    }

    fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }
}

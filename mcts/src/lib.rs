//! Monte-Carlo tree search. [`Mcts`] is UCT, the baseline that needs no evaluation, and [`Puct`]
//! is guided by one. Both play with dice.
//!
//! Each seat maximises its own share of the result, or its own payoff in a game played for
//! points, so they play games of any number of seats.
//! Endings in the tree are backed up as proofs, as in Winands's MCTS-Solver.
//!
//! ```
//! use bestreply::prelude::*;
//! use bestreply_connect_four::ConnectFour;
//!
//! let report = Mcts::new(1).search(&ConnectFour::after("4455")?, Limits::nodes(50_000))?;
//! assert!(report.score.is_win());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod level;
mod options;
mod proof;
mod puct;
mod scale;
mod sliced;
#[cfg(feature = "serde")]
mod stored;
mod summary;
mod tree;

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, Meter, run_with_helpers};
use bestreply_gametree::{
    Agent, Game, Level, Limits, Line, Report, Rng, Root, SearchError, SearchTree,
};

pub use options::{MctsOptions, MctsOptionsError};
pub use puct::{FromEvaluation, Priors, Puct};
#[cfg(feature = "serde")]
pub use stored::SavedPuct;
use summary::Summary;
use tree::Tree;

const LEVEL_PLAYOUTS: [u64; 3] = [50, 1000, 20_000];
/// The playouts before the first report of progress, which are all that a forced move gets.
const FIRST_PLAYOUTS: u64 = 1024;

/// A Monte-Carlo player.
///
/// `Limits::nodes` counts playouts, and a depth alone allows 1,000 for each ply. A score is the
/// mean result on a scale of ±1,000, or a proved win or loss, which may not be the quickest.
/// In a game played for points, it is the mean or proved payoff.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let mut player = Mcts::new(1); // It needs no evaluation.
/// let report = player.search(&ConnectFour::after("12121")?, Limits::nodes(1000))?;
/// assert_eq!(report.best_move.to_string(), "1"); // It blocks the column.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mcts {
    options: MctsOptions,
    level: Level,
    rng: Rng,
}

impl Mcts {
    /// A player with the default settings, whose playouts follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { options: MctsOptions::default(), level: Level::Master, rng: Rng::new(seed) }
    }

    /// A player with other settings.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn with_options(seed: u64, options: MctsOptions) -> Result<Self, MctsOptionsError> {
        Ok(Self { options: options.checked()?, ..Self::new(seed) })
    }

    /// Holds the player to `level`, with its choices set by `seed`. `easy` plays at random;
    /// `medium`, `hard` and `expert` have 50, 1,000 and 20,000 playouts; `master` has the limits.
    #[must_use]
    pub fn level(self, level: Level, seed: u64) -> Self {
        Self { level, rng: Rng::new(seed), ..self }
    }

    /// Restarts the playouts from `seed`, as [`Agent::reset`] does for any one game.
    pub fn reset(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    /// The root's moves, in an order that breaks ties, and the limits of their search.
    fn plan<G: Game>(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<(Vec<G::Move>, Limits), SearchError> {
        let mut moves = root.choices()?;
        self.rng.shuffle(&mut moves);
        let limits = level::limits(self.level, LEVEL_PLAYOUTS, limits);
        let limits = if moves.len() == 1 { level::hurried(limits, FIRST_PLAYOUTS) } else { limits };
        Ok((moves, limits))
    }

    /// One of so many `trees`, which share the memory.
    fn plant<G: Game>(&mut self, root: Root<'_, G>, moves: &[G::Move], trees: usize) -> Tree<G> {
        Tree::new(root, moves, &self.options.clone().threads(trees), Rng::new(self.rng.word()))
    }

    /// The pooled results, without the counts of nodes and time.
    fn report<G: Game>(&self, trees: &[&Tree<G>]) -> Report<G::Move> {
        let mut summaries = trees[0].summaries();
        for tree in &trees[1..] {
            summaries.iter_mut().zip(tree.summaries()).for_each(|(sum, more)| sum.absorb(more));
        }
        let open = Summary::open_score(summaries.iter());
        summaries.sort_by_cached_key(|summary| Reverse(summary.preference(open)));
        let line = |summary: &Summary<G::Move>| {
            Line::new(summary.mv, summary.score(), summary.replies.iter().copied())
        };
        let mut report = Report::new(line(&summaries[0]));
        if self.options.lines > 1 {
            report.lines = summaries.iter().take(self.options.lines).map(line).collect();
        }
        report.depth = report.pv.len() as u32;
        report.statistics.clone_from(&trees[0].statistics);
        for tree in &trees[1..] {
            report.statistics.tree_nodes += tree.statistics.tree_nodes;
            report.statistics.tree_parents += tree.statistics.tree_parents;
        }
        report
    }

    fn final_report<G: Game>(&self, trees: &[&Tree<G>]) -> Report<G::Move> {
        let (mut report, plies) = (self.report(trees), self.options.tree);
        report.tree = (plies > 0).then(|| SearchTree::new(report.depth, Tree::top(trees, plies)));
        report
    }
}

fn with_work_done<M>(mut report: Report<M>, budget: &Budget) -> Report<M> {
    (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
    report
}

impl<G: Game> Agent<G> for Mcts {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (moves, limits) = self.plan(root, limits)?;
        let (budget, threads) = (Budget::start(&limits), self.options.threads);
        let mut trees: Vec<_> = (0..threads).map(|_| self.plant(root, &moves, threads)).collect();
        let (own, others) = trees.split_at_mut(1);
        let (own, budget) = (&mut own[0], &budget);
        let helpers =
            others.iter_mut().map(|tree| move || _ = tree.grow(&mut Meter::new(budget), u64::MAX));
        run_with_helpers(budget, helpers, || {
            let mut meter = Meter::new(budget);
            let mut playouts = FIRST_PLAYOUTS;
            while own.grow(&mut meter, playouts) {
                progress(&with_work_done(self.report(&[own]), budget));
                playouts = (2 * playouts).min(1 << 20);
            }
        });
        Ok(with_work_done(self.final_report(&trees.iter().collect::<Vec<_>>()), budget))
    }

    fn reset(&mut self, seed: u64) {
        Self::reset(self, seed);
    }
}

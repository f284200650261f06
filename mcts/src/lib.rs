//! Monte-Carlo tree search. [`Mcts`] is UCT, the baseline that needs no evaluation, and [`Puct`]
//! is guided by one. Both play with dice.
//!
//! Each seat maximises its own share of the result, or its own payoff in a game played for
//! points, so they play games of any number of seats.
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

mod level;
mod options;
mod proof;
mod puct;
mod scale;
#[cfg(feature = "serde")]
mod stored;
mod summary;
mod tree;

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, Meter, run_with_helpers};
use bestreply_gametree::{Agent, Game, Level, Limits, Line, Report, Rng, Root, SearchError};

pub use options::{MctsOptions, MctsOptionsError};
pub use puct::{FromEvaluation, Priors, Puct};
#[cfg(feature = "serde")]
pub use stored::SavedPuct;
use summary::Summary;
use tree::Tree;

const LEVEL_PLAYOUTS: [u64; 3] = [50, 1000, 20_000];

/// A Monte-Carlo player.
///
/// `Limits::nodes` counts playouts, and a depth alone allows 1,000 for each ply. A score is the
/// mean result on a scale of ±1,000, or a proved win or loss, which may not be the quickest.
/// In a game played for points, it is the mean or proved payoff.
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
        let mut moves = root.choices()?;
        self.rng.shuffle(&mut moves);
        let budget = level::budget(self.level, LEVEL_PLAYOUTS, limits);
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
        Self::reset(self, seed);
    }
}

//! The settings of a Monte-Carlo search.

use bestreply_gametree::engine::{MAX_RECORDED_PLIES, MAX_THREADS};
use thiserror::Error;

const MAX_MIB: usize = 16_384;

/// The settings of [`Mcts`](crate::Mcts) and [`Puct`](crate::Puct).
///
/// ```
/// use bestreply::MctsOptions;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let mut player = Mcts::with_options(1, MctsOptions::default().exploration(1.0).lines(3))?;
/// let report = player.search(&ConnectFour::default(), Limits::nodes(500))?;
/// assert_eq!(report.lines.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct MctsOptions {
    pub(crate) exploration: f32,
    pub(crate) memory_mib: usize,
    pub(crate) threads: usize,
    pub(crate) lines: usize,
    pub(crate) proofs: bool,
    pub(crate) minimax_weight: f32,
    pub(crate) reuse: bool,
    pub(crate) curve: Option<i32>,
    pub(crate) tree: usize,
}

impl Default for MctsOptions {
    fn default() -> Self {
        Self {
            exploration: 0.7,
            memory_mib: 64,
            threads: 1,
            lines: 1,
            proofs: true,
            minimax_weight: 0.6,
            reuse: true,
            curve: None,
            tree: 0,
        }
    }
}

impl MctsOptions {
    /// The weight of the exploration term, from 0 to 100. Payoffs are scaled to that
    /// range. Default: 0.7.
    pub fn exploration(self, exploration: f32) -> Self {
        Self { exploration, ..self }
    }

    /// The most memory for the tree, from 1 to 16,384 MiB. When it is full, `Mcts` goes on
    /// with its playouts, and `Puct` drops its least visited branches. Default: 64.
    pub fn memory_mib(self, memory_mib: usize) -> Self {
        Self { memory_mib, ..self }
    }

    /// The threads, from 1 to 256. In `Mcts` each grows its own tree in a share of the memory, and
    /// in `Puct` they grow one. Default: 1.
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

    /// Puts this many plies of the tree, up to 6, in the final report's `tree`. It does not change
    /// the search. The default is 0, for no tree.
    pub fn tree(self, plies: usize) -> Self {
        Self { tree: plies, ..self }
    }

    /// For `Puct` with two sides: how much a move's minimax value counts against its mean, from 0
    /// to 1. Default: 0.6.
    pub fn minimax_weight(self, minimax_weight: f32) -> Self {
        Self { minimax_weight, ..self }
    }

    /// For `Puct`: whether a search starts from the last one's tree. Default: true.
    pub fn reuse(self, reuse: bool) -> Self {
        Self { reuse, ..self }
    }

    /// For `Puct`: the score, of at least 1, at which a side expects 85% of the point. The default
    /// is the `curve` in the evaluator's `Tuning`, or else 20 times its `window`.
    pub fn curve(self, curve: i32) -> Self {
        Self { curve: Some(curve), ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, MctsOptionsError> {
        let MctsOptions { exploration, memory_mib, threads, lines, minimax_weight, .. } = self;
        let problem = if !(0.0..=100.0).contains(&exploration) {
            format!("an exploration of {exploration} is out of range; use 0 to 100")
        } else if !(1..=MAX_MIB).contains(&memory_mib) {
            format!("a hash size of {memory_mib} MiB is out of range; use 1 to {MAX_MIB}")
        } else if !(1..=MAX_THREADS).contains(&threads) {
            format!("{threads} threads is out of range; use 1 to {MAX_THREADS}")
        } else if lines == 0 {
            "the number of lines must be at least 1".into()
        } else if !(0.0..=1.0).contains(&minimax_weight) {
            format!("a minimax weight of {minimax_weight} is out of range; use 0 to 1")
        } else if self.curve.is_some_and(|curve| curve < 1) {
            "the curve must be at least 1".into()
        } else if self.tree > MAX_RECORDED_PLIES {
            let plies = self.tree;
            format!(
                "a tree of {plies} plies is too large to record; use at most {MAX_RECORDED_PLIES}"
            )
        } else {
            return Ok(self);
        };
        Err(MctsOptionsError(problem))
    }
}

/// A setting of [`MctsOptions`] that is out of range. The message says which.
///
/// ```
/// use bestreply::{Mcts, MctsOptions};
///
/// let error = Mcts::with_options(1, MctsOptions::default().threads(0)).unwrap_err();
/// assert!(error.to_string().contains("threads"));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct MctsOptionsError(String);

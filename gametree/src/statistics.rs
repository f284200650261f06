//! What a search did, for tuning and research.

use std::time::Duration;

/// The work behind a [`Report`](crate::Report). An engine leaves at zero what it does not count.
///
/// With several threads, the table's and the cutoffs' counts are those of the first.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let report = AlphaBeta::new(Classic).search(&ConnectFour::default(), Limits::depth(6))?;
/// let statistics = report.statistics;
/// assert!(statistics.first_move_cutoff_rate() > Some(0.5));
/// assert!(statistics.branching_factor().is_some_and(|factor| factor < 7.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Statistics {
    /// Each depth that was searched to the end, shallowest first. In Monte-Carlo search, each
    /// depth that the tree's longest line has reached.
    pub iterations: Vec<Iteration>,
    /// How often the search looked for a position in the transposition table.
    pub table_probes: u64,
    /// How often it found one.
    pub table_hits: u64,
    /// The positions, leaving out the last layer, whose search ended early on a refutation.
    pub cutoffs: u64,
    /// Those in which the refutation was the first move tried.
    pub first_move_cutoffs: u64,
    /// In Monte-Carlo search: the positions that the tree holds below its root.
    pub tree_nodes: u64,
    /// The positions, the root included, whose moves lead to those.
    pub tree_parents: u64,
    /// The positions that were kept from the tree of the search before.
    pub reused_nodes: u64,
}

/// The cost of one depth, not counting the depths before it.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let report = AlphaBeta::new(Classic).search(&ConnectFour::default(), Limits::depth(4))?;
/// let iterations = &report.statistics.iterations;
/// assert_eq!(iterations.len(), 4);
/// assert_eq!(iterations.iter().map(|iteration| iteration.nodes).sum::<u64>(), report.nodes);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Iteration {
    /// The depth searched.
    pub depth: u32,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl Statistics {
    /// Adds a finished depth, given the nodes and the time of the whole search so far.
    pub fn add_iteration(&mut self, depth: u32, nodes: u64, elapsed: Duration) {
        let whole = Iteration { depth, nodes, elapsed };
        self.iterations.push(self.iterations.iter().fold(whole, |rest, earlier| Iteration {
            depth,
            nodes: rest.nodes.saturating_sub(earlier.nodes),
            elapsed: rest.elapsed.saturating_sub(earlier.elapsed),
        }));
    }

    /// The share of probes that found an entry, or `None` if there was no probe.
    pub fn table_hit_rate(&self) -> Option<f64> {
        ratio(self.table_hits, self.table_probes)
    }

    /// The share of cutoffs that the first move made, or `None` if there was no cutoff.
    /// Good move ordering gives 0.9 or more.
    pub fn first_move_cutoff_rate(&self) -> Option<f64> {
        ratio(self.first_move_cutoffs, self.cutoffs)
    }

    /// How many times the nodes one more ply has cost, or `None` before the second depth.
    ///
    /// It is the mean over the last two plies, since odd and even depths grow unequally.
    /// In Monte-Carlo search it is the mean number of children of a parent in the tree.
    pub fn branching_factor(&self) -> Option<f64> {
        if self.tree_parents > 0 {
            return ratio(self.tree_nodes, self.tree_parents);
        }
        let (last, earlier) = self.iterations.split_last()?;
        let base = earlier.iter().rfind(|base| base.depth + 2 <= last.depth).or(earlier.first())?;
        let plies = last.depth.checked_sub(base.depth).filter(|&plies| plies > 0)?;
        Some(ratio(last.nodes, base.nodes)?.powf(1.0 / f64::from(plies)))
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

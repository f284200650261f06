//! What a search found.

use std::time::Duration;

use crate::{Score, SearchTree, Statistics};

/// The result of a search, or of one of its iterations.
///
/// Two reports are equal if all but their [`statistics`](Self::statistics) are.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let report = AlphaBeta::new(Classic).search(&ConnectFour::after("4455")?, Limits::depth(6))?;
/// assert_eq!(report.score, Score::win_in(3));
/// assert_eq!(report.pv[0], report.best_move);
/// println!("{} after {} nodes in {:?}", report.best_move, report.nodes, report.elapsed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Report<M> {
    /// The move to play. It is always legal.
    pub best_move: M,
    /// Its value to the seat to move.
    pub score: Score,
    /// The play expected, starting with `best_move`. In Best-Reply Search it leaves out the seats
    /// that were not chosen to reply.
    pub pv: Vec<M>,
    /// The best few moves, best first, when more than one line was asked for.
    pub lines: Vec<Line<M>>,
    /// The last depth that was searched to the end; 0 if the budget allowed none.
    pub depth: u32,
    /// The positions visited, on all threads.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// What the search did: the cost of each depth, table hits and cutoffs.
    pub statistics: Statistics,
    /// The top of the tree, if it was asked for and a depth was finished.
    pub tree: Option<SearchTree<M>>,
}

impl<M: PartialEq> PartialEq for Report<M> {
    fn eq(&self, other: &Self) -> bool {
        // The statistics hold times, which differ between searches that are otherwise the same.
        let Self { best_move, score, pv, lines, depth, nodes, elapsed, statistics: _, tree } = self;
        (best_move, score, pv, lines) == (&other.best_move, &other.score, &other.pv, &other.lines)
            && (depth, nodes, elapsed) == (&other.depth, &other.nodes, &other.elapsed)
            && *tree == other.tree
    }
}

impl<M: Eq> Eq for Report<M> {}

/// One root move with its score and the play expected after it.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::with_options(Classic, Options::default().lines(3))?;
/// let lines = engine.search(&ConnectFour::after("4455")?, Limits::depth(4))?.lines;
/// let winning = lines.iter().filter(|line| line.score.is_win());
/// assert_eq!(winning.count(), 2); // Columns 3 and 6.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Line<M> {
    /// The root move.
    pub first_move: M,
    /// Its value to the seat to move.
    pub score: Score,
    /// The play expected, starting with `first_move`.
    pub pv: Vec<M>,
}

impl<M: Clone> Line<M> {
    /// The line that starts with `first_move` and goes on with `rest`.
    pub fn new(first_move: M, score: Score, rest: impl IntoIterator<Item = M>) -> Self {
        Self { pv: std::iter::once(first_move.clone()).chain(rest).collect(), first_move, score }
    }
}

impl<M: Clone> Report<M> {
    /// A report of `line`, with no work counted yet.
    pub fn new(line: Line<M>) -> Self {
        let Line { first_move: best_move, score, pv } = line;
        Self {
            best_move,
            score,
            pv,
            lines: vec![],
            depth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            statistics: Statistics::default(),
            tree: None,
        }
    }

    /// A report of a move that was chosen without a search.
    pub fn unsearched(mv: M) -> Self {
        Self::new(Line::new(mv, Score::DRAW, []))
    }

    /// The same report with every move converted, for instance to text.
    pub fn map<T>(&self, convert: impl Fn(&M) -> T) -> Report<T> {
        let convert_line = |line: &Line<M>| Line {
            first_move: convert(&line.first_move),
            score: line.score,
            pv: line.pv.iter().map(&convert).collect(),
        };
        Report {
            best_move: convert(&self.best_move),
            score: self.score,
            pv: self.pv.iter().map(&convert).collect(),
            lines: self.lines.iter().map(convert_line).collect(),
            depth: self.depth,
            nodes: self.nodes,
            elapsed: self.elapsed,
            statistics: self.statistics.clone(),
            tree: self.tree.as_ref().map(|tree| tree.map(&convert)),
        }
    }
}

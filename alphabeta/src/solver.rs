//! Solving a position: yes-or-no searches that close in on its true score.

use std::fmt;
use std::time::Duration;

use bestreply_gametree::engine::{Budget, WIN, score_of};
use bestreply_gametree::{Evaluator, Game, Limits, Root, Score, SearchError};

use crate::kernel::{MAX_PLY, Mode, SOLVER_DEPTH, Window, Worker, is_decisive};
use crate::{AlphaBeta, TwoSides};

/// Each question about a longer win should cost about two to this power times the nodes so far.
const DOUBLINGS_PER_QUESTION: i32 = 4;

/// The result of best play by both sides.
///
/// [`AlphaBeta::solve`] returns one.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let three_in_a_column = ConnectFour::after("121212")?;
/// let solution = AlphaBeta::new(Classic).solve(&three_in_a_column, Limits::default())?;
/// assert_eq!(solution.best_move.to_string(), "1");
/// assert_eq!(solution.score, Score::win_in(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution<M> {
    /// The result for the seat to move.
    pub verdict: Verdict,
    /// The true score: the distance to a win or a loss, a payoff, or 0 for a draw.
    pub score: Score,
    /// A move that keeps that score: the quickest win or the slowest loss.
    pub best_move: M,
    /// The positions visited.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
}

impl<M> Solution<M> {
    /// The same solution with its move converted, for instance to text.
    pub fn map<T>(self, convert: impl FnOnce(M) -> T) -> Solution<T> {
        let Self { verdict, score, best_move, nodes, elapsed } = self;
        Solution { verdict, score, best_move: convert(best_move), nodes, elapsed }
    }
}

/// How a solved position ends for the seat to move. Payoffs count by their sign.
///
/// ```
/// use bestreply::{AlphaBeta, Limits, Verdict};
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let open_three = ConnectFour::after("44556")?;
/// let solution = AlphaBeta::new(Classic).solve(&open_three, Limits::default())?;
/// assert_eq!(solution.verdict, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Verdict {
    /// It can force a win.
    Win,
    /// Neither side can force a win.
    Draw,
    /// The other side can force a win.
    Loss,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["win", "draw", "loss"][*self as usize])
    }
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// Searches to the end of the game, quick wins first. The evaluator only orders moves.
    ///
    /// With `Limits::default()` it takes as long as it needs. A depth limits how long a win it
    /// looks for, and it follows no line beyond 240 plies.
    ///
    /// ```
    /// use bestreply::{AlphaBeta, Limits, Verdict};
    /// use bestreply_connect_four::{Classic, ConnectFour};
    ///
    /// let game = ConnectFour::after("4455")?;
    /// let solution = AlphaBeta::new(Classic).solve(&game, Limits::default())?;
    /// assert_eq!((solution.verdict, solution.score.plies_to_end()), (Verdict::Win, Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit comes first, the game is over, or it has more than two sides.
    pub fn solve<'a>(
        &mut self,
        root: impl Into<Root<'a, G>>,
        limits: Limits,
    ) -> Result<Solution<G::Move>, SearchError>
    where
        G: 'a,
    {
        let root = root.into();
        let moves = Self::root_moves(root)?;
        let longest = limits.depth.map_or(MAX_PLY, |depth| MAX_PLY.min(depth as usize)) as i32;
        let budget = Budget::start(&limits.clone().with_nodes(limits.nodes.unwrap_or(u64::MAX)));
        let prove = |worker: &mut Worker<'_, G, E, TwoSides>| {
            close_in(worker, root.position(), &moves, longest)
        };
        let mode = Mode::Solve(self.options.features.exact());
        let proof = self.on_all_threads(root, &budget, mode, |worker| _ = prove(worker), prove);
        let (score, best_move) = proof.ok_or(SearchError::Unsolved { nodes: budget.nodes() })?;
        let verdict = match score {
            1.. => Verdict::Win,
            0 => Verdict::Draw,
            ..0 => Verdict::Loss,
        };
        let (nodes, elapsed) = (budget.nodes(), budget.elapsed());
        Ok(Solution { verdict, score: score_of(score), best_move, nodes, elapsed })
    }
}

fn close_in<G: Game, E: Evaluator<G>>(
    worker: &mut Worker<'_, G, E, TwoSides>,
    position: &G,
    moves: &[G::Move],
    longest: i32,
) -> Option<(i32, G::Move)> {
    let mut game = position.clone();
    let mut roots = worker.root_moves(&mut game, moves);
    let (mut lower, mut upper) = (-WIN, WIN - 1);
    while lower < upper {
        let target = next_target(lower, upper, longest, worker.nodes())?;
        let window = Window { alpha: target - 1, beta: target };
        let score = worker.search_root(&mut game, &mut roots, SOLVER_DEPTH, window);
        if worker.stopped() {
            return None;
        }
        *(if score >= target { &mut lower } else { &mut upper }) = score;
    }
    Some((lower, roots.moves[0].mv))
}

/// The next score to test for, or `None` if no win of `longest` plies or fewer is left to try.
///
/// Asking for a win within `n` plies searches only `n` deep, so short ones are asked for first.
/// The `nodes` spent so far tell how fast the tree grows, and so how much further to ask.
fn next_target(lower: i32, upper: i32, longest: i32, nodes: u64) -> Option<i32> {
    let win_open = upper > 0 && is_decisive(upper) && !(lower > 0 && is_decisive(lower));
    let loss_open = lower < 0 && is_decisive(lower) && !(upper < 0 && is_decisive(upper));
    let (soonest_win, soonest_loss) = (WIN - upper, WIN + lower);
    let doublings = nodes.max(2).ilog2() as i32;
    let horizon = |soonest: i32| {
        let stride = (soonest * DOUBLINGS_PER_QUESTION / doublings).clamp(1, soonest + 1);
        (soonest <= longest).then(|| (soonest + stride).min(longest))
    };
    if win_open && (!loss_open || soonest_win <= soonest_loss) {
        Some(WIN - horizon(soonest_win)?)
    } else if loss_open {
        Some(-WIN + horizon(soonest_loss)? + 1)
    } else if lower < 0 && upper >= 0 {
        Some(0)
    } else {
        Some(lower + (upper - lower + 1) / 2)
    }
}

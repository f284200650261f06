//! The search of the root, which keeps its best few moves and their lines.

use std::cmp::Reverse;

use bestreply_gametree::{Evaluator, Game};

use super::layer::Hint;
use super::{INFINITY, Node, Window, Worker};
use crate::Tree;

pub(crate) struct RootMove<M> {
    pub(crate) mv: M,
    /// Its score when it was last among the best.
    pub(crate) score: i32,
    /// The line expected after it.
    pub(crate) replies: Vec<M>,
    /// Its place in the list that the search was given.
    given: usize,
}

/// The root's moves, kept in order from one iteration to the next.
pub(crate) struct RootMoves<M> {
    pub(crate) moves: Vec<RootMove<M>>,
    /// How many of them get a true score.
    pub(crate) lines: usize,
    pub(crate) earlier_wins_ties: bool,
    paused: Option<RootLoop>,
}

/// The state of the loop over the root's moves.
#[derive(Clone, Copy)]
struct RootLoop {
    /// The moves before this are the best so far.
    kept: usize,
    index: usize,
    /// The moves from this on have been put off.
    deferred_from: usize,
    best: i32,
}

const ROOT: Node = Node {
    depth: 0,
    ply: 0,
    ours: true,
    mid_turn: false,
    after_null_move: false,
    static_eval: None,
};

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Orders `moves` as any node's would be.
    pub(crate) fn root_moves(&mut self, game: &mut G, moves: &[G::Move]) -> RootMoves<G::Move> {
        let table_move = self.probe(game, self.position_key(game, ROOT), ROOT, Window::FULL).hint;
        let mut node = ROOT;
        let score = self.stand_pat(game, &mut node);
        let root_move = |(given, &mv)| RootMove { mv, score, replies: Vec::new(), given };
        let mut moves: Vec<_> = moves.iter().enumerate().map(root_move).collect();
        moves.sort_by_cached_key(|root| {
            let step = self.step_of(game, root.mv, 0);
            let step = self.with_gain(game, &mut node, step);
            Reverse(self.rank(game, ROOT, &step, [table_move, Hint::NONE, Hint::NONE]))
        });
        RootMoves { moves, lines: 1, earlier_wins_ties: false, paused: None }
    }

    /// Searches every root move, brings the best to the front, and returns the fail-soft score.
    ///
    /// If it is stopped, the first move is still the best of those that it finished.
    pub(crate) fn search_root(
        &mut self,
        game: &mut G,
        roots: &mut RootMoves<G::Move>,
        depth: u32,
        window: Window,
    ) -> i32 {
        let node = Node { depth, static_eval: Some(self.evaluator.score(game, self.seat)), ..ROOT };
        let RootMoves { moves, lines, earlier_wins_ties, paused } = roots;
        self.root_depth = depth;
        let key = self.position_key(game, node) ^ u64::from(depth);
        let RootLoop { mut kept, mut index, mut deferred_from, mut best } =
            paused.take().unwrap_or_else(|| {
                self.frames[0].branches.clear();
                RootLoop { kept: 0, index: 0, deferred_from: moves.len(), best: -INFINITY }
            });
        while index < moves.len() {
            let step = self.step_of(game, moves[index].mv, 0);
            let claims = self.claims.filter(|_| index > 0);
            let claim = claims.map(|claims| claims.claim(key, Hint::of::<G>(&step)));
            if matches!(claim, Some(None)) && index < deferred_from {
                moves[index..].rotate_left(1);
                deferred_from -= 1;
                continue;
            }
            let given = moves[index].given;
            // The score that this move must exceed to come before `rival`.
            let to_beat = |rival: &RootMove<G::Move>| {
                rival.score - i32::from(*earlier_wins_ties && given < rival.given)
            };
            // Moves left to another thread count, so that threads reduce as one would.
            let waiting = if index < deferred_from { moves.len() - deferred_from } else { 0 };
            let (alpha, lateness) = match kept < *lines {
                true if kept == 0 && index > 0 => (window.alpha, index + waiting),
                true => (window.alpha, 0),
                false => (window.alpha.max(to_beat(&moves[kept - 1])), index + waiting),
            };
            if !self.is_paused(1) {
                self.frames[1].pv.clear();
            }
            let score =
                self.search_step(game, node, step, lateness as u32, Window { alpha, ..window });
            if self.stopped() {
                *paused = T::PAUSES.then_some(RootLoop { kept, index, deferred_from, best });
                break;
            }
            best = best.max(score);
            if score > alpha {
                moves[index].score = score;
                moves[index].replies.clone_from(&self.frames[1].pv);
                let place = moves[..kept].iter().position(|rival| score > to_beat(rival));
                moves[place.unwrap_or(kept)..=index].rotate_right(1);
                kept = (kept + 1).min(*lines);
                if score >= window.beta {
                    break;
                }
            }
            index += 1;
        }
        best
    }
}

//! The search of an inner node.

use std::ops::ControlFlow::{self, Break, Continue};

use bestreply_gametree::engine::WIN;
use bestreply_gametree::{Evaluator, Game, Outlook, Score};

use super::layer::{Hint, Step};
use super::ordering::MovePicker;
use super::pause::Paused;
use super::table::{NodeResult, Probe};
use super::{INFINITY, MAX_PLY, Node, Window, Worker, is_loss, with_cpu_features};
use crate::{Feature, Tree};

/// Threads share out only the moves of nodes this far from the leaves, or the solver's root.
const SHARED_DEPTH: u32 = 3;
const SHARED_SOLVER_PLIES: usize = 14;

/// The state of the loop over a node's moves.
pub(super) struct MoveLoop<M> {
    node: Node,
    probe: Probe,
    tries_null_move: bool,
    /// If set, quiet moves are left out and taken to score no more than this.
    pub(super) futility_bound: Option<i32>,
    pub(super) picker: MovePicker,
    /// The step whose search a pause interrupted.
    interrupted: Option<Step<M>>,
    searched: u32,
    pub(super) best: i32,
    best_hint: Hint,
    estimates_before: u64,
    repetition_wins_before: u64,
    nodes_before: u64,
}

/// How a step is being searched: perhaps at less depth, or in a narrower window, than in full.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    depth: u32,
    beta: i32,
    nodes_before: u64,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// The fail-soft score, for the side to move, of an unfinished position at depth 1 or more.
    /// Once the search is stopped, scores mean nothing and must not be stored.
    #[inline(always)]
    fn search(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        if self.forecasts() && !node.ours {
            return self.forecast(game, node, window);
        }
        // The game's code is inlined into these two, and so gets the processor's instructions too.
        if node.depth == 1 && !self.quiesces() {
            with_cpu_features(
                #[inline(always)]
                || self.search_last_layer(game, node, window),
            )
        } else {
            with_cpu_features(
                #[inline(always)]
                || self.search_inner(game, node, window),
            )
        }
    }

    #[inline(always)]
    fn search_inner(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        // 1. Try to settle the node without playing a move.
        let mut moves = match self.unpause(node) {
            Some(Paused::Inner(moves)) => moves,
            _ => match self.try_cutoffs(game, node, window) {
                Break(score) => return score,
                Continue(moves) => moves,
            },
        };

        // 2. See whether the side to move stands well even if it does nothing.
        if moves.tries_null_move {
            if let Some(score) = self.null_move_cutoff(game, moves.node, window) {
                return score;
            } else if self.stopped() {
                return self.pause(node, Paused::Inner(moves));
            }
            moves.tries_null_move = false;
        }

        // 3. Search the moves.
        if let Break(score) = self.search_moves(game, &mut moves, window) {
            return score;
        } else if self.stopped() {
            return self.pause(node, Paused::Inner(moves));
        } else if moves.searched == 0 {
            return self.score_dead_end(game, moves.node);
        }

        // 4. Store the result.
        let found = NodeResult {
            score: moves.best,
            hint: moves.best_hint,
            forced: moves.picker.forced,
            proven: self.estimates == moves.estimates_before,
            by_repetition: self.repetition_wins != moves.repetition_wins_before,
        };
        let worth = match self.solving {
            true => (self.solver_nodes() - moves.nodes_before + 1).ilog2(),
            false => moves.node.depth,
        };
        self.store(&moves.probe, moves.node, window, found, worth);
        moves.best
    }

    /// Breaks with a score from the game's outlook, the table or reverse futility, in that order.
    #[inline(always)]
    fn try_cutoffs(
        &mut self,
        game: &G,
        mut node: Node,
        window: Window,
    ) -> ControlFlow<i32, MoveLoop<G::Move>> {
        let position_key = self.position_key(game, node);
        self.table.prefetch(position_key);
        if let Some(score) = self.outlook_cutoff(game, node, window) {
            return Break(score);
        }
        if node.ply >= MAX_PLY {
            return Break(self.score_dead_end(game, node));
        }
        let probe = self.probe(game, position_key, node, window);
        if let Some(score) = probe.cutoff {
            return Break(score);
        }
        let (mut tries_null_move, mut futility_bound) = (false, None);
        if !self.exact {
            if let Some(score) = self.reverse_futility(game, &mut node, window) {
                return Break(score);
            }
            tries_null_move = self.null_move_is_worth_trying(game, &mut node, window);
            futility_bound = self.futility_bound(game, &mut node, window);
        }
        Continue(MoveLoop {
            tries_null_move,
            futility_bound,
            picker: self.picker(node, probe.hint, probe.forced),
            interrupted: None,
            searched: 0,
            best: -INFINITY,
            best_hint: probe.hint,
            estimates_before: self.estimates,
            repetition_wins_before: self.repetition_wins,
            nodes_before: self.solver_nodes(),
            node,
            probe,
        })
    }

    /// Searches until a move refutes the node, none is left, or the search is stopped.
    /// It breaks with the node's score if another thread finds that first.
    #[inline(always)]
    fn search_moves(
        &mut self,
        game: &mut G,
        moves: &mut MoveLoop<G::Move>,
        window: Window,
    ) -> ControlFlow<i32> {
        let node = moves.node;
        let shares_moves =
            if self.solving { node.ply <= SHARED_SOLVER_PLIES } else { node.depth >= SHARED_DEPTH };
        let claims = self.claims.filter(|_| shares_moves);
        let breadth = self.breadth(node);
        while let Some(step) = match moves.interrupted.take() {
            Some(step) if T::PAUSES => Some(step),
            _ => self.next_step(game, node, &mut moves.picker),
        } {
            if self.skips_as_futile(game, moves, step) {
                continue;
            }
            let mut claim = None;
            if let Some(claims) = claims.filter(|_| moves.searched > 0) {
                let position_key = self.position_key(game, node);
                if let Some(score) = self.probe(game, position_key, node, window).cutoff {
                    return Break(score);
                }
                claim = claims.claim(moves.probe.key, Hint::of::<G>(&step));
                if claim.is_none() && !moves.picker.is_resuming() {
                    self.defer(node, &mut moves.picker, step);
                    continue;
                }
            }

            let extension = u32::from(moves.picker.forced && self.may_extend(node.ply));
            let extended = Node { depth: node.depth + extension, ..node };
            let alpha = window.alpha.max(moves.best);
            // Steps left to another thread count, so that threads reduce and prune as one would.
            let index = moves.searched + moves.picker.waiting();
            let score = self.search_step(game, extended, step, index, Window { alpha, ..window });
            drop(claim);
            if self.stopped() {
                moves.interrupted = Some(step);
                break;
            }

            moves.searched += 1;
            moves.best = moves.best.max(score);
            if score > alpha {
                moves.best_hint = Hint::of::<G>(&step);
                if score >= window.beta {
                    self.statistics.cutoffs += 1;
                    self.statistics.first_move_cutoffs += u64::from(moves.searched == 1);
                    self.update_killers_and_history(node, &moves.picker, step);
                    break;
                }
                self.extend_pv(node.ply, step.mv);
            }
            // Every defence is tried before a loss is believed.
            if index + 1 >= breadth && !is_loss(moves.best) && moves.picker.skip_unsearched() {
                self.estimates += 1;
            }
        }
        Continue(())
    }

    /// Scores a step, the node's `index`th. A late one is first asked only whether it beats
    /// alpha, perhaps at less depth, and is searched in full only if it does.
    #[inline(always)]
    pub(super) fn search_step(
        &mut self,
        game: &mut G,
        node: Node,
        step: Step<G::Move>,
        index: u32,
        window: Window,
    ) -> i32 {
        let full_depth = node.depth.saturating_sub(1);
        let recorded = node.ply < self.recorded_plies;
        let interrupted = if T::PAUSES { self.frames[node.ply].attempt.take() } else { None };
        let mut attempt = interrupted.unwrap_or_else(
            #[inline(always)]
            || Attempt {
                depth: full_depth - self.late_move_reduction(node, &step, index, window),
                beta: if index > 0 && self.has(Feature::Pvs) {
                    window.alpha + 1
                } else {
                    window.beta
                },
                nodes_before: if recorded { self.nodes() } else { 0 },
            },
        );
        loop {
            if recorded {
                self.forget_replies(node);
            }
            let tried = Window { beta: attempt.beta, ..window };
            let score = self.visit(game, node, step, attempt.depth, tried);
            if self.stopped() {
                if T::PAUSES {
                    self.frames[node.ply].attempt = Some(attempt);
                }
                return score;
            } else if score > window.alpha && attempt.depth < full_depth {
                attempt.depth = full_depth;
            } else if score > window.alpha && score < window.beta && attempt.beta < window.beta {
                attempt.beta = window.beta;
            } else {
                if recorded {
                    self.record(node, step.mv, score, tried, self.nodes() - attempt.nodes_before);
                }
                return score;
            }
        }
    }

    /// Plays a step and scores the result to `depth`, for the side that played it.
    #[inline(always)]
    pub(super) fn visit(
        &mut self,
        game: &mut G,
        parent: Node,
        step: Step<G::Move>,
        depth: u32,
        window: Window,
    ) -> i32 {
        if !self.enter_child(parent, window) {
            return 0;
        }
        let static_eval =
            parent.static_eval.zip(step.gain).map(|(old, gain)| old.wrapping_add(gain));
        self.with_step(
            game,
            parent,
            step,
            #[inline(always)]
            |worker, next, mid_turn| {
                let node = Node { mid_turn, static_eval, ..parent.child(depth) };
                worker.score_child(next, parent, node, window)
            },
        )
    }

    /// Scores a position that has just been reached, for the side that was to move at `parent`.
    #[inline(always)]
    pub(super) fn score_child(
        &mut self,
        game: &mut G,
        parent: Node,
        mut node: Node,
        window: Window,
    ) -> i32 {
        if let Some(outcome) = game.outcome() {
            return parent.signed(outcome.score(game, self.seat, node.ply as u32).value());
        }
        let eager = self.has(Feature::Grafting);
        let repeated = self.trail.push(game, eager);
        if G::HAS_THREATS && self.may_extend(node.ply) && game.is_threatened() {
            node.depth = parent.depth.max(1);
        }
        node.ours = self.is_ours(game);
        let score = if repeated {
            let outcome = self.end_by_repetition(game);
            parent.signed(outcome.score(game, self.seat, node.ply as u32).value())
        } else {
            self.search_child(game, parent, node, window)
        };
        self.trail.pop::<G>();
        score
    }

    /// Counts a child of `parent` and readies its frame, or answers false if the budget is spent.
    #[inline(always)]
    pub(super) fn enter_child(&mut self, parent: Node, window: Window) -> bool {
        if self.is_paused(parent.ply + 1) {
            return true;
        }
        if window.is_wide() {
            self.frames[parent.ply + 1].pv.clear();
        }
        self.meter.admit()
    }

    /// Searches an unfinished position. The window and the score are the parent's.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        game: &mut G,
        parent: Node,
        node: Node,
        window: Window,
    ) -> i32 {
        let same_side = node.ours == parent.ours;
        let flipped = Window { alpha: -window.beta, beta: -window.alpha };
        let window = if same_side { window } else { flipped };
        let score = match node.depth {
            0 => self.quiesce(game, node, window),
            _ => self.search(game, node, window),
        };
        if same_side { score } else { -score }
    }

    /// A score that follows from the distance to the root and the game's outlook alone.
    #[inline(always)]
    pub(super) fn outlook_cutoff(&self, game: &G, node: Node, window: Window) -> Option<i32> {
        let trusted = self.use_outlook && !self.trail.matters::<G>(node.depth);
        let win_after = |plies: u8| WIN - node.ply as i32 - i32::from(plies);
        let (lowest, highest) = match if trusted { game.outlook() } else { Outlook::UNKNOWN } {
            Outlook::WinsIn(plies) if u32::from(plies) <= node.depth => {
                (win_after(plies), win_after(plies))
            }
            Outlook::LosesIn(plies) if u32::from(plies) <= node.depth => {
                (-win_after(plies), -win_after(plies))
            }
            Outlook::Open { earliest_win, earliest_loss } => {
                let no_win = if self.solving { 0 } else { Score::MAX_ESTIMATE };
                (-earliest_loss.map_or(no_win, win_after), earliest_win.map_or(no_win, win_after))
            }
            _ => return None,
        };
        if highest <= window.alpha {
            Some(highest)
        } else {
            (lowest >= window.beta).then_some(lowest)
        }
    }

    /// Handles a line that is too long to follow, or rules that give no move and no outcome.
    #[cold]
    fn score_dead_end(&mut self, game: &G, mut node: Node) -> i32 {
        if self.solving {
            self.meter.stop();
        }
        self.estimates += 1;
        self.stand_pat(game, &mut node)
    }

    #[inline(always)]
    fn solver_nodes(&self) -> u64 {
        if self.solving { self.meter.own_nodes() } else { 0 }
    }
}

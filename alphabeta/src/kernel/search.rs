//! The search of an inner node.

use bestreply_gametree::engine::WIN;
use bestreply_gametree::{Evaluator, Game, Outlook, Score, with_cpu_features};

use super::layer::{Hint, Step};
use super::memory::Finding;
use super::{INFINITY, MAX_PLY, Node, Window, Worker, is_decisive, is_loss};
use crate::{Feature, Tree};

/// Threads share out only the moves of nodes this far from the leaves, or the solver's root.
const SHARED_DEPTH: u32 = 3;
const SHARED_SOLVER_PLIES: usize = 14;
const FUTILITY_DEPTH: u32 = 4;
const REDUCED_DEPTH: u32 = 3;
const UNREDUCED_MOVES: u32 = 3;

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// The fail-soft score, for the side to move, of an unfinished position at depth 1 or more.
    /// Once the search is stopped, scores mean nothing and must not be stored.
    #[inline(always)]
    fn search(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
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
    fn search_inner(&mut self, game: &mut G, mut node: Node, window: Window) -> i32 {
        let position_key = self.position_key(game, node);
        self.table.prefetch(position_key);
        if let Some(score) = self.foresee(game, node, window) {
            return score;
        }
        if node.ply >= MAX_PLY {
            return self.give_up(game, node);
        }
        let recalled = self.recall(game, position_key, node, window);
        if let Some(score) = recalled.cutoff {
            return score;
        }
        if let Some(score) = self.futile_score(game, &mut node, window) {
            return score;
        }

        let (estimates_before, nodes_before) = (self.estimates, self.solver_nodes());
        let repetition_wins_before = self.repetition_wins;
        let shares_moves =
            if self.solving { node.ply <= SHARED_SOLVER_PLIES } else { node.depth >= SHARED_DEPTH };
        let claims = self.claims.filter(|_| shares_moves);
        let breadth = self.breadth(node);
        let mut picker = self.picker(node, recalled.hint);
        let (mut best, mut best_hint, mut alpha) = (-INFINITY, recalled.hint, window.alpha);
        let mut searched = 0;
        while let Some(step) = self.next_step(game, node, &mut picker) {
            let mut claim = None;
            if let Some(claims) = claims.filter(|_| searched > 0) {
                // Another thread may have finished this node in the meantime.
                if let Some(score) = self.recall(game, position_key, node, window).cutoff {
                    return score;
                }
                claim = claims.claim(recalled.key, Hint::of::<G>(&step));
                if claim.is_none() && !picker.is_resuming() {
                    self.defer(node, &mut picker, step);
                    continue;
                }
            }
            let score = self.search_step(game, node, step, searched, Window { alpha, ..window });
            drop(claim);
            if self.stopped() {
                return 0;
            }
            searched += 1;
            best = best.max(score);
            if score > alpha {
                (alpha, best_hint) = (score, Hint::of::<G>(&step));
                if score >= window.beta {
                    self.remember_refutation(node, &picker, step);
                    break;
                }
                self.extend_pv(node.ply, step.mv);
            }
            // Every defence is tried before a loss is believed.
            if searched >= breadth && !is_loss(best) && picker.skip_unsearched() {
                self.estimates += 1;
            }
        }
        if searched == 0 {
            return self.give_up(game, node);
        }

        let found = Finding {
            score: best,
            hint: best_hint,
            proven: self.estimates == estimates_before,
            by_repetition: self.repetition_wins != repetition_wins_before,
        };
        let worth = if self.solving {
            (self.solver_nodes() - nodes_before + 1).ilog2()
        } else {
            node.depth
        };
        self.memorise(recalled.key, node, window, found, worth);
        best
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
        let mut depth = full_depth - self.reduction(node, &step, index, window);
        let scouts = index > 0 && self.has(Feature::Pvs);
        let mut beta = if scouts { window.alpha + 1 } else { window.beta };
        loop {
            let score = self.visit(game, node, step, depth, Window { beta, ..window });
            if score <= window.alpha || self.stopped() {
                return score;
            } else if depth < full_depth {
                depth = full_depth;
            } else if beta < window.beta && score < window.beta {
                beta = window.beta;
            } else {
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
        if !self.meter.admit() {
            return 0;
        }
        let ply = parent.ply + 1;
        if window.is_wide() {
            self.frames[ply].pv.clear();
        }
        self.with_step(
            game,
            parent,
            step,
            #[inline(always)]
            |worker, next, mid_turn| {
                if let Some(outcome) = next.outcome() {
                    return parent.signed(outcome.score(next, worker.seat, ply as u32).value());
                }
                let repeated = worker.trail.push(next, worker.has(Feature::Grafting));
                let standing =
                    parent.standing.zip(step.gain).map(|(old, gain)| old.wrapping_add(gain));
                let node = Node { depth, ply, ours: worker.is_ours(next), mid_turn, standing };
                let score = if repeated {
                    parent.signed(
                        worker.end_by_repetition(next).score(next, worker.seat, ply as u32).value(),
                    )
                } else {
                    let same_side = node.ours == parent.ours;
                    let flipped = Window { alpha: -window.beta, beta: -window.alpha };
                    let window = if same_side { window } else { flipped };
                    let score = match depth {
                        0 => worker.quiesce(next, node, window),
                        _ => worker.search(next, node, window),
                    };
                    if same_side { score } else { -score }
                };
                worker.trail.pop::<G>();
                score
            },
        )
    }

    /// A score that follows from the distance to the root and the game's outlook alone.
    #[inline(always)]
    pub(super) fn foresee(&self, game: &G, node: Node, window: Window) -> Option<i32> {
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

    /// The evaluation, if it is so far above beta that a few more plies are unlikely to matter.
    #[inline(always)]
    fn futile_score(&mut self, game: &G, node: &mut Node, window: Window) -> Option<i32> {
        let margin = self.tuning.futility.filter(|_| self.has(Feature::Pruning))?;
        if window.is_wide() || node.depth > FUTILITY_DEPTH || is_decisive(window.beta) {
            return None;
        }
        let cautious =
            self.stand(game, node).saturating_sub(margin.saturating_mul(node.depth as i32));
        (cautious >= window.beta).then(|| {
            self.estimates += 1;
            cautious
        })
    }

    #[inline(always)]
    fn may_select(&self, node: Node) -> bool {
        node.ply >= self.tuning.full_width_plies as usize
    }

    #[inline(always)]
    fn breadth(&self, node: Node) -> u32 {
        let limits =
            self.tuning.breadth.filter(|_| self.has(Feature::Pruning) && self.may_select(node));
        limits.map_or(u32::MAX, |limits| limits[usize::from(!node.ours)].into())
    }

    #[inline(always)]
    fn reduction(&self, node: Node, step: &Step<G::Move>, index: u32, window: Window) -> u32 {
        let late = index >= UNREDUCED_MOVES
            && node.depth >= REDUCED_DEPTH
            && !step.capture
            && self.may_select(node);
        if !late || !self.has(Feature::Reductions) || is_decisive(window.alpha) {
            return 0;
        }
        let plies = 1 + node.depth.ilog2() * index.ilog2() / 5;
        // A one-reply tree is cut by whole rounds, so that the same side has the last word.
        if T::ONE_REPLY { 2 } else { plies.min(node.depth - 2) }
    }

    /// Handles a line that is too long to follow, or rules that give no move and no outcome.
    #[cold]
    fn give_up(&mut self, game: &G, mut node: Node) -> i32 {
        if self.solving {
            self.meter.stop();
        }
        self.estimates += 1;
        self.stand(game, &mut node)
    }

    #[inline(always)]
    fn solver_nodes(&self) -> u64 {
        if self.solving { self.meter.own_nodes() } else { 0 }
    }
}

//! The last layer of the search, and the captures beyond it. Neither uses the table.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game, Score};

use super::layer::{Hint, Step};
use super::{INFINITY, MAX_PLY, Node, Window, Worker};
use crate::{Feature, Tree};

#[inline(always)]
fn clamped(evaluation: i32) -> i32 {
    Score::estimate(evaluation).value()
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// The searcher's evaluation, which the node keeps for its children to add their gains to.
    #[inline(always)]
    fn standing(&self, game: &G, node: &mut Node) -> i32 {
        *node.standing.get_or_insert_with(|| self.evaluator.score(game, self.seat))
    }

    /// The evaluation for the side to move.
    #[inline(always)]
    pub(super) fn stand(&self, game: &G, node: &mut Node) -> i32 {
        let standing = self.standing(game, node);
        node.signed(clamped(standing))
    }

    /// Scores a node whose children are all leaves, without playing those whose gain is known.
    pub(super) fn search_last_layer(
        &mut self,
        game: &mut G,
        mut node: Node,
        window: Window,
    ) -> i32 {
        if let Some(score) = self.foresee(game, node, window) {
            return score;
        }
        self.estimates += 1;
        let may_repeat = self.trail.matters::<G>(1);
        let trusts_gains = self.uses_gains() && !may_repeat;
        let (mut best, mut best_move) = (-INFINITY, None);
        self.for_each_mover(game, node, |worker, mover, passes| {
            // A wide window needs the move too, for the report.
            if trusts_gains
                && !window.is_wide()
                && let Some(gain) = worker.evaluator.best_gain(mover, worker.seat)
            {
                worker.meter.admit();
                let after = worker.standing(mover, &mut node).wrapping_add(gain);
                best = best.max(node.signed(clamped(after)));
            } else {
                let mut moves = std::mem::take(&mut worker.scratch);
                moves.clear();
                mover.moves(&mut moves);
                let killer = worker.frames[node.ply].killers[0];
                if let Some(place) = moves.iter().position(|&mv| G::move_id(mv) == killer.id()) {
                    moves.swap(0, place);
                }
                for &mv in &moves {
                    if !worker.meter.admit() {
                        break;
                    }
                    let gain = if trusts_gains { worker.step_of(mover, mv, 0).gain } else { None };
                    let score = match gain {
                        Some(gain) => clamped(worker.standing(mover, &mut node).wrapping_add(gain)),
                        None => worker.play_leaf(mover, node, mv, may_repeat),
                    };
                    if node.signed(score) > best {
                        (best, best_move) = (node.signed(score), Some(mv));
                        if best >= window.beta {
                            let step = Step { mv, passes, capture: false, gain };
                            worker.remember_killer(node, Hint::of::<G>(&step));
                            break;
                        }
                    }
                }
                worker.scratch = moves;
            }
            if best >= window.beta { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if window.is_wide() {
            let pv = &mut self.frames[node.ply].pv;
            pv.clear();
            pv.extend(best_move);
        }
        if best == -INFINITY { self.stand(game, &mut node) } else { best }
    }

    /// The searcher's score of the leaf that `mv` leads to.
    #[inline(always)]
    fn play_leaf(&mut self, mover: &mut G, parent: Node, mv: G::Move, may_repeat: bool) -> i32 {
        let step = Step { mv, passes: 0, capture: false, gain: None };
        self.with_step(mover, parent, step, |worker, leaf, _| {
            let mut outcome = leaf.outcome();
            if may_repeat && outcome.is_none() {
                let repeated = worker.trail.push(leaf, worker.has(Feature::Grafting));
                worker.trail.pop::<G>();
                outcome = repeated.then(|| leaf.repetition_outcome());
            }
            match outcome {
                Some(outcome) => outcome.score(leaf, worker.seat, parent.ply as u32 + 1).value(),
                None => clamped(worker.evaluator.score(leaf, worker.seat)),
            }
        })
    }

    /// Scores a node at depth 0: the side to move may keep its evaluation, or capture.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, game: &mut G, mut node: Node, window: Window) -> i32 {
        self.estimates += 1;
        let standing = self.stand(game, &mut node);
        if !self.quiesces() || standing >= window.beta || node.ply >= MAX_PLY {
            return standing;
        }
        self.search_captures(game, node, window, standing)
    }

    fn search_captures(&mut self, game: &mut G, node: Node, window: Window, mut best: i32) -> i32 {
        self.list_steps(game, node, &self.picker(node, Hint::NONE), true);
        let mut place = 0;
        while let Some(step) = self.frames[node.ply].list.pick(place) {
            let alpha = window.alpha.max(best);
            best = best.max(self.visit(game, node, step, 0, Window { alpha, ..window }));
            if best >= window.beta || self.stopped() {
                break;
            }
            place += 1;
        }
        best
    }
}

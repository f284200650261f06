//! The last layer of the search, and the captures beyond it. Neither uses the table.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game, Score, with_cpu_features};

use super::layer::{Hint, Step};
use super::{INFINITY, MAX_PLY, Node, Window, Worker};
use crate::{Feature, Tree};

#[inline(always)]
fn clamped(evaluation: i32) -> i32 {
    Score::estimate(evaluation).value()
}

/// The search of one node of the last layer.
struct LastLayer<M> {
    node: Node,
    beta: i32,
    trusts_gains: bool,
    may_repeat: bool,
    best: i32,
    best_move: Option<M>,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// The searcher's evaluation, which the node keeps for its children to add their gains to.
    #[inline(always)]
    fn standing(&self, game: &G, node: &mut Node) -> i32 {
        *node.standing.get_or_insert_with(
            #[inline(always)]
            || self.evaluator.score(game, self.seat),
        )
    }

    /// The evaluation for the side to move.
    #[inline(always)]
    pub(super) fn stand(&self, game: &G, node: &mut Node) -> i32 {
        let standing = self.standing(game, node);
        node.signed(clamped(standing))
    }

    /// The most that the side to move could score with a quiet move, if the evaluator can tell.
    #[inline(always)]
    fn hope(&self, mover: &G, node: &mut Node) -> Option<i32> {
        let limit = self.evaluator.gain_limit(mover, self.seat)?;
        let standing = self.standing(mover, node);
        Some(clamped(node.signed(standing).saturating_add(limit)))
    }

    /// Scores a node whose children are all leaves, without playing those whose gain is known.
    #[inline(always)]
    pub(super) fn search_last_layer(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        if let Some(score) = self.foresee(game, node, window) {
            return score;
        }
        self.estimates += 1;
        let may_repeat = self.trail.matters::<G>(1);
        let trusts_gains = self.uses_gains() && !may_repeat;
        let mut layer = LastLayer {
            node,
            beta: window.beta,
            trusts_gains,
            may_repeat,
            best: -INFINITY,
            best_move: None,
        };
        self.for_each_mover(
            game,
            node,
            #[inline(always)]
            |worker, mover, passes| {
                // A wide window needs the move too, for the report.
                if trusts_gains
                    && !window.is_wide()
                    && let Some(gain) = worker.evaluator.best_gain(mover, worker.seat)
                {
                    worker.meter.admit();
                    let after = worker.standing(mover, &mut layer.node).wrapping_add(gain);
                    layer.best = layer.best.max(node.signed(clamped(after)));
                } else if trusts_gains
                    && let Some(hope) = worker.hope(mover, &mut layer.node)
                    && hope <= window.alpha
                {
                    layer.best = layer.best.max(hope);
                    worker.score_capturing_leaves(mover, &mut layer);
                } else {
                    worker.score_leaves(mover, passes, &mut layer);
                }
                if layer.best >= window.beta {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        let LastLayer { mut node, best, best_move, .. } = layer;
        if window.is_wide() {
            let pv = &mut self.frames[node.ply].pv;
            pv.clear();
            pv.extend(best_move);
        }
        if best == -INFINITY { self.stand(game, &mut node) } else { best }
    }

    /// Scores one mover's moves until one refutes the node: first the killer alone, if the game
    /// can vouch for it, and only then the whole list.
    #[inline(always)]
    fn score_leaves(&mut self, mover: &mut G, passes: u8, layer: &mut LastLayer<G::Move>) {
        let killer = self.frames[layer.node.ply].killers[0];
        let staged = if killer != Hint::NONE && self.has(Feature::Hints) {
            mover.legal_move(killer.id())
        } else {
            None
        };
        if staged.is_some_and(
            #[inline(always)]
            |mv| self.score_leaf(mover, mv, layer),
        ) {
            return;
        }
        let mut moves = std::mem::take(&mut self.scratch);
        moves.clear();
        mover.moves(&mut moves);
        if staged.is_none()
            && killer != Hint::NONE
            && let Some(place) = moves.iter().position(|&mv| G::move_id(mv) == killer.id())
        {
            moves.swap(0, place);
        }
        for &mv in &moves {
            if Some(mv) != staged && self.score_leaf(mover, mv, layer) {
                self.remember_killer(
                    layer.node,
                    Hint::of::<G>(&Step { mv, passes, capture: false, gain: None }),
                );
                break;
            }
        }
        self.scratch = moves;
    }

    #[inline(always)]
    fn score_capturing_leaves(&mut self, mover: &mut G, layer: &mut LastLayer<G::Move>) {
        if G::HAS_CAPTURES {
            let mut moves = std::mem::take(&mut self.scratch);
            moves.clear();
            mover.captures(&mut moves);
            for &mv in &moves {
                if self.score_leaf(mover, mv, layer) {
                    break;
                }
            }
            self.scratch = moves;
        }
    }

    /// Answers whether the node is finished, by a refutation or by the budget.
    #[inline(always)]
    fn score_leaf(&mut self, mover: &mut G, mv: G::Move, layer: &mut LastLayer<G::Move>) -> bool {
        if !self.meter.admit() {
            return true;
        }
        let gain =
            if layer.trusts_gains { self.evaluator.gain(mover, mv, self.seat) } else { None };
        let score = match gain {
            Some(gain) => clamped(self.standing(mover, &mut layer.node).wrapping_add(gain)),
            None => self.play_leaf(mover, layer.node, mv, layer.may_repeat),
        };
        let score = layer.node.signed(score);
        layer.best_move =
            std::hint::select_unpredictable(score > layer.best, Some(mv), layer.best_move);
        layer.best = layer.best.max(score);
        score >= layer.beta
    }

    /// The searcher's score of the leaf that `mv` leads to.
    #[inline(always)]
    fn play_leaf(&mut self, mover: &mut G, parent: Node, mv: G::Move, may_repeat: bool) -> i32 {
        let step = Step { mv, passes: 0, capture: false, gain: None };
        self.with_step(
            mover,
            parent,
            step,
            #[inline(always)]
            |worker, leaf, _| {
                let mut outcome = leaf.outcome();
                if may_repeat && outcome.is_none() {
                    let repeated = worker.trail.push(leaf, worker.has(Feature::Grafting));
                    worker.trail.pop::<G>();
                    outcome = repeated.then(|| worker.end_by_repetition(leaf));
                }
                match outcome {
                    Some(outcome) => {
                        outcome.score(leaf, worker.seat, parent.ply as u32 + 1).value()
                    }
                    None => clamped(worker.evaluator.score(leaf, worker.seat)),
                }
            },
        )
    }

    /// Scores a node at depth 0: the side to move may keep its evaluation, or capture.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, game: &mut G, mut node: Node, window: Window) -> i32 {
        self.estimates += 1;
        let standing = self.stand(game, &mut node);
        if !self.quiesces() || standing >= window.beta || node.ply >= MAX_PLY {
            return standing;
        }
        with_cpu_features(
            #[inline(always)]
            || self.search_captures(game, node, window, standing),
        )
    }

    #[inline(always)]
    fn search_captures(&mut self, game: &mut G, node: Node, window: Window, mut best: i32) -> i32 {
        self.list_steps(game, node, &self.picker(node, Hint::NONE), true);
        let mut place = 0;
        while let Some(step) = self.frames[node.ply].list.pick(place, true) {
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

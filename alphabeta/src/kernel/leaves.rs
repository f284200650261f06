//! The last layer of the search, and the captures beyond it. Neither uses the table.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game, Score};

use super::layer::{Hint, Step};
use super::pause::Paused;
use super::{INFINITY, MAX_PLY, Node, Window, Worker, with_cpu_features};
use crate::{Feature, Tree};

#[inline(always)]
fn clamped(evaluation: i32) -> i32 {
    Score::estimate(evaluation).value()
}

/// The search of one node of the last layer.
pub(super) struct LastLayer<M> {
    node: Node,
    beta: i32,
    trusts_gains: bool,
    may_repeat: bool,
    best: i32,
    best_move: Option<M>,
    /// In a sliced search: the leaves reached in this slice, and those scored in any.
    reached: u32,
    scored: u32,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// The searcher's evaluation, which the node keeps for its children to add their gains to.
    #[inline(always)]
    pub(super) fn static_eval(&self, game: &G, node: &mut Node) -> i32 {
        // `get_or_insert_with` is not always inlined, and would then lack the processor's features.
        match node.static_eval {
            Some(known) => known,
            None => *node.static_eval.insert(self.evaluator.score(game, self.seat)),
        }
    }

    /// The evaluation for the side to move.
    #[inline(always)]
    pub(super) fn stand_pat(&self, game: &G, node: &mut Node) -> i32 {
        let static_eval = self.static_eval(game, node);
        node.signed(clamped(static_eval))
    }

    /// The most that the side to move could score with a quiet move, if the evaluator can tell.
    #[inline(always)]
    fn quiet_bound(&self, mover: &G, node: &mut Node) -> Option<i32> {
        let limit = self.evaluator.gain_limit(mover, self.seat)?;
        let static_eval = self.static_eval(mover, node);
        Some(clamped(node.signed(static_eval).saturating_add(limit)))
    }

    /// Scores a node whose children are all leaves, without playing those whose gain is known.
    #[inline(always)]
    pub(super) fn search_last_layer(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        if let Some(score) = self.outlook_cutoff(game, node, window) {
            return score;
        }
        self.estimates += 1;
        let may_repeat = self.trail.matters::<G>(1);
        let trusts_gains = self.uses_gains() && !may_repeat;
        let mut layer = match self.unpause(node) {
            Some(Paused::LastLayer(layer)) => LastLayer { reached: 0, ..layer },
            _ => LastLayer {
                node,
                beta: window.beta,
                trusts_gains,
                may_repeat,
                best: -INFINITY,
                best_move: None,
                reached: 0,
                scored: 0,
            },
        };
        self.for_each_mover(
            game,
            node,
            #[inline(always)]
            |worker, mover, passes| {
                // A wide window needs the move too, for the report. A forecast has no other kind.
                if trusts_gains
                    && (!window.is_wide() || worker.forecasts())
                    && let Some(gain) = worker.evaluator.best_gain(mover, worker.seat)
                {
                    if !worker.was_scored(&mut layer) && !worker.admit_leaf(&mut layer) {
                        return ControlFlow::Break(());
                    }
                    let after = worker.static_eval(mover, &mut layer.node).wrapping_add(gain);
                    layer.best = layer.best.max(node.signed(clamped(after)));
                } else if trusts_gains
                    && let Some(bound) = worker.quiet_bound(mover, &mut layer.node)
                    && bound <= window.alpha
                {
                    layer.best = layer.best.max(bound);
                    worker.score_capturing_leaves(mover, &mut layer);
                } else {
                    worker.score_leaves(mover, passes, &mut layer);
                }
                if layer.best >= window.beta || (T::PAUSES && worker.stopped()) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        if T::PAUSES && self.stopped() {
            return self.pause(node, Paused::LastLayer(layer));
        }
        let LastLayer { mut node, best, best_move, .. } = layer;
        if window.is_wide() {
            let pv = &mut self.frames[node.ply].pv;
            pv.clear();
            pv.extend(best_move);
        }
        if best == -INFINITY { self.stand_pat(game, &mut node) } else { best }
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
                if !(T::PAUSES && self.stopped()) {
                    let step = Step { mv, passes, capture: false, gain: None };
                    self.store_killer(layer.node, Hint::of::<G>(&step));
                }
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

    /// Whether an earlier slice scored the next leaf. Each slice lists them in the same order.
    #[inline(always)]
    fn was_scored(&self, layer: &mut LastLayer<G::Move>) -> bool {
        layer.reached += u32::from(T::PAUSES);
        T::PAUSES && layer.reached <= layer.scored
    }

    #[inline(always)]
    fn admit_leaf(&mut self, layer: &mut LastLayer<G::Move>) -> bool {
        let admitted = self.meter.admit();
        layer.scored += u32::from(T::PAUSES && admitted);
        admitted
    }

    /// Answers whether the node is finished, by a refutation or by the budget.
    #[inline(always)]
    fn score_leaf(&mut self, mover: &mut G, mv: G::Move, layer: &mut LastLayer<G::Move>) -> bool {
        if self.was_scored(layer) {
            return false;
        } else if !self.admit_leaf(layer) {
            return true;
        }
        let gain =
            if layer.trusts_gains { self.evaluator.gain(mover, mv, self.seat) } else { None };
        let score = match gain {
            Some(gain) => clamped(self.static_eval(mover, &mut layer.node).wrapping_add(gain)),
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
                    let eager = worker.has(Feature::Grafting);
                    let repeated = worker.trail.push(leaf, eager);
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
        let static_eval = self.stand_pat(game, &mut node);
        let settled = !self.quiesces() || static_eval >= window.beta || node.ply >= MAX_PLY;
        if settled && !self.is_paused(node.ply) {
            return static_eval;
        }
        with_cpu_features(
            #[inline(always)]
            || self.search_captures(game, node, window, static_eval),
        )
    }

    #[inline(always)]
    fn search_captures(
        &mut self,
        game: &mut G,
        node: Node,
        window: Window,
        static_eval: i32,
    ) -> i32 {
        let (mut place, mut best) = match self.unpause(node) {
            Some(Paused::Captures { place, best }) => (place, best),
            _ => {
                self.list_steps(game, node, &self.picker(node, Hint::NONE, false), true);
                (0, static_eval)
            }
        };
        while let Some(step) = self.frames[node.ply].list.pick(place, true) {
            let alpha = window.alpha.max(best);
            let score = self.visit(game, node, step, 0, Window { alpha, ..window });
            if self.stopped() {
                return self.pause(node, Paused::Captures { place, best });
            }
            best = best.max(score);
            if best >= window.beta {
                break;
            }
            place += 1;
        }
        best
    }
}

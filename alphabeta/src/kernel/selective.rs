//! The guesses by which a selective search spends its nodes unevenly: pruning, reductions and
//! extensions. None of them returns a win or a loss, or leaves out a defence against one.

use bestreply_gametree::{Evaluator, Game};

use super::layer::Step;
use super::search::MoveLoop;
use super::{Node, Window, Worker, is_decisive, is_loss};
use crate::{Feature, Tree};

/// The most depth at which each kind of futility applies.
const REVERSE_FUTILITY_DEPTH: u32 = 4;
const FUTILITY_DEPTH: u32 = 3;
/// The least depth for each of these.
const NULL_MOVE_DEPTH: u32 = 3;
const LATE_REDUCTION_DEPTH: u32 = 3;
/// A side is forced when it has this many times fewer moves than usual.
const FORCED_SCARCITY: u32 = 8;
/// A side's usual number of moves is a running mean over about this many nodes, times this.
const MOBILITY_MEMORY: u32 = 64;

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Whether a node's evaluation may stand in for a search of some of its moves.
    #[inline(always)]
    fn may_prune(&self, game: &G, window: Window) -> bool {
        let is_quiet = || !G::HAS_THREATS || !game.is_threatened();
        self.has(Feature::Pruning) && !window.is_wide() && !is_decisive(window.beta) && is_quiet()
    }

    #[inline(always)]
    fn futility_margin(&self, game: &G, window: Window, applies: bool) -> Option<i32> {
        let margin = self.tuning.futility?;
        (applies && self.may_prune(game, window)).then_some(margin)
    }

    /// The evaluation, if it is so far above beta that a few more plies are unlikely to matter.
    #[inline(always)]
    pub(super) fn reverse_futility(
        &mut self,
        game: &G,
        node: &mut Node,
        window: Window,
    ) -> Option<i32> {
        let near_leaves = node.depth <= REVERSE_FUTILITY_DEPTH;
        let margin = self.futility_margin(game, window, near_leaves)?;
        let cautious =
            self.stand_pat(game, node).saturating_sub(margin.saturating_mul(node.depth as i32));
        (cautious >= window.beta && !is_decisive(cautious)).then(|| {
            self.estimates += 1;
            cautious
        })
    }

    /// The most that a quiet move is likely to score, if that is no better than alpha.
    #[inline(always)]
    pub(super) fn futility_bound(&self, game: &G, node: &mut Node, window: Window) -> Option<i32> {
        let applies =
            self.has(Feature::Futility) && node.depth <= FUTILITY_DEPTH && self.may_select(*node);
        let margin = self.futility_margin(game, window, applies)?;
        let bound =
            self.stand_pat(game, node).saturating_add(margin.saturating_mul(node.depth as i32));
        (bound <= window.alpha && !is_decisive(bound)).then_some(bound)
    }

    /// Whether to leave out a step, and perhaps all that follow it, as futile.
    #[inline(always)]
    pub(super) fn skips_as_futile(
        &mut self,
        game: &mut G,
        moves: &mut MoveLoop<G::Move>,
        step: Step<G::Move>,
    ) -> bool {
        // Until some move is found not to lose, the first included, none is left out.
        let Some(bound) = moves.futility_bound.filter(|_| !step.capture && !is_loss(moves.best))
        else {
            return false;
        };
        if !G::HAS_THREATS {
            // Captures are handed out before quiet moves, so none is left.
            moves.picker.skip_unsearched();
        } else if game.with_move(step.mv, |next| next.is_threatened()) {
            return false;
        }
        self.estimates += 1;
        moves.best = moves.best.max(bound);
        true
    }

    #[inline(always)]
    pub(super) fn null_move_is_worth_trying(
        &self,
        game: &G,
        node: &mut Node,
        window: Window,
    ) -> bool {
        self.has(Feature::NullMoves)
            && node.depth >= NULL_MOVE_DEPTH
            && !node.after_null_move
            && self.may_select(*node)
            && self.may_prune(game, window)
            // Asking first spares an evaluation in the games that have no null move.
            && game.null_move().is_some()
            && self.stand_pat(game, node) >= window.beta
    }

    /// A score of beta or more, if the side to move has one in a shallow search without moving.
    #[inline(always)]
    pub(super) fn null_move_cutoff(&mut self, game: &G, node: Node, window: Window) -> Option<i32> {
        let mut passed = game.null_move().filter(|passed| passed.outcome().is_none())?;
        if !self.enter_child(node, window) {
            return None;
        }
        let child = Node {
            depth: node.depth.saturating_sub(3 + node.depth / 4),
            ply: node.ply + 1,
            ours: self.is_ours(&passed),
            mid_turn: false,
            after_null_move: true,
            static_eval: None,
        };
        let repeated = self.trail.push(&passed, false);
        let score = (!repeated).then(|| self.search_child(&mut passed, node, child, window));
        self.trail.pop::<G>();
        let score = score.filter(|&score| score >= window.beta && !self.stopped())?;
        self.estimates += 1;
        Some(if is_decisive(score) { window.beta } else { score })
    }

    #[inline(always)]
    fn may_select(&self, node: Node) -> bool {
        node.ply >= self.tuning.full_width_plies as usize
    }

    /// How many moves to search before all the rest are left out.
    #[inline(always)]
    pub(super) fn breadth(&self, node: Node) -> u32 {
        let limits =
            self.tuning.breadth.filter(|_| self.has(Feature::Pruning) && self.may_select(node));
        limits.map_or(u32::MAX, |limits| limits[usize::from(!node.ours)].into())
    }

    /// The plies by which the first search of a node's `index`th step falls short. They are
    /// even, so that the same side has the last word: many evaluations swing with that side.
    #[inline(always)]
    pub(super) fn late_move_reduction(
        &self,
        node: Node,
        step: &Step<G::Move>,
        index: u32,
        window: Window,
    ) -> u32 {
        let unreduced_moves = if T::ONE_REPLY { 3 } else { 2 };
        let late = index >= unreduced_moves
            && node.depth >= LATE_REDUCTION_DEPTH
            && !step.capture
            && self.may_select(node);
        if !late || !self.has(Feature::Reductions) || is_decisive(window.alpha) {
            return 0;
        }
        let plies = if T::ONE_REPLY { 2 } else { 2 + node.depth.ilog2() * index.ilog2() / 3 };
        plies.min(node.depth - 1) & !1
    }

    /// Extensions stop at twice the iteration's depth, so that a run of threats must end.
    #[inline(always)]
    pub(super) fn may_extend(&self, ply: usize) -> bool {
        self.has(Feature::Extensions) && ply < 2 * self.root_depth as usize
    }

    /// Whether a side has one move, or far fewer than it usually has, as when it is in check.
    #[inline(always)]
    pub(super) fn is_forced(&mut self, node: Node, moves: usize) -> bool {
        let (usual, moves) = (&mut self.mobility[usize::from(node.ours)], moves as u32);
        *usual = *usual - *usual / MOBILITY_MEMORY + moves;
        moves == 1 || moves <= *usual / (MOBILITY_MEMORY * FORCED_SCARCITY)
    }
}

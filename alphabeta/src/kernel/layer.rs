//! The moves of one layer, and playing them.
//!
//! In most trees a layer is the moves of the seat to move. In a one-reply tree the opponents'
//! layer has the moves of each of them, reached by letting the ones before it pass.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game, MoveId};

use super::{Node, Worker};
use crate::Tree;

/// An edge of the tree: some opponents pass, then a move is played.
#[derive(Clone, Copy)]
pub(super) struct Step<M> {
    pub(super) mv: M,
    pub(super) passes: u8,
    pub(super) capture: bool,
    /// The change in the searcher's evaluation, if the evaluator told it.
    pub(super) gain: Option<i32>,
}

/// A step as the tables remember it, in 21 bits. It may not be legal where it is tried.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Hint(pub(super) u32);

impl Hint {
    pub(super) const NONE: Self = Self(0);
    pub(super) const MASK: u32 = (1 << 21) - 1;

    #[inline(always)]
    pub(super) fn of<G: Game>(step: &Step<G::Move>) -> Self {
        Self(1 << 20 | u32::from(step.passes) << 16 | u32::from(G::move_id(step.mv)))
    }

    #[inline(always)]
    pub(super) fn id(self) -> MoveId {
        self.0 as MoveId
    }

    #[inline(always)]
    fn passes(self) -> u8 {
        (self.0 >> 16 & 15) as u8
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Shows `visit` each position whose moves belong to the layer, and the passes that reach it.
    #[inline(always)]
    pub(super) fn for_each_mover(
        &mut self,
        game: &mut G,
        node: Node,
        mut visit: impl FnMut(&mut Self, &mut G, u8) -> ControlFlow<()>,
    ) {
        let shared_layer = T::ONE_REPLY && !node.ours && !node.mid_turn;
        let mut copy;
        let mut position = game;
        if shared_layer {
            copy = position.clone();
            position = &mut copy;
        }
        let mut passes = 0;
        while visit(self, position, passes).is_continue() && shared_layer {
            self.pass(position);
            passes += 1;
            if usize::from(passes) >= position.seats() || !self.opponent_is_to_move(position) {
                break;
            }
        }
    }

    #[inline(always)]
    pub(super) fn step_of(&self, mover: &G, mv: G::Move, passes: u8) -> Step<G::Move> {
        let gain = if self.uses_gains() { self.evaluator.gain(mover, mv, self.seat) } else { None };
        Step { mv, passes, capture: G::HAS_CAPTURES && mover.is_capture(mv), gain }
    }

    /// The step that `hint` stands for, if the game can vouch for it without listing its moves.
    #[inline(always)]
    pub(super) fn resolve(
        &mut self,
        game: &mut G,
        node: Node,
        hint: Hint,
    ) -> Option<Step<G::Move>> {
        let mut step = None;
        self.for_each_mover(game, node, |worker, mover, passes| {
            if passes != hint.passes() {
                return ControlFlow::Continue(());
            }
            step = mover.legal_move(hint.id()).map(|mv| worker.step_of(mover, mv, passes));
            ControlFlow::Break(())
        });
        step
    }

    /// Calls `visit` on the next layer's position, and tells it whether that is in mid-turn.
    #[inline(always)]
    pub(super) fn with_step<R>(
        &mut self,
        game: &mut G,
        node: Node,
        step: Step<G::Move>,
        visit: impl FnOnce(&mut Self, &mut G, bool) -> R,
    ) -> R {
        if !T::ONE_REPLY {
            return game.with_move(
                step.mv,
                #[inline(always)]
                |next| visit(self, next, false),
            );
        }
        let mut next = game.clone();
        for _ in 0..step.passes {
            self.pass(&mut next);
        }
        let mover = next.to_move();
        next.play(step.mv);
        let mid_turn = !node.ours && next.outcome().is_none() && next.to_move() == mover;
        if !node.ours && !mid_turn {
            // The count ends the loop when the searcher's whole team has dropped out.
            for _ in 0..next.seats() {
                if !self.opponent_is_to_move(&next) {
                    break;
                }
                self.pass(&mut next);
            }
        }
        visit(self, &mut next, mid_turn)
    }

    #[inline(always)]
    fn opponent_is_to_move(&self, game: &G) -> bool {
        game.outcome().is_none() && !self.is_ours(game)
    }

    #[inline(always)]
    fn pass(&mut self, game: &mut G) {
        T::pass(game, self.evaluator, &mut self.pass_scratch);
    }
}

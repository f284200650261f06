//! The moves of one layer, and playing them.
//!
//! In most trees a layer is the moves of the seat to move. In a one-reply tree the opponents'
//! layer has the moves of each of them, reached by letting the ones before it pass.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game, MoveId, Seat};

use super::passes::Skips;
use super::{Node, Worker, with_cpu_features};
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
        let shared_layer = T::ONE_REPLY && !node.ours && !node.mid_turn && game.seats() > 2;
        let movers = if shared_layer { game.seats() } else { 1 };
        if T::PLAYS_GREEDILY {
            return self.for_each_greedy_mover(game, 0, movers, &mut visit);
        }
        let (mut copy, mut skips, mut passes) = (None, Skips::default(), 0);
        while visit(self, copy.as_mut().unwrap_or(&mut *game), passes).is_continue() {
            passes += 1;
            if usize::from(passes) >= movers {
                break;
            }
            let position = match T::UNDO_SKIP {
                Some(_) => &mut *game,
                None => copy.get_or_insert_with(|| game.clone()),
            };
            skips.skip::<G, T>(position);
            if !self.opponent_is_to_move(position) {
                break;
            }
        }
        skips.undo::<G, T>(game);
    }

    fn for_each_greedy_mover(
        &mut self,
        game: &mut G,
        passes: u8,
        movers: usize,
        visit: &mut impl FnMut(&mut Self, &mut G, u8) -> ControlFlow<()>,
    ) {
        let flow = with_cpu_features(
            #[inline(always)]
            || visit(self, game, passes),
        );
        if flow.is_continue() && usize::from(passes) + 1 < movers {
            self.with_passes(game, 1, |worker, next| {
                if worker.opponent_is_to_move(next) {
                    worker.for_each_greedy_mover(next, passes + 1, movers, visit);
                }
            });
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
        self.for_each_mover(
            game,
            node,
            #[inline(always)]
            |worker, mover, passes| {
                if passes != hint.passes() {
                    return ControlFlow::Continue(());
                }
                step = mover.legal_move(hint.id()).map(|mv| worker.step_of(mover, mv, passes));
                ControlFlow::Break(())
            },
        );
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
        // Where turns must be skipped on a copy, one copy serves the move too.
        if !T::PLAYS_GREEDILY && T::UNDO_SKIP.is_none() && self.likely_skips(game, node, step) {
            let mut next = game.clone();
            self.skip_opponents(&mut next, step.passes.into());
            let mover = next.to_move();
            next.play(step.mv);
            let (mid_turn, passes) = Self::rest_of_layer(&next, node, mover);
            self.skip_opponents(&mut next, passes);
            return visit(self, &mut next, mid_turn);
        }
        self.with_passes(
            game,
            step.passes.into(),
            #[inline(always)]
            |worker, before| {
                let mover = before.to_move();
                before.with_move(
                    step.mv,
                    #[inline(always)]
                    |after| {
                        let (mid_turn, passes) = Self::rest_of_layer(after, node, mover);
                        worker.with_passes(
                            after,
                            passes,
                            #[inline(always)]
                            |worker, next| visit(worker, next, mid_turn),
                        )
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn likely_skips(&self, game: &G, node: Node, step: Step<G::Move>) -> bool {
        let next_seat = if game.to_move() + 1 < game.seats() { game.to_move() + 1 } else { 0 };
        !node.ours && (step.passes > 0 || game.team(next_seat) != self.team)
    }

    /// Whether the opponent who has just replied moves again, and how many may pass if not.
    #[inline(always)]
    fn rest_of_layer(after: &G, node: Node, mover: Seat) -> (bool, usize) {
        let mid_turn = !node.ours && after.outcome().is_none() && after.to_move() == mover;
        // The count ends the passes when the searcher's whole team has dropped out.
        (mid_turn, if node.ours || mid_turn { 0 } else { after.seats() })
    }
}

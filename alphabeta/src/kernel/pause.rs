//! Keeping the place of a search that runs in slices.
//!
//! A search stops only where it would count a node. As the calls unwind, each leaves its loop's
//! state in the frame of its ply. The next slice plays the same moves down from the root, and each
//! call takes its state back, so the slices visit exactly the nodes that one search would.

use bestreply_gametree::{Evaluator, Game};

use super::forecast::Rounds;
use super::leaves::LastLayer;
use super::search::MoveLoop;
use super::{Node, Worker};
use crate::Tree;

/// Where the search of a node stopped.
pub(super) enum Paused<M> {
    Inner(MoveLoop<M>),
    LastLayer(LastLayer<M>),
    Forecast(Rounds),
    Captures { place: usize, best: i32 },
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Returns a score that means nothing, as a stopped search does.
    #[inline(always)]
    pub(super) fn pause(&mut self, node: Node, state: Paused<G::Move>) -> i32 {
        if T::PAUSES {
            self.frames[node.ply].paused = Some(state);
        }
        0
    }

    #[inline(always)]
    pub(super) fn unpause(&mut self, node: Node) -> Option<Paused<G::Move>> {
        if T::PAUSES { self.frames[node.ply].paused.take() } else { None }
    }

    /// Whether an earlier slice entered the node at `ply`, and so has counted it.
    #[inline(always)]
    pub(super) fn is_paused(&self, ply: usize) -> bool {
        T::PAUSES && self.frames[ply].paused.is_some()
    }
}

//! Keeping the place of a search that runs in slices.
//!
//! A search stops only where it would count a node. As the calls unwind, each pushes the state of
//! its loop. The next slice plays the same moves down from the root, and each call pops its state
//! again, so the slices visit exactly the nodes that one search would.

use bestreply_gametree::{Evaluator, Game};

use super::Search;
use super::choices::{MoveLoop, Trial};
use super::rolls::Averaging;
use crate::Turns;

/// Where one call stopped.
pub(super) enum Paused<M> {
    Storing { estimates_before: u64 },
    Choosing(MoveLoop<M>),
    Probing(Trial<M>),
    Averaging(Averaging),
    Replying { skips: usize, worst: i32 },
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    /// Returns a worth that means nothing, as a stopped search does.
    #[inline(always)]
    pub(super) fn pause(&mut self, paused: Paused<G::Move>) -> i32 {
        if T::PAUSES {
            self.state.paused.push(paused);
        }
        0
    }

    #[inline(always)]
    pub(super) fn unpause(&mut self) -> Option<Paused<G::Move>> {
        if T::PAUSES { self.state.paused.pop() } else { None }
    }

    /// Whether the search is on its way back down, through nodes that it has already counted.
    #[inline(always)]
    pub(super) fn is_resuming(&self) -> bool {
        T::PAUSES && !self.state.paused.is_empty()
    }
}

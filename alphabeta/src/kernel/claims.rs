//! Sharing a tree between threads, after Weill's ABDADA.
//!
//! Every thread searches the whole tree. After a node's first move, each puts off any move that
//! another is searching, and comes back to it when the table is likely to hold its score. A lost
//! or false claim only costs time.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use bestreply_gametree::mix;

use super::layer::Hint;

const SLOTS: usize = 1 << 13;

pub(crate) struct Claims(Box<[AtomicU32]>);

/// A move that this thread is searching. Dropping it lets the others have the move.
pub(super) struct Claim<'a>(&'a AtomicU32);

impl Claims {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }

    /// Claims a move of the position with this `key`, unless another thread has it.
    #[inline]
    pub(super) fn claim(&self, key: u64, hint: Hint) -> Option<Claim<'_>> {
        let hash = mix(key ^ u64::from(hint.0));
        let (slot, mark) = (&self.0[hash as usize % SLOTS], (hash >> 32) as u32 | 1);
        (slot.swap(mark, Relaxed) != mark).then(|| Claim(slot))
    }
}

impl Drop for Claim<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}

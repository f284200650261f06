//! The table of patterns.
//!
//! A search's result seldom depends on the small cards. So an entry is keyed by the sixteen suit
//! lengths, and names the owners of only those top cards whose rank mattered. It is then true of
//! every position that matches, in any deal.
//!
//! The memory is in two halves. When the young one is full it becomes the old one, and what the old
//! one held is forgotten, except for the patterns that were used meanwhile. Nothing is ever sorted
//! or swept, so no store keeps a search from its deadline.

mod generation;

use super::node::Node;
use super::search::Answer;
use generation::{Bound, Generation};

pub(super) struct PatternTable {
    young: Generation,
    old: Generation,
}

impl PatternTable {
    pub(super) fn new(mib: usize) -> Option<Self> {
        let half = mib.checked_mul(1 << 19)?;
        Some(Self { young: Generation::new(half)?, old: Generation::new(half)? })
    }

    pub(super) fn clear(&mut self) {
        self.young.clear();
        self.old.clear();
    }

    /// The bytes that hold patterns.
    pub(super) fn bytes_used(&self) -> usize {
        self.young.bytes_used() + self.old.bytes_used()
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, lengths: u64, mode: u8) {
        self.young.prefetch(lengths, mode);
    }

    /// Whether the leading side takes `need` tricks, and on what ranks, if a pattern says.
    #[inline(always)]
    pub(super) fn probe(&mut self, node: &Node, mode: u8, need: i32) -> Option<Answer> {
        match self.young.probe(node, mode, need) {
            None if !self.old.is_empty() => self.probe_old(*node, mode, need),
            bound => bound,
        }
        .map(Bound::answer)
    }

    #[inline(never)]
    fn probe_old(&mut self, node: Node, mode: u8, need: i32) -> Option<Bound> {
        let bound = self.old.probe(&node, mode, need)?;
        self.store(&node, mode, bound.need(), bound.answer());
        Some(bound)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, node: &Node, mode: u8, need: i32, answer: Answer) {
        if self.young.is_full() {
            self.age();
        }
        self.young.store(node, mode, Bound::new(answer, need));
    }

    #[cold]
    fn age(&mut self) {
        std::mem::swap(&mut self.young, &mut self.old);
        self.young.clear();
    }
}

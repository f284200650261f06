//! The history table: the cards that cut off at similar nodes.

use super::{HistoryMove, lanes};
use crate::solver::node::{Node, SUIT_TOPS, Trick, suit_of, suit_shift};

const SLOT_BITS: u32 = 16;

/// Moves by a hash of a seat's situation. It serves the leader, and the second seat when that
/// follows suit. For the other choices it saves less than it costs.
pub(in crate::solver) struct History(Box<[HistoryMove; 1 << SLOT_BITS]>);

impl History {
    pub(in crate::solver) fn new() -> Self {
        let moves = vec![HistoryMove::NONE; 1 << SLOT_BITS];
        Self(moves.try_into().expect("the length is the array's"))
    }

    pub(in crate::solver) fn clear(&mut self) {
        self.0.fill(HistoryMove::NONE);
    }

    /// The leader is known by its suit lengths, and the second seat by the suit led and the lead.
    #[inline(always)]
    pub(in crate::solver) fn slot<const PLACE: usize>(
        node: &Node,
        trick: &Trick,
        trumps: u64,
    ) -> u16 {
        let [high, low] = node.owners().map(|owners| owners & trick.suit);
        let situation = match PLACE {
            0 => node.lengths & (SUIT_TOPS * 15),
            _ => {
                high ^ low.rotate_left(16)
                    ^ trick.cards.rotate_left(32)
                    ^ (node.all() & trick.suit).rotate_left(48)
            }
        };
        let seat = (node.leader * 4 + PLACE as u32) * 128 + trumps.trailing_zeros();
        let hash = situation.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(32) ^ u64::from(seat);
        (hash.wrapping_mul(0xbf58_476d_1ce4_e5b9) >> (64 - SLOT_BITS)) as u16
    }

    #[inline(always)]
    pub(in crate::solver) fn probe(&self, slot: u16) -> HistoryMove {
        self.0[usize::from(slot)]
    }

    /// Records that `card`, which is one of `heads`, caused a cutoff.
    #[inline(always)]
    pub(in crate::solver) fn store(&mut self, slot: u16, card: u64, heads: u64) {
        let lanes = lanes(heads & suit_of(card));
        let lane = lanes[..3].iter().position(|&other| other == card).unwrap_or(3);
        self.0[usize::from(slot)] = HistoryMove(suit_shift(card) as u8 | lane as u8);
    }
}

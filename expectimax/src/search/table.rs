//! The transposition table, as this search uses it.
//!
//! The depth is part of the key. A deeper result is thus never grafted onto a shallower search,
//! which keeps scores exact, and it is not overwritten by one either.

use bestreply_gametree::{Evaluator, Game, MoveId, Seat, Tuning, mix};
use bestreply_ttable::{Bound, Entry};

use super::pause::Paused;
use super::{Node, Search, Window};
use crate::Turns;

/// The bits of an entry's hint, above the id of the best move.
const HAS_MOVE: u32 = 1 << 16;
const IS_ESTIMATE: u32 = 1 << 17;

pub(super) fn salt(seat: Seat, tuning: &Tuning) -> u64 {
    let facts = [seat as u64, tuning.win_value as u64, tuning.curve.unwrap_or(0) as u64];
    facts.into_iter().fold(1, |salt, fact| mix(salt ^ fact))
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    #[inline(always)]
    fn key(&self, game: &G, node: Node) -> u64 {
        let facts = u16::from_le_bytes([node.depth, node.rolls_in_a_row]);
        let past = if G::REPETITION.is_some() { self.state.trail.fingerprint() } else { 0 };
        mix(mix(game.key()) ^ past ^ self.state.salt ^ u64::from(facts))
    }

    /// The move that was best here one iteration ago.
    #[inline]
    pub(super) fn table_move(&self, game: &G, node: Node) -> Option<MoveId> {
        let shallower = Node { depth: node.depth - 1, ..node };
        let hint = self.table?.probe(self.key(game, shallower))?.hint();
        (hint & HAS_MOVE != 0).then_some(hint as MoveId)
    }

    /// The table's answer if it has one, and otherwise that of `search`, which it then keeps.
    #[inline(always)]
    pub(super) fn with_table(
        &mut self,
        game: &mut G,
        node: Node,
        window: Window,
        search: impl FnOnce(&mut Self, &mut G) -> (i32, Option<G::Move>),
    ) -> i32 {
        let slot = self.table.map(|table| (table, self.key(game, node)));
        let estimates_before = match self.unpause() {
            Some(Paused::Storing { estimates_before }) => estimates_before,
            _ => {
                let found = slot.and_then(|(table, key)| table.probe(key));
                self.state.statistics.table_probes += u64::from(slot.is_some());
                self.state.statistics.table_hits += u64::from(found.is_some());
                if let Some(entry) = found.filter(|&entry| settles(entry, window)) {
                    self.state.estimates += u64::from(entry.hint() & IS_ESTIMATE != 0);
                    return entry.score();
                }
                self.state.estimates
            }
        };
        let (worth, best) = search(self, game);
        if self.meter.stopped() {
            return self.pause(Paused::Storing { estimates_before });
        }
        if let Some((table, key)) = slot {
            let bound = match worth {
                _ if worth <= window.alpha => Bound::Upper,
                _ if worth >= window.beta => Bound::Lower,
                _ => Bound::Exact,
            };
            let hint = best.map_or(0, |mv| HAS_MOVE | u32::from(G::move_id(mv)))
                | if self.state.estimates == estimates_before { 0 } else { IS_ESTIMATE };
            table.store(key, Entry::new(worth, bound, node.depth).with_hint(hint));
        }
        worth
    }
}

#[inline(always)]
fn settles(entry: Entry, window: Window) -> bool {
    match entry.bound() {
        Bound::Exact => true,
        Bound::Lower => entry.score() >= window.beta,
        Bound::Upper => entry.score() <= window.alpha,
    }
}

//! What the search keeps in the transposition table.

use bestreply_gametree::{Evaluator, Game, Score, mix};
use bestreply_ttable::{Bound, Entry};

use super::layer::Hint;
use super::{Node, Window, Worker, is_decisive};
use crate::{Feature, Tree};

/// Set beside an entry's hint when its score rests on no estimate.
const PROVEN: u32 = Hint::MASK + 1;
const MID_TURN_KEY: u64 = mix(0x6d69_6420_7475_726e);

/// What the table knows of a node.
pub(super) struct Recollection {
    pub(super) key: u64,
    pub(super) hint: Hint,
    /// A score that settles the node.
    pub(super) cutoff: Option<i32>,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub(super) fn position_key(&self, game: &G, node: Node) -> u64 {
        game.key() ^ self.salt ^ if T::ONE_REPLY && node.mid_turn { MID_TURN_KEY } else { 0 }
    }

    #[inline(always)]
    pub(super) fn recall(&mut self, position_key: u64, node: Node, window: Window) -> Recollection {
        // Where the way here can change the score, an exact search makes it part of the key.
        let past_matters = self.trail.matters::<G>(node.depth) && !self.has(Feature::Grafting);
        let key = position_key ^ if past_matters { self.trail.fingerprint() } else { 0 };
        let mut recollection = Recollection { key, hint: Hint::NONE, cutoff: None };
        if !self.has(Feature::Table) {
            return recollection;
        }
        let found = self.table.probe(key);
        let similar = || self.table.probe(position_key).filter(|_| key != position_key);
        if let Some(entry) = if past_matters { found.or_else(similar) } else { found } {
            recollection.hint = Hint(entry.hint() & Hint::MASK);
        }
        recollection.cutoff = found.and_then(|entry| self.cutoff(entry, node, window));
        recollection
    }

    #[inline(always)]
    fn cutoff(&mut self, entry: Entry, node: Node, window: Window) -> Option<i32> {
        let depth = u32::from(entry.depth());
        let deep_enough =
            depth == node.depth || (depth > node.depth && self.has(Feature::Grafting));
        let score = shift_distance(entry.score(), -(node.ply as i32));
        // A score inside the window is searched again, so that its line reaches the report.
        let settles = (score >= window.beta && entry.bound() != Bound::Upper)
            || (score <= window.alpha && entry.bound() != Bound::Lower);
        (settles && (deep_enough || self.solving)).then(|| {
            self.estimates += u64::from(entry.hint() & PROVEN == 0);
            score
        })
    }

    /// Stores `score`, which a search in `window` returned. `worth` is its depth, or in the solver
    /// a measure of its cost.
    #[inline(always)]
    pub(super) fn memorise(
        &self,
        key: u64,
        node: Node,
        window: Window,
        found: Finding,
        worth: u32,
    ) {
        if !self.has(Feature::Table) {
            return;
        }
        let bound = match found.score {
            score if score >= window.beta => Bound::Lower,
            score if score <= window.alpha => Bound::Upper,
            _ => Bound::Exact,
        };
        let entry = Entry::new(shift_distance(found.score, node.ply as i32), bound, worth as u8);
        self.table
            .store(key, entry.with_hint(found.hint.0 | if found.proven { PROVEN } else { 0 }));
    }
}

/// The result of searching a node's moves.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub(super) score: i32,
    pub(super) hint: Hint,
    pub(super) proven: bool,
}

/// The table measures a win from its own node, since another line may reach it at another ply.
#[inline(always)]
fn shift_distance(score: i32, plies: i32) -> i32 {
    const _: () = assert!(Score::MAX_ESTIMATE * 4 < Entry::MAX_SCORE);
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

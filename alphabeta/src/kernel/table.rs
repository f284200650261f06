//! What the search keeps in the transposition table.
//!
//! Under a rule on repetition, a score depends on the line that led to its node. An exact search
//! makes that line part of the key. A selective one shares its estimates between lines, but keeps
//! each win and loss a second time, under a key that has the line in it, and believes only that.

use bestreply_gametree::engine::WIN;
use bestreply_gametree::{Evaluator, Game, Score, mix};
use bestreply_ttable::{Bound, Entry};

use super::layer::Hint;
use super::{Node, Window, Worker, is_decisive};
use crate::{Feature, Tree};

/// Set beside an entry's hint when its score rests on no estimate.
const PROVEN: u32 = Hint::MASK + 1;
/// Set when a repetition decided a game somewhere beneath the entry's node.
const BY_REPETITION: u32 = PROVEN << 1;
const FORCED: u32 = PROVEN << 2;
/// A bound does not replace an entry that is deeper by more than this.
const REPLACED_DEPTH: u32 = 2;
const LINE_KEY: u64 = mix(0x6f77_6e20_6c69_6e65);
const MID_TURN_KEY: u64 = mix(0x6d69_6420_7475_726e);

/// What the table knows of a node.
pub(super) struct Probe {
    pub(super) key: u64,
    pub(super) hint: Hint,
    /// Whether the side to move was found to have few moves.
    pub(super) forced: bool,
    /// The depth of the entry under `key`, or 0.
    depth: u8,
    /// A score that settles the node.
    pub(super) cutoff: Option<i32>,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub(super) fn position_key(&self, game: &G, node: Node) -> u64 {
        game.key() ^ self.salt ^ if T::ONE_REPLY && node.mid_turn { MID_TURN_KEY } else { 0 }
    }

    #[inline(always)]
    pub(super) fn probe(
        &mut self,
        game: &G,
        position_key: u64,
        node: Node,
        window: Window,
    ) -> Probe {
        // Where the way here can change the score, an exact search makes it part of the key.
        // So does grafting on the way to a deciding repetition, which the last lap's entry hides.
        let past_matters = if self.has(Feature::Grafting) {
            self.trail.is_repeating::<G>() && game.repetition_outcome().winner().is_some()
        } else {
            self.trail.matters::<G>(node.depth)
        };
        let key = position_key ^ if past_matters { self.trail.fingerprint() } else { 0 };
        let mut probe = Probe { key, hint: Hint::NONE, forced: false, depth: 0, cutoff: None };
        if !self.has(Feature::Table) {
            return probe;
        }
        let found = self.table.probe(key);
        self.statistics.table_probes += 1;
        self.statistics.table_hits += u64::from(found.is_some());
        probe.depth = found.map_or(0, Entry::depth);
        let similar = || self.table.probe(position_key).filter(|_| key != position_key);
        if let Some(entry) = if past_matters { found.or_else(similar) } else { found } {
            probe.hint = Hint(entry.hint() & Hint::MASK);
            probe.forced = entry.hint() & FORCED != 0;
        }
        probe.cutoff = found.and_then(|entry| self.cutoff(key, entry, node, window));
        probe
    }

    #[inline(always)]
    fn cutoff(&mut self, key: u64, entry: Entry, node: Node, window: Window) -> Option<i32> {
        let depth = u32::from(entry.depth());
        let deep_enough =
            depth == node.depth || (depth > node.depth && self.has(Feature::Grafting));
        let score = cutoff_score(entry, node, window).filter(|_| deep_enough || self.solving)?;
        let claims_the_end = is_decisive(score) && (score > 0) == (score >= window.beta);
        if self.guards_endings() && claims_the_end {
            return self.ending_on_this_line(key, entry, node, window);
        }
        self.estimates += u64::from(entry.hint() & PROVEN == 0);
        Some(score)
    }

    #[inline(always)]
    fn guards_endings(&self) -> bool {
        G::REPETITION.is_some() && !self.exact
    }

    /// Whether no repetition had a part in a stored win or loss, or could have one from here.
    fn holds_on_any_line(&self, entry: Entry) -> bool {
        let plies = (WIN - entry.score().abs()) as u32;
        entry.hint() & BY_REPETITION == 0 && !self.trail.matters::<G>(plies)
    }

    fn line_key(&self, key: u64) -> u64 {
        key ^ mix(self.trail.fingerprint() ^ LINE_KEY)
    }

    /// What a stored win or loss, which settles the node, is worth on the line being searched.
    #[cold]
    fn ending_on_this_line(
        &mut self,
        key: u64,
        entry: Entry,
        node: Node,
        window: Window,
    ) -> Option<i32> {
        let own = if self.holds_on_any_line(entry) {
            Some(entry)
        } else {
            self.table.probe(self.line_key(key))
        };
        if let Some(own) = own
            && let Some(score) = cutoff_score(own, node, window)
        {
            self.estimates += u64::from(own.hint() & PROVEN == 0);
            self.repetition_wins += u64::from(own.hint() & BY_REPETITION != 0);
            return Some(score);
        }
        // Another line's ending is still the best of estimates, unless it rests on that line.
        let estimate = entry.score().signum() * Score::MAX_ESTIMATE;
        let settles = if estimate > 0 { estimate >= window.beta } else { estimate <= window.alpha };
        (settles && entry.hint() & BY_REPETITION == 0).then(|| {
            self.estimates += 1;
            estimate
        })
    }

    /// Stores `score`, which a search in `window` returned. `worth` is its depth, or in the solver
    /// a measure of its cost.
    #[inline(always)]
    pub(super) fn store(
        &self,
        probe: &Probe,
        node: Node,
        window: Window,
        found: NodeResult,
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
        let flags = (u32::from(found.proven) * PROVEN)
            | (u32::from(found.by_repetition) * BY_REPETITION)
            | (u32::from(found.forced) * FORCED);
        let entry = entry.with_hint(found.hint.0 | flags);
        let keeps_deeper_entry = self.has(Feature::DeepEntries)
            && u32::from(probe.depth) > worth + REPLACED_DEPTH
            && bound != Bound::Exact
            && !is_decisive(found.score);
        if !keeps_deeper_entry {
            self.table.store(probe.key, entry);
        }
        let against = if found.score > 0 { Bound::Upper } else { Bound::Lower };
        if self.guards_endings()
            && is_decisive(found.score)
            && bound != against
            && !self.holds_on_any_line(entry)
        {
            self.table.store(self.line_key(probe.key), entry);
        }
    }
}

/// The entry's score, if it lies outside the window and its bound says that the true one does.
/// A score inside is searched again, so that its line reaches the report.
#[inline(always)]
fn cutoff_score(entry: Entry, node: Node, window: Window) -> Option<i32> {
    let score = shift_distance(entry.score(), -(node.ply as i32));
    let settles = (score >= window.beta && entry.bound() != Bound::Upper)
        || (score <= window.alpha && entry.bound() != Bound::Lower);
    settles.then_some(score)
}

/// The result of searching a node's moves.
#[derive(Clone, Copy)]
pub(super) struct NodeResult {
    pub(super) score: i32,
    pub(super) hint: Hint,
    pub(super) forced: bool,
    pub(super) proven: bool,
    pub(super) by_repetition: bool,
}

/// The table measures a win from its own node, since another line may reach it at another ply.
#[inline(always)]
fn shift_distance(score: i32, plies: i32) -> i32 {
    const _: () = assert!(Score::MAX_ESTIMATE * 4 < Entry::MAX_SCORE);
    if is_decisive(score) { score + score.signum() * plies } else { score }
}

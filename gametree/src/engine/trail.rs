//! The positions that led to a node, for the rule on repetition.

use crate::{Game, Root, mix};

const FILTER_SIZE: usize = 1024;

/// The game's history followed by the line being searched. It is empty, and costs nothing, for a
/// game with no rule on repetition.
#[derive(Clone, Debug)]
pub struct Trail {
    visits: Vec<Visit>,
    /// Visits counted by a few key bits, which shows most positions to be new without a scan.
    filter: Box<[u16; FILTER_SIZE]>,
    root_index: usize,
    /// False when the search skips turns, so that the game's promises about plies do not hold.
    real_moves: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    key: u64,
    /// The sum of the mixed keys of all earlier visits.
    sum_before: u64,
    /// The index of the oldest visit that can still recur.
    horizon: usize,
    /// One past the index of the latest visit, this one included, that repeated another.
    repeats_until: usize,
}

impl Trail {
    pub fn new<G: Game>(root: Root<'_, G>, real_moves: bool) -> Self {
        let filter = Box::new([0; FILTER_SIZE]);
        let mut trail = Self { visits: Vec::new(), filter, root_index: 0, real_moves };
        if G::REPETITION.is_some() {
            let relevant = root.earlier().len().min(root.position().reversible_plies());
            trail.visits.reserve(relevant + 256);
            for game in &root.earlier()[root.earlier().len() - relevant..] {
                trail.push(game, false);
            }
            trail.root_index = relevant;
            trail.push(root.position(), false);
        }
        trail
    }

    /// Records a visit, and answers whether it ends the game.
    ///
    /// With `eager`, so does any return to a position that the search itself chose: whoever
    /// could repeat it once can do so again. That is only a guess, so it never decides a winner.
    #[inline(always)]
    pub fn push<G: Game>(&mut self, game: &G, eager: bool) -> bool {
        let Some(rule) = G::REPETITION else { return false };
        let key = game.repetition_key();
        let index = self.visits.len();
        let last = self.visits.last().copied().unwrap_or_default();
        let reach = if self.real_moves { game.reversible_plies() } else { usize::MAX };
        let mut visit = Visit {
            key,
            sum_before: last.sum_before.wrapping_add(mix(last.key)),
            horizon: index.saturating_sub(reach),
            repeats_until: last.repeats_until,
        };
        let count = &mut self.filter[key as usize % FILTER_SIZE];
        let (mut occurrences, mut in_search) = (1, false);
        if *count != 0 {
            for earlier in (visit.horizon..index).filter(|&i| self.visits[i].key == key) {
                occurrences += 1;
                in_search = earlier > self.root_index;
                visit.repeats_until = index + 1;
            }
        }
        *count = count.wrapping_add(1);
        self.visits.push(visit);
        occurrences >= rule.occurrences
            || (eager && in_search && game.repetition_outcome().winner().is_none())
    }

    #[inline]
    pub fn pop<G: Game>(&mut self) {
        if G::REPETITION.is_some()
            && let Some(visit) = self.visits.pop()
        {
            let count = &mut self.filter[visit.key as usize % FILTER_SIZE];
            *count = count.wrapping_sub(1);
        }
    }

    /// Whether the latest position has occurred before.
    #[inline]
    pub fn is_repeating<G: Game>(&self) -> bool {
        G::REPETITION.is_some()
            && self.visits.last().is_some_and(|now| now.repeats_until == self.visits.len())
    }

    /// Whether a position seen so far could end the game within `depth` more plies.
    #[inline]
    pub fn matters<G: Game>(&self, depth: u32) -> bool {
        let Some(rule) = G::REPETITION else { return false };
        let Some(now) = self.visits.last() else { return false };
        let cycle = if self.real_moves { rule.shortest_cycle } else { 1 };
        // A position seen once takes a ply to reach, then a cycle for each further occurrence.
        now.repeats_until > now.horizon || depth > (rule.occurrences - 2).saturating_mul(cycle)
    }

    /// A hash of the earlier positions that can still recur, in any order; 0 if there are none.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        self.visits
            .last()
            .map_or(0, |now| now.sum_before.wrapping_sub(self.visits[now.horizon].sum_before))
    }
}

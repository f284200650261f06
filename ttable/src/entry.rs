//! What the table remembers of a position, in one word.

use std::fmt;

/// How a stored score relates to the true one.
///
/// A search that stops early learns only a bound. That can still settle a later visit:
///
/// ```
/// use bestreply_ttable::{Bound, Entry};
///
/// let (entry, beta) = (Entry::new(50, Bound::Lower, 6), 30);
/// let cuts_off = entry.bound() != Bound::Upper && entry.score() >= beta;
/// assert!(cuts_off);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this.
    Lower = 1,
    /// The true score is at most this.
    Upper = 2,
    /// This is the true score.
    Exact = 3,
}

/// The result of searching one position.
///
/// From the low bit up it packs the bound (2 bits, never zero), the age (6), the depth (8), the
/// hint (24) and the score (24).
///
/// ```
/// use bestreply_ttable::{Bound, Entry};
///
/// let entry = Entry::new(-35, Bound::Exact, 6).with_hint(8);
/// assert_eq!((entry.score(), entry.depth(), entry.hint()), (-35, 6, 8));
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Entry(pub(crate) u64);

pub(crate) const AGES: u8 = 64;
const AGE_MASK: u64 = (AGES as u64 - 1) << 2;
const HINT_MASK: u64 = (Entry::MAX_HINT as u64) << 16;

impl Entry {
    /// Scores are clamped to within this distance of zero.
    pub const MAX_SCORE: i32 = (1 << 23) - 1;

    /// A hint keeps its low 24 bits.
    pub const MAX_HINT: u32 = (1 << 24) - 1;

    /// An entry whose hint is 0. Deeper entries are kept in preference to shallower ones.
    #[inline]
    pub fn new(score: i32, bound: Bound, depth: u8) -> Self {
        let score = score.clamp(-Self::MAX_SCORE, Self::MAX_SCORE);
        Self((score as u64) << 40 | u64::from(depth) << 8 | bound as u64)
    }

    /// Adds a number of your choosing, usually one that stands for the best move.
    ///
    /// Two positions can share a key, so check that a hinted move is legal before you play it.
    #[inline]
    #[must_use]
    pub fn with_hint(self, hint: u32) -> Self {
        Self(self.0 & !HINT_MASK | u64::from(hint) << 16 & HINT_MASK)
    }

    /// The score found.
    #[inline]
    pub fn score(self) -> i32 {
        (self.0 as i64 >> 40) as i32
    }

    /// How the score relates to the true one.
    #[inline]
    pub fn bound(self) -> Bound {
        match self.0 & 3 {
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        }
    }

    /// The depth searched.
    #[inline]
    pub fn depth(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The number given to [`with_hint`](Self::with_hint).
    #[inline]
    pub fn hint(self) -> u32 {
        ((self.0 & HINT_MASK) >> 16) as u32
    }

    #[inline]
    pub(crate) fn age(self) -> u8 {
        ((self.0 & AGE_MASK) >> 2) as u8
    }

    #[inline]
    pub(crate) fn with_age(self, age: u8) -> Self {
        Self(self.0 & !AGE_MASK | u64::from(age) << 2)
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry")
            .field("score", &self.score())
            .field("bound", &self.bound())
            .field("depth", &self.depth())
            .field("hint", &self.hint())
            .finish()
    }
}

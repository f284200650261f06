//! The value of a position.

use std::fmt;

/// The value of a position to one seat: an estimate, or a forced win or loss and its distance.
///
/// Scores compare as a player would: a quick win is best, and a slow loss beats a quick one.
///
/// ```
/// use bestreply::Score;
///
/// assert!(Score::win_in(3) > Score::win_in(5) && Score::win_in(5) > Score::estimate(900));
/// assert_eq!(Score::loss_in(4).plies_to_end(), Some(4));
/// assert_eq!(format!("{}, {}", Score::estimate(35), Score::win_in(3)), "+35, win in 3");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i32);

pub(crate) const WIN: i32 = 2_000_000;
const FARTHEST_WIN: u32 = 100_000;

impl Score {
    /// An even position.
    pub const DRAW: Self = Self(0);

    /// Evaluations stay within this distance of zero. Engines clamp those that do not.
    pub const MAX_ESTIMATE: i32 = 1_000_000;

    /// An evaluation, clamped to ±[`MAX_ESTIMATE`](Self::MAX_ESTIMATE).
    #[inline]
    pub fn estimate(value: i32) -> Self {
        Self(value.clamp(-Self::MAX_ESTIMATE, Self::MAX_ESTIMATE))
    }

    /// A forced win, `plies` ahead.
    #[inline]
    pub fn win_in(plies: u32) -> Self {
        Self(WIN - plies.min(FARTHEST_WIN) as i32)
    }

    /// A forced loss, `plies` ahead.
    #[inline]
    pub fn loss_in(plies: u32) -> Self {
        Self(-Self::win_in(plies).0)
    }

    /// The score as a number: an estimate as it is, a win as 2,000,000 less its plies, and a loss
    /// as the negative of that.
    #[inline]
    pub fn value(self) -> i32 {
        self.0
    }

    /// Whether this is a forced win.
    #[inline]
    pub fn is_win(self) -> bool {
        self.0 > Self::MAX_ESTIMATE
    }

    /// Whether this is a forced loss.
    #[inline]
    pub fn is_loss(self) -> bool {
        self.0 < -Self::MAX_ESTIMATE
    }

    /// The plies to a forced win or loss.
    pub fn plies_to_end(self) -> Option<u32> {
        (self.is_win() || self.is_loss()).then(|| (WIN - self.0.abs()) as u32)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_end() {
            Some(plies) if self.is_win() => format!("win in {plies}"),
            Some(plies) => format!("loss in {plies}"),
            None => format!("{:+}", self.0),
        })
    }
}

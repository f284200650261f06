//! The settings of an engine.

use bestreply_alphabeta::OptionsError;
use bestreply_gametree::engine::MAX_RECORDED_PLIES;

/// The settings of [`Expectimax`](crate::Expectimax) and [`BestReplyDice`](crate::BestReplyDice).
///
/// The table and both kinds of pruning are on by default. They change only the speed: at a given
/// depth, scores equal those of plain expectimax.
///
/// ```
/// use bestreply::ExpectimaxOptions;
/// use bestreply::prelude::*;
/// use bestreply_ur::{Classic, Ur};
///
/// let game: Ur = "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4".parse()?;
/// let unpruned = ExpectimaxOptions::default().star1(false).table(false);
/// let plain = Expectimax::with_options(Classic, unpruned)?.search(&game, Limits::depth(3))?;
/// let pruned = Expectimax::new(Classic).search(&game, Limits::depth(3))?;
/// assert_eq!(pruned.score, plain.score);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ExpectimaxOptions {
    pub(crate) table: bool,
    pub(crate) star1: bool,
    pub(crate) star2: bool,
    pub(crate) threads: usize,
    pub(crate) hash_mib: usize,
    pub(crate) lines: usize,
    pub(crate) shuffle: bool,
    pub(crate) tree: usize,
}

impl Default for ExpectimaxOptions {
    fn default() -> Self {
        Self {
            table: true,
            star1: true,
            star2: true,
            threads: 1,
            hash_mib: 16,
            lines: 1,
            shuffle: false,
            tree: 0,
        }
    }
}

impl ExpectimaxOptions {
    /// Whether to use the transposition table.
    pub fn table(self, table: bool) -> Self {
        Self { table, ..self }
    }

    /// Whether to leave the remaining rolls unsearched once no result of theirs could matter.
    pub fn star1(self, star1: bool) -> Self {
        Self { star1, ..self }
    }

    /// Whether to bound the average first, by one move after each roll. It needs Star1.
    pub fn star2(self, star2: bool) -> Self {
        Self { star2, ..self }
    }

    /// The threads, from 1 to 256, which share the table. Default: 1.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The size of the table, from 1 to 65,536 MiB. Default: 16.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        Self { hash_mib, ..self }
    }

    /// How many of the best moves get a true score in the report. Default: 1.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Whether to choose at random among equally good moves, rather than the first listed.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Records the moves and rolls searched within this many plies of the root, up to 6, in the
    /// report's `tree`. It does not change the search. The default is 0, for no tree.
    pub fn tree(self, plies: usize) -> Self {
        Self { tree: plies, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, OptionsError> {
        OptionsError::check(self.threads, self.hash_mib, self.lines)?;
        if self.tree > MAX_RECORDED_PLIES {
            return Err(OptionsError::TreePlies(self.tree));
        }
        Ok(self)
    }
}

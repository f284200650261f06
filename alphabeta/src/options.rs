//! The settings of an engine.

use bestreply_gametree::engine::MAX_THREADS;
use bestreply_ttable::{SizeError, Table};
use thiserror::Error;

pub(crate) const MAX_TREE_PLIES: usize = bestreply_gametree::engine::MAX_RECORDED_PLIES;

/// A part of the search that can be switched off, for experiments.
///
/// Those marked *selective* trade exactness for depth. [`Options::exact`] switches them all off.
///
/// ```
/// use bestreply::Feature;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let options = Options::default().exact().feature(Feature::Table, false);
/// let mut engine = AlphaBeta::with_options(Classic, options)?;
/// let report = engine.search(&ConnectFour::default(), Limits::depth(4))?;
/// assert_eq!(report.statistics.table_hits, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// The transposition table.
    Table,
    /// Principal variation search: a null window for each move after the first.
    Pvs,
    /// A narrow first window around the score expected.
    Aspiration,
    /// Trying first the moves that refuted other lines at the same ply.
    Killers,
    /// Ordering quiet moves by how often they have refuted a line.
    History,
    /// The game's `legal_move`, `outlook` and `viable_moves`.
    Hints,
    /// The evaluator's `gain`, `best_gain` and `gain_limit`.
    Gains,
    /// Selective: following captures past the depth.
    Quiescence,
    /// Selective: searching late quiet moves less deeply at first.
    Reductions,
    /// Selective: the breadth and futility limits of the evaluator's `Tuning`.
    Pruning,
    /// Selective: trusting deeper table entries' estimates whatever line led to them, and scoring
    /// a line's first repetition as its last, unless that would give the game a winner.
    Grafting,
    /// Selective, with `Reductions`: a ply more for a side that is threatened, or has one move or
    /// far fewer than usual.
    Extensions,
    /// Selective, with `Pruning`: cutting off where a side stands well even after the game's
    /// `null_move`.
    NullMoves,
    /// Selective, with `Pruning`: leaving out quiet moves near the leaves, if the evaluator's
    /// `Tuning` has a futility margin.
    Futility,
    /// With `Grafting`: keeping a position's table entry if it is much deeper than a new one.
    DeepEntries,
    /// Selective, with `Pruning`, in Best-Reply Search: letting every opponent play likely moves,
    /// if the evaluator's `Tuning` asks for a forecast.
    Forecast,
}

impl Feature {
    /// Every feature.
    pub const ALL: &[Self] = &[
        Self::Table,
        Self::Pvs,
        Self::Aspiration,
        Self::Killers,
        Self::History,
        Self::Hints,
        Self::Gains,
        Self::Quiescence,
        Self::Reductions,
        Self::Pruning,
        Self::Grafting,
        Self::Extensions,
        Self::NullMoves,
        Self::Futility,
        Self::DeepEntries,
        Self::Forecast,
    ];

    /// Its key on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "table",
            Self::Pvs => "pvs",
            Self::Aspiration => "aspiration",
            Self::Killers => "killers",
            Self::History => "history",
            Self::Hints => "hints",
            Self::Gains => "gains",
            Self::Quiescence => "quiescence",
            Self::Reductions => "reductions",
            Self::Pruning => "pruning",
            Self::Grafting => "grafting",
            Self::Extensions => "extensions",
            Self::NullMoves => "null-moves",
            Self::Futility => "futility",
            Self::DeepEntries => "deep-entries",
            Self::Forecast => "forecast",
        }
    }

    /// Whether it can change the score at a given depth. The others change only the speed.
    pub fn is_selective(self) -> bool {
        Self::SELECTIVE.contains(&self)
            || matches!(self, Self::Extensions | Self::NullMoves | Self::Futility | Self::Forecast)
    }

    /// With these off a search is exact, since the other selective features depend on them.
    const SELECTIVE: [Self; 4] =
        [Self::Quiescence, Self::Reductions, Self::Pruning, Self::Grafting];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features(u32);

impl Features {
    #[inline(always)]
    pub(crate) fn has(self, feature: Feature) -> bool {
        self.0 >> feature as u32 & 1 != 0
    }

    pub(crate) fn with(self, feature: Feature, on: bool) -> Self {
        Self(self.0 & !(1 << feature as u32) | u32::from(on) << feature as u32)
    }

    pub(crate) fn is_exact(self) -> bool {
        !Feature::SELECTIVE.iter().any(|&feature| self.has(feature))
    }

    pub(crate) fn exact(self) -> Self {
        let selective = Feature::ALL.iter().filter(|feature| feature.is_selective());
        selective.fold(self, |features, &feature| features.with(feature, false))
    }
}

/// The settings of an engine. The default has every [`Feature`] on, one thread and 16 MiB.
///
/// ```
/// use bestreply::{Feature, Options};
///
/// let options = Options::default().threads(2).hash_mib(64).feature(Feature::Killers, false);
/// assert!(!options.has(Feature::Killers) && options.has(Feature::History));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) features: Features,
    pub(crate) threads: usize,
    pub(crate) hash_mib: usize,
    pub(crate) lines: usize,
    pub(crate) shuffle: bool,
    pub(crate) tree: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { features: Features(!0), threads: 1, hash_mib: 16, lines: 1, shuffle: false, tree: 0 }
    }
}

impl Options {
    /// Switches off the selective features, so that scores equal plain minimax at the same depth.
    pub fn exact(self) -> Self {
        Self { features: self.features.exact(), ..self }
    }

    /// Switches one feature on or off.
    pub fn feature(self, feature: Feature, on: bool) -> Self {
        Self { features: self.features.with(feature, on), ..self }
    }

    /// The number of threads, from 1 to 256. With more than one, runs no longer repeat exactly.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The size of the transposition table, from 1 to 65,536 MiB.
    pub fn hash_mib(self, hash_mib: usize) -> Self {
        Self { hash_mib, ..self }
    }

    /// How many of the best moves get a true score and a line in the report.
    /// `usize::MAX` scores every move.
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Whether to choose at random among equally good moves, rather than the first found.
    pub fn shuffle(self, shuffle: bool) -> Self {
        Self { shuffle, ..self }
    }

    /// Records the moves searched within this many plies of the root, up to 6, in the report's
    /// `tree`. It does not change the search. The default is 0, for no tree.
    pub fn tree(self, plies: usize) -> Self {
        Self { tree: plies, ..self }
    }

    /// Whether `feature` is on.
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }
}

/// A setting that cannot be used.
///
/// ```
/// use bestreply::{AlphaBeta, Options, OptionsError};
/// use bestreply_connect_four::Classic;
///
/// let engine = AlphaBeta::with_options(Classic, Options::default().threads(0));
/// assert_eq!(engine.unwrap_err(), OptionsError::Threads(0));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionsError {
    /// Too few or too many threads.
    #[error("{0} threads is out of range; use 1 to {MAX_THREADS}")]
    Threads(usize),
    /// No lines at all were asked for.
    #[error("the number of lines must be at least 1")]
    NoLines,
    /// The table could not be made.
    #[error(transparent)]
    Hash(#[from] SizeError),
    /// Too much of the tree was asked for.
    #[error("a tree of {0} plies is too large to record; use at most {MAX_TREE_PLIES}")]
    TreePlies(usize),
}

impl OptionsError {
    /// Checks the settings that every engine with a table has, and allocates nothing.
    #[doc(hidden)]
    pub fn check(threads: usize, hash_mib: usize, lines: usize) -> Result<(), Self> {
        if !(1..=MAX_THREADS).contains(&threads) {
            Err(Self::Threads(threads))
        } else if !(1..=Table::MAX_MIB).contains(&hash_mib) {
            Err(SizeError::OutOfRange(hash_mib).into())
        } else if lines == 0 {
            Err(Self::NoLines)
        } else {
            Ok(())
        }
    }
}

//! The double-dummy solver.

mod bounds;
mod deadline;
mod estimate;
#[cfg(feature = "fitting")]
pub mod fitting;
mod node;
mod ordering;
mod patterns;
mod pool;
mod root;
mod search;
mod sure_losers;
mod sure_tricks;
mod until;

use std::fmt;

pub use bounds::{Bounds, TableBounds};
pub use deadline::Deadline;
pub use pool::SolverPool;

use crate::{BridgeError, Card, Deal, Hand, Play, TrickTable};
use patterns::PatternTable;
use search::Search;

const DEFAULT_MIB: usize = 96;
const MAX_MIB: usize = 16_384;
/// Patterns from other deals help a little until they outgrow the processor's cache.
const KEPT_BETWEEN_DEALS: usize = 4 << 20;

/// A way in which the solver saves work. Switching one off changes no answer.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Deal, Play, Rule, Seat, Solver, Strain};
///
/// let play = Play::new(Deal::random(6, &mut Rng::new(1)), Strain::Spades, Seat::West);
/// let (mut usual, mut without) = (Solver::new(), Solver::new());
/// without.set_rule(Rule::SureTricks, false);
/// assert_eq!(usual.tricks(&play), without.tricks(&play));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Rule {
    /// Remembering results by suit lengths and the ranks that mattered.
    Patterns,
    /// Stopping where a side has enough tricks off the top, or cannot help losing too many.
    SureTricks,
    /// Trying one card of each sequence.
    Sequences,
    /// Skipping a suit's small cards once one has failed and its rank did not matter.
    SmallCards,
}

/// An exact double-dummy solver: it finds the result of best play with all four hands in sight.
/// It is a plain value, so make one for each thread.
///
/// Tricks are always those that the side to play takes from here on, the current trick included.
/// Reuse a solver, since what it learns is true in any deal. Its answers never depend on that.
///
/// ```
/// use bestreply_bridge_dds::{Play, Seat, Solver, Strain};
///
/// let deal = "N:AQ... 43... 52... K6...".parse()?;
/// let mut solver = Solver::new();
/// // From South, the queen can be finessed. From North, it cannot.
/// assert_eq!(solver.tricks(&Play::new(deal, Strain::NoTrump, Seat::South)), 2);
/// assert!(!solver.can_take(&Play::new(deal, Strain::NoTrump, Seat::North), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    search: Search,
    lookahead: Option<u8>,
    /// The deal last asked about.
    deal: Option<Deal>,
    /// North and South's total in the last answer about it, which is the next first guess.
    last_tricks_ns: Option<u8>,
    /// The cells of its table so far, with the leaders' tricks. A symmetric deal repeats them.
    cells: Vec<(root::Canonical, Bounds)>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that uses at most 96 MiB, and only as much as it needs.
    ///
    /// # Panics
    /// If that much cannot be reserved.
    pub fn new() -> Self {
        Self::with_memory(DEFAULT_MIB).expect("96 MiB should be free")
    }

    /// A solver whose table stays within `mib` mebibytes, by forgetting what it has not used lately.
    ///
    /// # Errors
    /// Unless `mib` is from 1 to 16,384, and can be reserved.
    pub fn with_memory(mib: usize) -> Result<Self, BridgeError> {
        let patterns = (1..=MAX_MIB).contains(&mib).then(|| PatternTable::new(mib)).flatten();
        let refusal = || {
            BridgeError::invalid(format!(
                "a solver cannot have {mib} MiB; use 1 to {MAX_MIB}, if that is free"
            ))
        };
        Ok(Self {
            search: Search::new(patterns.ok_or_else(refusal)?),
            lookahead: None,
            deal: None,
            last_tricks_ns: None,
            cells: Vec::new(),
        })
    }

    /// Makes searches stop after so many tricks, the current one included, and estimate the rest.
    /// `None`, the default, is exact.
    pub fn set_lookahead(&mut self, tricks: Option<u8>) {
        if std::mem::replace(&mut self.lookahead, tricks) != tricks {
            self.cells.clear();
        }
    }

    /// Switches a rule on or off, for experiments.
    pub fn set_rule(&mut self, rule: Rule, on: bool) {
        self.search.disabled =
            self.search.disabled & !(1 << rule as u32) | u32::from(!on) << rule as u32;
        self.search.patterns.clear();
    }

    /// The tricks that its searches have played out since it was made.
    pub fn nodes(&self) -> u64 {
        self.search.counter.nodes
    }

    /// Whether the side to play can take `tricks`. This is quicker than asking how many.
    pub fn can_take(&mut self, play: &Play, tricks: u8) -> bool {
        finished(self.can_take_until(play, tricks, &Deadline::default()))
    }

    /// The legal cards after which the side to play can still take `tricks`.
    pub fn cards_that_take(&mut self, play: &Play, tricks: u8) -> Hand {
        finished(self.cards_that_take_until(play, tricks, &Deadline::default()))
    }

    /// The tricks that the side to play takes.
    pub fn tricks(&mut self, play: &Play) -> u8 {
        finished(self.tricks_until(play, &Deadline::default()).exact())
    }

    /// Each legal card, from spades down, with the tricks that the side to play then takes.
    pub fn scores(&mut self, play: &Play) -> Vec<(Card, u8)> {
        let scores = self.scores_until(play, &Deadline::default());
        scores.into_iter().map(|(card, tricks)| (card, finished(tricks.exact()))).collect()
    }

    /// The tricks of every declarer in every strain.
    pub fn table(&mut self, deal: &Deal) -> TrickTable {
        finished(self.table_until(deal, &Deadline::default()).exact())
    }

    /// For each card played so far, the tricks that it cost the side that played it.
    pub fn costs(&mut self, play: &Play) -> Vec<u8> {
        let costs = self.costs_until(play, &Deadline::default());
        costs.into_iter().map(|cost| finished(cost.exact())).collect()
    }
}

fn finished<T>(answer: Option<T>) -> T {
    answer.expect("a solve with no deadline finishes")
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("lookahead", &self.lookahead).finish_non_exhaustive()
    }
}

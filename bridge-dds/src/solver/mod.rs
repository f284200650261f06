//! The double-dummy solver: its questions, put to the search as yes-or-no tests.

mod estimate;
#[cfg(feature = "fitting")]
pub mod fitting;
mod node;
mod ordering;
mod patterns;
mod pool;
mod root;
mod search;
mod sure;

use std::fmt;

pub use pool::SolverPool;

use crate::{BridgeError, Card, Deal, Hand, Play, Seat, Strain, TrickTable};
use patterns::Patterns;
use root::Root;
use search::Search;

const DEFAULT_MIB: usize = 96;
const MAX_MIB: usize = 16_384;
/// Patterns from other deals help a little until they outgrow the processor's cache.
const KEPT_BETWEEN_DEALS: usize = 4 << 20;

/// A way in which the solver saves work. Switching one off changes no answer.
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
    /// Stopping where a side has enough tricks off the top.
    SureTricks,
    /// Trying one card of each sequence.
    Sequences,
    /// Skipping a suit's small cards once one has failed and its rank did not matter.
    SmallCards,
}

/// An exact solver for open-card play. It is a plain value: make one for each thread.
///
/// Tricks are always those that the side to play takes from here on, the current trick included.
/// Reuse a solver, since what it learns is true in any deal. Its answers never depend on that.
pub struct Solver {
    search: Search,
    lookahead: Option<u8>,
    /// The deal last asked about.
    deal: Option<Deal>,
    /// North and South's total in the last answer about it, which is the next first guess.
    last_tricks_ns: Option<i32>,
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

    /// A solver whose table stays within `mib` mebibytes, by forgetting the smaller endings.
    ///
    /// # Errors
    /// Unless `mib` is from 1 to 16,384, and can be reserved.
    pub fn with_memory(mib: usize) -> Result<Self, BridgeError> {
        let patterns = (1..=MAX_MIB).contains(&mib).then(|| Patterns::new(mib)).flatten();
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
        })
    }

    /// Makes searches stop after so many tricks, the current one included, and estimate the rest.
    /// `None`, the default, is exact.
    pub fn set_lookahead(&mut self, tricks: Option<u8>) {
        self.lookahead = tricks;
    }

    /// Switches a rule on or off, for experiments.
    pub fn set_rule(&mut self, rule: Rule, on: bool) {
        self.search.disabled =
            self.search.disabled & !(1 << rule as u32) | u32::from(!on) << rule as u32;
        self.search.patterns.clear();
    }

    /// The tricks that its searches have played out since it was made.
    pub fn nodes(&self) -> u64 {
        self.search.tricks_played
    }

    /// Whether the side to play can take `tricks`. This is quicker than asking how many.
    pub fn can_take(&mut self, play: &Play, tricks: u8) -> bool {
        self.root(play).takes(&mut self.search, tricks.into())
    }

    /// The legal cards after which the side to play can still take `tricks`.
    pub fn cards_that_take(&mut self, play: &Play, tricks: u8) -> Hand {
        self.root(play).cards_that_take(&mut self.search, play.legal(), tricks.into())
    }

    /// The tricks that the side to play takes.
    pub fn tricks(&mut self, play: &Play) -> u8 {
        let root = self.root(play);
        self.tricks_at(&root, play)
    }

    fn tricks_at(&mut self, root: &Root, play: &Play) -> u8 {
        let (left, is_ns) = (i32::from(play.tricks_left()), play.to_play().is_with(Seat::North));
        let won_ns = i32::from(play.tricks_won(Seat::North));
        let for_side = |ns: i32| if is_ns { ns } else { left - ns };
        let guess = self
            .last_tricks_ns
            .map_or_else(|| root.guess(&self.search), |total| for_side(total - won_ns));
        let mut tricks = guess.clamp(0, left);
        if root.takes(&mut self.search, tricks) {
            while root.takes(&mut self.search, tricks + 1) {
                tricks += 1;
            }
        } else {
            tricks -= 1;
            while !root.takes(&mut self.search, tricks) {
                tricks -= 1;
            }
        }
        self.last_tricks_ns = Some(won_ns + for_side(tricks));
        tricks as u8
    }

    /// Each legal card, from spades down, with the tricks that the side to play then takes.
    pub fn scores(&mut self, play: &Play) -> Vec<(Card, u8)> {
        let root = self.root(play);
        let mut tricks = self.tricks_at(&root, play);
        let (mut scores, mut unscored) =
            (play.legal().cards().map(|card| (card, 0)).collect::<Vec<_>>(), play.legal());
        while !unscored.is_empty() && tricks > 0 {
            let taking = root.cards_that_take(&mut self.search, unscored, tricks.into());
            scores
                .iter_mut()
                .filter(|score| taking.contains(score.0))
                .for_each(|score| score.1 = tricks);
            (unscored, tricks) = (unscored - taking, tricks - 1);
        }
        scores
    }

    /// The tricks of every declarer in every strain.
    pub fn table(&mut self, deal: &Deal) -> TrickTable {
        let mut table = [[0; 4]; 5];
        for strain in Strain::ALL {
            table[strain as usize] = self.row(deal, strain);
        }
        TrickTable(table)
    }

    pub(crate) fn row(&mut self, deal: &Deal, strain: Strain) -> [u8; 4] {
        let mut row = [0; 4];
        self.search.patterns.clear();
        self.last_tricks_ns = None;
        for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
            row[declarer as usize] =
                deal.size() as u8 - self.tricks(&Play::new(*deal, strain, declarer.after(1)));
        }
        row
    }

    /// For each card played so far, the tricks that it cost the side that played it.
    pub fn costs(&mut self, play: &Play) -> Vec<u8> {
        let mut replay = Play::new(play.deal(), play.strain(), play.first_leader());
        let mut before = self.total_ns(&replay);
        let cost = |&card: &Card| {
            replay.play_legal(card);
            let after = self.total_ns(&replay);
            std::mem::replace(&mut before, after).abs_diff(after)
        };
        play.played().iter().map(cost).collect()
    }

    /// The tricks that North and South end with.
    pub(crate) fn total_ns(&mut self, play: &Play) -> u8 {
        let tricks = self.tricks(play);
        let to_come =
            if play.to_play().is_with(Seat::North) { tricks } else { play.tricks_left() - tricks };
        play.tricks_won(Seat::North) + to_come
    }

    fn root(&mut self, play: &Play) -> Root {
        let deal = Some(play.deal());
        if deal != self.deal {
            (self.deal, self.last_tricks_ns) = (deal, None);
            if self.search.patterns.bytes_used() > KEPT_BETWEEN_DEALS {
                self.search.patterns.clear();
            }
        }
        let horizon =
            self.lookahead.map_or(0, |tricks| play.tricks_left().saturating_sub(tricks.max(1)));
        // The last trick is played out, since that is as quick as a guess.
        self.search.horizon = if horizon == 1 { 0 } else { horizon.into() };
        if self.search.horizon > 0 {
            // An estimate can depend on what is remembered, and an answer must not.
            self.search.forget();
            self.last_tricks_ns = None;
        }
        self.search.trumps = play.strain().trumps().map_or(0, |suit| 0xffff << (16 * suit as u32));
        Root::new(play)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("lookahead", &self.lookahead).finish_non_exhaustive()
    }
}

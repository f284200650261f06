//! How long a search may go on.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The budget of one search, which ends at the first limit that it meets.
///
/// The default sets none and leaves it to the agent: a level uses its own depth, and an engine
/// thinks for a second. However small the budget, a search returns a legal move.
///
/// Depth is in *plies*: a ply is one move by one seat. A *node* is one position visited.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let limits = Limits::millis(60_000).with_depth(4);
/// let report = AlphaBeta::new(Classic).search(&ConnectFour::default(), limits)?;
/// assert_eq!(report.depth, 4); // The depth came first.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Limits {
    /// The most plies, or layers, to look ahead. Engines go no deeper than 120.
    pub depth: Option<u32>,
    /// The most positions to visit. Monte-Carlo search counts playouts.
    pub nodes: Option<u64>,
    /// The most time to take.
    pub time: Option<Duration>,
    /// Ends the search from another thread. Serde leaves it out.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub stop: Option<StopHandle>,
}

impl Limits {
    /// A limit on depth alone.
    pub fn depth(plies: u32) -> Self {
        Self::default().with_depth(plies)
    }

    /// A limit on positions alone.
    pub fn nodes(nodes: u64) -> Self {
        Self::default().with_nodes(nodes)
    }

    /// A limit on time alone.
    pub fn time(time: Duration) -> Self {
        Self::default().with_time(time)
    }

    /// A limit on time alone, in milliseconds.
    pub fn millis(millis: u64) -> Self {
        Self::time(Duration::from_millis(millis))
    }

    /// No limit: the search goes on until it is stopped or has seen everything.
    pub fn infinite() -> Self {
        Self::nodes(u64::MAX)
    }

    /// Adds a limit on depth.
    #[must_use]
    pub fn with_depth(self, plies: u32) -> Self {
        Self { depth: Some(plies), ..self }
    }

    /// Adds a limit on positions.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }

    /// Adds a limit on time.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Lets `stop` end the search.
    #[must_use]
    pub fn with_stop(self, stop: &StopHandle) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// Adds the limits of `other`, keeping the tighter of each. Its stop handle, if any, is used.
    #[must_use]
    pub fn and(self, other: &Self) -> Self {
        fn tighter<T: Ord>(a: Option<T>, b: Option<T>) -> Option<T> {
            a.into_iter().chain(b).min()
        }
        Self {
            depth: tighter(self.depth, other.depth),
            nodes: tighter(self.nodes, other.nodes),
            time: tighter(self.time, other.time),
            stop: other.stop.clone().or(self.stop),
        }
    }

    /// Whether a depth, a node count or a time is set.
    pub fn is_set(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some() || self.time.is_some()
    }
}

/// Ends a search from another thread. Clones share one flag, which stays raised.
///
/// ```
/// use bestreply::StopHandle;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let stop = StopHandle::new();
/// let limits = Limits::infinite().with_stop(&stop);
/// std::thread::spawn(move || stop.stop());
/// let record = Record::new(ConnectFour::default());
/// let report = AlphaBeta::new(Classic).search(&record, limits)?;
/// assert!(record.legal_moves().contains(&report.best_move));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<AtomicBool>);

impl StopHandle {
    /// A handle that has not been stopped.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the search return its best move so far.
    pub fn stop(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`stop`](Self::stop) has been called.
    pub fn is_stopped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

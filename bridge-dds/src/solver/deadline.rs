//! Ending a solve early.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bestreply_gametree::engine::Instant;
use bestreply_gametree::{Limits, StopHandle};

/// The nodes between two looks at the clock, which take well under a millisecond.
const NODES_PER_POLL: u64 = 1024;

/// When solves give up: at a time, after some [nodes](crate::Solver::nodes), or when stopped.
///
/// One deadline can serve any number of solves, on any threads. They share its time and its
/// nodes, and so do its clones. The default never passes.
///
/// ```
/// use bestreply_bridge_dds::{Deadline, Play, Seat, Solver, Strain};
/// use bestreply_gametree::Limits;
///
/// let deal = "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962".parse()?;
/// let play = Play::new(deal, Strain::NoTrump, Seat::West);
/// let bounds = Solver::new().tricks_until(&play, &Deadline::start(&Limits::millis(20)));
/// assert!(bounds.contains(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Deadline(Option<Arc<Budget>>);

#[derive(Debug)]
struct Budget {
    end: Option<Instant>,
    stop: Option<StopHandle>,
    max_nodes: u64,
    nodes: AtomicU64,
}

impl Deadline {
    /// Starts the clock. Of `limits`, the time, the nodes and the stop handle apply.
    pub fn start(limits: &Limits) -> Self {
        Self(Some(Arc::new(Budget {
            end: limits.time.and_then(|time| Instant::now().checked_add(time)),
            stop: limits.stop.clone(),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
        })))
    }

    /// Whether solves must give up. Once true, it stays so.
    pub fn has_passed(&self) -> bool {
        self.nodes_until_poll() == 0
    }

    /// The nodes that a search may visit before it asks again, which are none once it has passed.
    pub(super) fn nodes_until_poll(&self) -> u64 {
        let Some(budget) = &self.0 else { return u64::MAX };
        if budget.stop.as_ref().is_some_and(StopHandle::is_stopped)
            || budget.end.is_some_and(|end| Instant::now() >= end)
        {
            return 0;
        }
        budget.max_nodes.saturating_sub(budget.nodes.load(Relaxed)).min(NODES_PER_POLL)
    }

    fn spend(&self, nodes: u64) {
        if let Some(budget) = &self.0 {
            budget.nodes.fetch_add(nodes, Relaxed);
        }
    }
}

/// One search's count of nodes, which consults its deadline now and then.
#[derive(Default)]
pub(super) struct NodeCounter {
    pub(super) nodes: u64,
    deadline: Deadline,
    reported: u64,
    poll_at: u64,
    halted: bool,
}

impl NodeCounter {
    pub(super) fn start(&mut self, deadline: &Deadline) {
        self.deadline = deadline.clone();
        self.poll();
    }

    /// Whether the search must give up, for the price of one comparison.
    #[inline(always)]
    pub(super) fn must_halt(&mut self) -> bool {
        self.nodes >= self.poll_at && self.poll()
    }

    /// Whether the search has given up, so that its answers mean nothing.
    #[inline(always)]
    pub(super) fn is_halted(&self) -> bool {
        self.halted
    }

    /// Charges the deadline with the nodes that it has not yet heard of.
    pub(super) fn report(&mut self) {
        self.deadline.spend(self.nodes - self.reported);
        self.reported = self.nodes;
    }

    #[cold]
    fn poll(&mut self) -> bool {
        self.report();
        let allowed = self.deadline.nodes_until_poll();
        (self.poll_at, self.halted) = (self.nodes.saturating_add(allowed), allowed == 0);
        self.halted
    }
}

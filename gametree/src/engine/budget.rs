//! Enforcing the limits of a search.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::Instant;
use crate::{Limits, Statistics, StopHandle};

const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// How often a thread aims to look at the clock, whatever a node costs.
const POLL_PERIOD: Duration = Duration::from_micros(100);
const MAX_NODES_PER_POLL: u64 = 2048;
/// A browser's clock may tick only once a millisecond, too seldom to show what a node costs.
const MAX_NODES_PER_POLL_IN_A_SLICE: u64 = 32;

/// The limits of one search, shared by its threads.
#[derive(Debug)]
pub struct Budget {
    start: Instant,
    /// The time that earlier slices of the search took.
    earlier: Duration,
    time: Option<Duration>,
    max_nodes: u64,
    stop: Option<StopHandle>,
    nodes: AtomicU64,
    halted: AtomicBool,
}

impl Budget {
    pub fn start(limits: &Limits) -> Self {
        Self::resume(limits, 0, Duration::ZERO)
    }

    /// The budget of a search that has already used some nodes and time.
    pub fn resume(limits: &Limits, nodes: u64, elapsed: Duration) -> Self {
        Self {
            start: Instant::now(),
            earlier: elapsed,
            time: if limits.is_set() { limits.time } else { Some(DEFAULT_TIME) },
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            stop: limits.stop.clone(),
            nodes: AtomicU64::new(nodes),
            halted: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.earlier + self.start.elapsed()
    }

    /// The time allowed, which has a default where no limit is set.
    pub fn time(&self) -> Option<Duration> {
        self.time
    }

    /// Whether the search is on a clock, so that thinking about a forced move wastes time.
    pub fn is_timed(&self) -> bool {
        self.time.is_some()
    }

    /// The nodes that threads have reported: all of them, once their meters are dropped.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn halt(&self) {
        self.halted.store(true, Relaxed);
    }

    pub fn is_spent(&self) -> bool {
        self.is_spent_after(self.elapsed())
    }

    fn is_spent_after(&self, elapsed: Duration) -> bool {
        self.halted.load(Relaxed)
            || self.nodes() >= self.max_nodes
            || self.time.is_some_and(|time| elapsed >= time)
            || self.stop.as_ref().is_some_and(StopHandle::is_stopped)
    }
}

/// One thread's count of nodes, which consults the shared budget now and then.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    reported: u64,
    unreported: u64,
    poll_at: u64,
    nodes_per_poll: u64,
    max_nodes_per_poll: u64,
    last_poll: Duration,
    stopped: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let last_poll = Duration::ZERO;
        Self {
            budget,
            reported: 0,
            unreported: 0,
            poll_at: 0,
            nodes_per_poll: 1,
            max_nodes_per_poll: MAX_NODES_PER_POLL,
            last_poll,
            stopped: false,
        }
    }

    /// A meter that keeps closely to the clock, and admits one node however short the slice.
    pub fn for_slice(budget: &'a Budget) -> Self {
        let mut meter = Self::new(budget);
        (meter.poll_at, meter.max_nodes_per_poll) = (1, MAX_NODES_PER_POLL_IN_A_SLICE);
        meter
    }

    /// Counts a node, unless the budget is spent: then it answers false, now and for good.
    #[inline(always)]
    pub fn admit(&mut self) -> bool {
        if self.unreported >= self.poll_at && self.poll() {
            return false;
        }
        self.unreported += 1;
        true
    }

    #[inline(always)]
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// The nodes of this thread, and those that the others have reported.
    pub fn nodes(&self) -> u64 {
        self.budget.nodes() + self.unreported
    }

    /// The nodes of this thread alone.
    #[inline(always)]
    pub fn own_nodes(&self) -> u64 {
        self.reported + self.unreported
    }

    pub fn elapsed(&self) -> Duration {
        self.budget.elapsed()
    }

    /// For a tree that grows a node at a time: counts an iteration if no line was this long before.
    #[inline]
    pub fn note_line(&self, plies: usize, statistics: &mut Statistics) {
        if plies as u32 > statistics.iterations.last().map_or(0, |deepest| deepest.depth) {
            statistics.add_iteration(plies as u32, self.nodes(), self.elapsed());
        }
    }

    /// Stops this thread, as if the budget were spent.
    pub fn stop(&mut self) {
        (self.stopped, self.poll_at) = (true, 0);
    }

    #[cold]
    fn poll(&mut self) -> bool {
        if self.stopped {
            return true;
        }
        self.reported += self.unreported;
        self.budget.nodes.fetch_add(std::mem::take(&mut self.unreported), Relaxed);
        let now = self.budget.elapsed();
        self.nodes_per_poll = if now.saturating_sub(self.last_poll) < POLL_PERIOD {
            (self.nodes_per_poll * 2).min(self.max_nodes_per_poll)
        } else {
            self.nodes_per_poll.div_ceil(2)
        };
        self.last_poll = now;
        self.stopped = self.budget.is_spent_after(now);
        let nodes_left = self.budget.max_nodes.saturating_sub(self.budget.nodes());
        self.poll_at = if self.stopped { 0 } else { self.nodes_per_poll.min(nodes_left) };
        self.stopped
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.budget.nodes.fetch_add(self.unreported, Relaxed);
    }
}

//! Searching a slice at a time, with no thread.

use std::fmt;
use std::time::Duration;

use crate::engine::{Begun, Budget, Instant, Resumable};
use crate::{Game, Limits, Report, Root, SearchError};

/// An agent `A` that thinks a little in each frame, on the caller's thread, in a browser too.
///
/// The searches with dice, their levels and the Monte-Carlo searches each make one with their
/// `sliced` method, which has an example. The slices together do exactly the work of one search on
/// one thread, and find the same move. Keep it for a whole game. Drop it, or
/// [`start`](Self::start) again, to cancel a search.
///
/// ```
/// use bestreply::{Limits, Mcts};
/// use bestreply_connect_four::ConnectFour;
///
/// let mut computer = Mcts::new(1).sliced();
/// computer.start(&ConnectFour::default(), Limits::nodes(300))?;
/// assert!(computer.step_nodes(100)?.is_none()); // One frame's work. There is more to do.
/// let report = computer.stop().expect("a search is under way");
/// assert_eq!(report.nodes, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct SlicedAgent<G: Game, A: Resumable<G>> {
    agent: A,
    /// Its limits are those of all the slices together.
    begun: Option<Begun<G::Move, A::Search>>,
    nodes: u64,
    elapsed: Duration,
}

impl<G: Game, A: Resumable<G>> SlicedAgent<G, A> {
    #[doc(hidden)]
    pub fn new(agent: A) -> Self {
        Self { agent, begun: None, nodes: 0, elapsed: Duration::ZERO }
    }

    /// Readies a search of a position or a [`Record`](crate::Record), in place of any that is
    /// under way. A limit on time counts only the time spent here and in slices.
    ///
    /// # Errors
    /// If the game is over, or dice are due.
    pub fn start<'a>(
        &mut self,
        root: impl Into<Root<'a, G>>,
        limits: Limits,
    ) -> Result<(), SearchError>
    where
        G: 'a,
    {
        let start = Instant::now();
        self.begun = None;
        let mut begun = self.agent.begin(root.into(), &limits)?;
        if let Begun::Searching(_, limits) = &mut begun {
            // A slice adds a limit of its own, which must not take the place of the default.
            limits.time = Budget::start(limits).time();
        }
        (self.begun, self.nodes, self.elapsed) = (Some(begun), 0, start.elapsed());
        Ok(())
    }

    /// Searches for about `time`, and for one node at least.
    ///
    /// Returns the report if that ends the search, and `None` if it goes on or none was started.
    ///
    /// # Errors
    /// If the search meets a fault in the game, such as a payoff beyond its scale. That ends it.
    pub fn step(&mut self, time: Duration) -> Result<Option<Report<G::Move>>, SearchError> {
        self.advance(Limits::time(self.elapsed.saturating_add(time)))
    }

    /// As [`step`](Self::step), for a number of nodes. Such slices are the same on any machine.
    ///
    /// # Errors
    /// As for `step`.
    pub fn step_nodes(&mut self, nodes: u64) -> Result<Option<Report<G::Move>>, SearchError> {
        self.advance(Limits::nodes(self.nodes.saturating_add(nodes)))
    }

    fn advance(&mut self, slice_end: Limits) -> Result<Option<Report<G::Move>>, SearchError> {
        if let Some(Begun::Searching(search, limits)) = &mut self.begun
            && !Budget::resume(limits, self.nodes, self.elapsed).is_spent()
        {
            let slice = Budget::resume(&slice_end.and(limits), self.nodes, self.elapsed);
            let advanced = self.agent.advance(search, &slice);
            (self.nodes, self.elapsed) = (slice.nodes(), slice.elapsed());
            let has_budget = !Budget::resume(limits, self.nodes, self.elapsed).is_spent();
            if advanced.inspect_err(|_| self.begun = None)? && has_budget {
                return Ok(None);
            }
        }
        Ok(self.stop())
    }

    /// Whether a search has been started, and has not yet returned its report.
    pub fn is_searching(&self) -> bool {
        self.begun.is_some()
    }

    /// The best move so far, or `None` if no search is under way. A level may end on another.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        Some(self.with_work_done(match self.begun.as_ref()? {
            Begun::Decided(mv) => Report::unsearched(*mv),
            Begun::Searching(search, _) => self.agent.interim(search),
        }))
    }

    /// Ends the search now and returns its report, or `None` if no search is under way.
    pub fn stop(&mut self) -> Option<Report<G::Move>> {
        let report = match self.begun.take()? {
            Begun::Decided(mv) => Report::unsearched(mv),
            Begun::Searching(search, _) => self.agent.conclude(search),
        };
        Some(self.with_work_done(report))
    }

    /// Cancels any search, and prepares for a new game as [`Agent::reset`](crate::Agent::reset)
    /// does.
    pub fn reset(&mut self, seed: u64) {
        self.begun = None;
        self.agent.reset(seed);
    }

    /// The agent itself, for instance to save it.
    pub fn agent(&self) -> &A {
        &self.agent
    }

    fn with_work_done(&self, report: Report<G::Move>) -> Report<G::Move> {
        Report { nodes: self.nodes, elapsed: self.elapsed, ..report }
    }
}

impl<G: Game, A: Resumable<G>> fmt::Debug for SlicedAgent<G, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SlicedAgent")
            .field("searching", &self.is_searching())
            .finish_non_exhaustive()
    }
}

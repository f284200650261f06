//! Searching while a game loop goes on.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;

use crate::engine::search_thread;
use crate::{Agent, Game, Limits, Report, Root, SearchError, StopHandle};

type Finished<A, M> = (A, Result<Report<M>, SearchError>);

/// A search on its own thread, which a game loop can poll and stop. Dropping it stops the search.
///
/// The agent moves to that thread, and comes back with the result, its tables still warm.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let game = ConnectFour::default();
/// let thinking = Background::start(AlphaBeta::new(Classic), &game, Limits::depth(6));
/// while !thinking.is_finished() {
///     std::thread::yield_now(); // Draw a frame.
/// }
/// let (engine, report) = thinking.wait(); // Keep the engine for the next move.
/// assert_eq!(report?.depth, 6);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Debug)]
pub struct Background<G: Game, A> {
    thread: JoinHandle<Finished<A, G::Move>>,
    latest: Arc<Mutex<Option<Report<G::Move>>>>,
    stop: StopOnDrop,
}

#[derive(Debug)]
struct StopOnDrop(Option<StopHandle>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.iter().for_each(StopHandle::stop);
    }
}

impl<G: Game + 'static, A: Agent<G> + 'static> Background<G, A> {
    /// Starts `agent` on a position or a [`Record`](crate::Record), and returns at once.
    ///
    /// # Panics
    /// If the system cannot start a thread, as in a browser.
    pub fn start<'a>(mut agent: A, root: impl Into<Root<'a, G>>, mut limits: Limits) -> Self {
        let record = root.into().to_record();
        let stop = StopOnDrop(Some(limits.stop.get_or_insert_default().clone()));
        let latest = Arc::new(Mutex::new(None));
        let shared = Arc::clone(&latest);
        let search = move || {
            let result = agent.search_with_progress((&record).into(), &limits, &mut |report| {
                *shared.lock().unwrap_or_else(PoisonError::into_inner) = Some(report.clone());
            });
            (agent, result)
        };
        let thread = search_thread().spawn(search).expect("the system should start a thread");
        Self { thread, latest, stop }
    }

    /// The report of the last iteration that has finished, if any has.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Whether the search is over, so that [`wait`](Self::wait) will not block.
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Ends the search now, and returns the agent and its best move so far.
    pub fn stop(self) -> (A, Result<Report<G::Move>, SearchError>) {
        self.stop.0.iter().for_each(StopHandle::stop);
        self.wait()
    }

    /// Waits for the search to reach its limits, and returns the agent and its result.
    ///
    /// If the game's code panicked during the search, the panic goes on from here.
    pub fn wait(mut self) -> (A, Result<Report<G::Move>, SearchError>) {
        // A handle that came with the limits may be in use for other searches.
        self.stop.0 = None;
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

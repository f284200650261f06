//! Searching a slice at a time, with no thread.

use std::fmt;
use std::time::Duration;

use bestreply_gametree::engine::{Budget, Meter};
use bestreply_gametree::{Agent, Evaluator, Game, Limits, Report, Root, SearchError};

use crate::deepening::Deepening;
use crate::engine::Work;
use crate::kernel::{self, Mode, Worker};
use crate::task::{Ability, Task};
use crate::tree::Pausing;
use crate::{Engine, Tree, TwoSides};

/// An engine or a level that thinks a little in each frame, on the caller's thread, in a browser
/// too. [`Engine::sliced`] and [`Opponent::sliced`](crate::Opponent::sliced) make one.
///
/// It pauses in the middle of its tree, so the slices together visit exactly the nodes of one
/// search on one thread, and find the same move. Keep it for a whole game. Drop it, or
/// [`start`](Self::start) again, to cancel a search.
///
/// ```
/// use std::time::Duration;
/// use bestreply::Sliced;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut computer: Sliced<ConnectFour, Classic> =
///     AlphaBeta::new(Classic).level(Level::Hard, 7).sliced();
/// computer.start(&ConnectFour::default(), Limits::default())?;
/// let report = loop {
///     if let Some(report) = computer.step(Duration::from_millis(2)) {
///         break report;
///     }
///     // Draw a frame.
/// };
/// assert_eq!(report.depth, 6);
/// # Ok::<(), bestreply::SearchError>(())
/// ```
pub struct Sliced<G: Game, E, T = TwoSides> {
    pub(crate) engine: Engine<G, E, T>,
    pub(crate) ability: Option<Ability>,
    state: State<G>,
}

enum State<G: Game> {
    Idle,
    /// A level has chosen without a search.
    Decided(G::Move),
    Searching(Box<Search<G>>),
}

struct Search<G: Game> {
    task: Task<G>,
    deepening: Deepening<G>,
    worker: kernel::State<G::Move>,
    nodes: u64,
    elapsed: Duration,
}

impl<G: Game> Search<G> {
    fn is_out_of_budget(&self) -> bool {
        Budget::resume(&self.task.limits, self.nodes, self.elapsed).is_spent()
    }

    fn with_work_done(&self, mut report: Report<G::Move>) -> Report<G::Move> {
        (report.nodes, report.elapsed) = (self.nodes, self.elapsed);
        report.statistics = self.worker.statistics.clone();
        report
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Sliced<G, E, T> {
    pub(crate) fn new(engine: Engine<G, E, T>, ability: Option<Ability>) -> Self {
        Self { engine, ability, state: State::Idle }
    }

    /// Readies a search of a position or a [`Record`](bestreply_gametree::Record), in place of any
    /// that is under way. A limit on time counts only the time spent in slices.
    ///
    /// # Errors
    /// If the game is over, or is one that the engine cannot play.
    pub fn start<'a>(
        &mut self,
        root: impl Into<Root<'a, G>>,
        limits: Limits,
    ) -> Result<(), SearchError>
    where
        G: 'a,
    {
        let root = root.into();
        self.state = State::Idle;
        let mut task = match self.engine.work(root, &limits, self.ability)? {
            Work::Play(mv) => {
                self.state = State::Decided(mv);
                return Ok(());
            }
            Work::Search(task) => task,
        };
        let (budget, options) = (Budget::start(&task.limits), self.engine.options.clone());
        let mode = Mode::Search(self.engine.features_for(&task));
        self.engine.advance_age();
        let (shared, history) = self.engine.on_one_thread(&budget);
        let mut worker = Worker::<G, E, Pausing<T>>::new(&shared, history, root, mode);
        let deepening = Deepening::leading(&mut worker, root, &task, &options);
        task.limits.time = budget.time();
        let (worker, elapsed) = (worker.suspend(), budget.elapsed());
        self.state =
            State::Searching(Box::new(Search { task, deepening, worker, nodes: 0, elapsed }));
        Ok(())
    }

    /// Searches for about `time`, and for one position at least.
    ///
    /// Returns the report if that ends the search, and `None` if it goes on or none was started.
    pub fn step(&mut self, time: Duration) -> Option<Report<G::Move>> {
        self.advance(|search| Limits::time(search.elapsed.saturating_add(time)))
    }

    /// As [`step`](Self::step), for a number of positions. Such slices are the same on any machine.
    pub fn step_nodes(&mut self, nodes: u64) -> Option<Report<G::Move>> {
        self.advance(|search| Limits::nodes(search.nodes.saturating_add(nodes)))
    }

    fn advance(&mut self, slice_end: impl FnOnce(&Search<G>) -> Limits) -> Option<Report<G::Move>> {
        self.state = match std::mem::replace(&mut self.state, State::Idle) {
            State::Searching(mut search) if !search.is_out_of_budget() => {
                let limits = slice_end(&search).and(&search.task.limits);
                let budget = Budget::resume(&limits, search.nodes, search.elapsed);
                let (shared, history) = self.engine.on_one_thread(&budget);
                let meter = Meter::for_slice(&budget);
                let mut worker =
                    Worker::<G, E, Pausing<T>>::resume(&shared, history, meter, search.worker);
                search.deepening.advance(&mut worker, &mut |_| {});
                let paused = worker.stopped();
                search.worker = worker.suspend();
                (search.nodes, search.elapsed) = (budget.nodes(), budget.elapsed());
                if paused && !search.is_out_of_budget() {
                    self.state = State::Searching(search);
                    return None;
                }
                State::Searching(search)
            }
            other => other,
        };
        self.stop()
    }

    /// Whether a search has been started, and has not yet returned its report.
    pub fn is_searching(&self) -> bool {
        !matches!(self.state, State::Idle)
    }

    /// The best move so far, or `None` if no search is under way. A level may end on another.
    pub fn latest(&self) -> Option<Report<G::Move>> {
        match &self.state {
            State::Idle => None,
            State::Decided(mv) => Some(Report::unsearched(*mv)),
            State::Searching(search) => {
                let lines = self.engine.options.lines;
                Some(search.with_work_done(search.deepening.interim_report(&search.task, lines)))
            }
        }
    }

    /// Ends the search now and returns its report, or `None` if no search is under way.
    pub fn stop(&mut self) -> Option<Report<G::Move>> {
        match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle => None,
            State::Decided(mv) => Some(Report::unsearched(mv)),
            State::Searching(mut search) => {
                let Engine { options, rng, .. } = &mut self.engine;
                let report = search.deepening.conclude(&search.task, options.lines, rng);
                Some(search.with_work_done(report))
            }
        }
    }

    /// Cancels any search, and prepares for a new game as [`Agent::reset`] does.
    pub fn reset(&mut self, seed: u64) {
        self.state = State::Idle;
        self.engine.reset(seed);
    }
}

impl<G: Game, E, T> fmt::Debug for Sliced<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let searching = !matches!(self.state, State::Idle);
        f.debug_struct("Sliced").field("searching", &searching).finish_non_exhaustive()
    }
}

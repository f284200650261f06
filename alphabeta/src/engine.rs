//! The engine that users hold: its settings, and what it keeps between searches.

use std::fmt;
use std::marker::PhantomData;

use bestreply_gametree::engine::{Budget, run_with_helpers};
use bestreply_gametree::{Agent, Evaluator, Game, Level, Limits, Report, Rng, Root, SearchError};
use bestreply_ttable::Table;

use crate::deepening::Deepening;
use crate::kernel::{Claims, History, Mode, Shared, Worker};
use crate::options::{Features, MAX_TREE_PLIES};
use crate::task::{Ability, Approach, Task};
use crate::{Opponent, Options, OptionsError, Sliced, Tree, TwoSides};

/// Alpha-beta search for two players or two teams. See [`Engine`] for its methods.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::new(Classic);
/// let report = engine.search(&ConnectFour::after("12121")?, Limits::depth(6))?;
/// assert_eq!(report.best_move.to_string(), "1"); // It blocks the column.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type AlphaBeta<G, E> = Engine<G, E, TwoSides>;

/// An iterative-deepening search of the game `G` with the evaluator `E`.
///
/// Name it by an alias, such as [`AlphaBeta`], and search with [`Agent::search`]. Keep one engine
/// for a whole game: each search starts from what the last one learned.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::with_options(Classic, Options::default().lines(3))?;
/// let report = engine.search(&ConnectFour::default(), Limits::depth(8))?;
/// assert_eq!((report.depth, report.lines.len()), (8, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine<G, E, T> {
    evaluator: E,
    pub(crate) options: Options,
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
    pub(crate) rng: Rng,
    marker: PhantomData<fn(G, T)>,
}

/// What it takes to choose one move.
pub(crate) enum Work<G: Game> {
    Play(G::Move),
    Search(Task<G>),
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Engine<G, E, T> {
    /// An engine with the default [`Options`].
    ///
    /// # Panics
    /// If 16 MiB cannot be allocated.
    pub fn new(evaluator: E) -> Self {
        Self::with_options(evaluator, Options::default()).expect("16 MiB should be free")
    }

    /// An engine with other settings.
    ///
    /// # Errors
    /// If a setting is out of range, or the table does not fit in memory.
    pub fn with_options(evaluator: E, options: Options) -> Result<Self, OptionsError> {
        OptionsError::check(options.threads, options.hash_mib, options.lines)?;
        if options.tree > MAX_TREE_PLIES {
            return Err(OptionsError::TreePlies(options.tree));
        }
        Ok(Self {
            evaluator,
            table: Table::new(options.hash_mib)?,
            histories: (0..options.threads).map(|_| History::new()).collect(),
            options,
            rng: Rng::new(0),
            marker: PhantomData,
        })
    }

    /// Turns the engine into an opponent that plays at `level`, with its choices set by `seed`.
    pub fn level(self, level: Level, seed: u64) -> Opponent<G, E, T> {
        Opponent::new(Self { rng: Rng::new(seed), ..self }, Ability::Level(level))
    }

    /// Turns the engine into an opponent on a dial from 0, which is `easy`, to 100 or more, which
    /// is `master`. Up to 99 it plays the same on any machine.
    ///
    /// ```
    /// use bestreply::prelude::*;
    /// use bestreply_connect_four::{Classic, ConnectFour};
    ///
    /// let game = ConnectFour::default();
    /// let weak = AlphaBeta::new(Classic).strength(10, 7).search(&game, Limits::default())?;
    /// let strong = AlphaBeta::new(Classic).strength(90, 7).search(&game, Limits::default())?;
    /// assert!(weak.nodes < strong.nodes);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn strength(self, strength: u8, seed: u64) -> Opponent<G, E, T> {
        Opponent::new(Self { rng: Rng::new(seed), ..self }, Ability::Dial(strength))
    }

    /// Lets the engine think a little in each frame, on the caller's thread alone.
    pub fn sliced(self) -> Sliced<G, E, T> {
        Sliced::new(self, None)
    }

    /// The legal moves, if this engine can search the position.
    pub(crate) fn root_moves(root: Root<'_, G>) -> Result<Vec<G::Move>, SearchError> {
        let moves = root.moves_without_chance()?;
        match count_sides(root.position()) {
            sides @ 3.. if T::NEEDS_TWO_SIDES => Err(SearchError::TooManySides(sides)),
            _ => Ok(moves),
        }
    }

    /// With no `ability`, the engine plays as its options say.
    pub(crate) fn work(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        ability: Option<Ability>,
    ) -> Result<Work<G>, SearchError> {
        let Options { lines, shuffle, .. } = self.options;
        let mut moves = Self::root_moves(root)?;
        let approach = |ability: Ability| {
            ability.approach(root.position(), moves.clone(), limits, lines, &mut self.rng)
        };
        let limits = match ability.map(approach) {
            Some(Approach::Unsearched(mv)) => return Ok(Work::Play(mv)),
            Some(Approach::Exact(task)) => return Ok(Work::Search(task)),
            Some(Approach::Strongest(limits)) => limits,
            None => limits.clone(),
        };
        if shuffle {
            self.rng.shuffle(&mut moves);
        }
        Ok(Work::Search(Task { moves, limits, lines, earlier_wins_ties: shuffle, pick: None }))
    }

    pub(crate) fn features_for(&self, task: &Task<G>) -> Features {
        if task.pick.is_some() { self.options.features.exact() } else { self.options.features }
    }

    pub(crate) fn run(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        ability: Option<Ability>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let task = match self.work(root, limits, ability)? {
            Work::Play(mv) => return Ok(Report::unsearched(mv)),
            Work::Search(task) => task,
        };
        let (budget, options) = (Budget::start(&task.limits), self.options.clone());
        let (mut search, statistics) = self.on_all_threads(
            root,
            &budget,
            Mode::Search(self.features_for(&task)),
            |worker| Deepening::new(worker, root, &task).advance(worker, &mut |_| {}),
            |worker| {
                let mut search = Deepening::leading(worker, root, &task, &options);
                search.advance(worker, progress);
                (search, std::mem::take(&mut worker.statistics))
            },
        );
        let mut report = search.conclude(&task, options.lines, &mut self.rng);
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        report.statistics = statistics;
        Ok(report)
    }

    pub(crate) fn advance_age(&mut self) {
        self.table.advance_age();
    }

    /// What a worker needs in order to search with no helpers.
    pub(crate) fn on_one_thread<'a>(
        &'a mut self,
        budget: &'a Budget,
    ) -> (Shared<'a, E>, &'a mut History) {
        let Self { evaluator, table, histories, .. } = self;
        (Shared { evaluator, table, budget, claims: None }, &mut histories[0])
    }

    /// Runs `lead` on this thread and `help` on each of the others, until `lead` returns.
    pub(crate) fn on_all_threads<R>(
        &mut self,
        root: Root<'_, G>,
        budget: &Budget,
        mode: Mode,
        help: impl Fn(&mut Worker<'_, G, E, T>) + Sync,
        lead: impl FnOnce(&mut Worker<'_, G, E, T>) -> R,
    ) -> R {
        self.advance_age();
        let claims = (self.histories.len() > 1).then(Claims::new);
        let shared = Shared {
            evaluator: &self.evaluator,
            table: &self.table,
            budget,
            claims: claims.as_ref(),
        };
        let (own, others) = self.histories.split_at_mut(1);
        let (shared, help) = (&shared, &help);
        let helpers = others
            .iter_mut()
            .map(|history| move || help(&mut Worker::new(shared, history, root, mode)));
        run_with_helpers(budget, helpers, || {
            lead(&mut Worker::new(shared, &mut own[0], root, mode))
        })
    }
}

fn count_sides<G: Game>(game: &G) -> usize {
    let leads_team = |seat| (0..seat).all(|earlier| game.team(earlier) != game.team(seat));
    (0..game.seats()).filter(|&seat| leads_team(seat)).count()
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Agent<G> for Engine<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.run(root, limits, None, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.table.clear();
        self.histories.iter_mut().for_each(History::clear);
        self.rng = Rng::new(seed);
    }
}

impl<G, E, T> fmt::Debug for Engine<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").field("options", &self.options).finish_non_exhaustive()
    }
}

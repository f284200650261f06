//! The engine that users hold: its settings, and what it keeps between searches.

use std::fmt;
use std::marker::PhantomData;

use bestreply_gametree::engine::{Budget, MAX_THREADS, Meter, run_with_helpers};
use bestreply_gametree::{Agent, Evaluator, Game, Level, Limits, Report, Rng, Root, SearchError};
use bestreply_ttable::Table;

use crate::audit::Audit;
use crate::deepening::{Request, deepen};
use crate::kernel::{Claims, History, Mode, Shared, Worker};
use crate::opponent::Ability;
use crate::{Opponent, Options, OptionsError, Tree, TwoSides};

/// Alpha-beta search for two players or two teams. See [`Engine`] for its methods.
pub type AlphaBeta<G, E> = Engine<G, E, TwoSides>;

/// An iterative-deepening search of the game `G` with the evaluator `E`.
///
/// Name it by an alias, such as [`AlphaBeta`], and search with [`Agent::search`]. Keep one engine
/// for a whole game: each search starts from what the last one learned.
///
/// ```
/// use bestreply_alphabeta::{AlphaBeta, Options};
/// use bestreply_connect_four::{Classic, ConnectFour};
/// use bestreply_gametree::{Agent, Limits};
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
        if !(1..=MAX_THREADS).contains(&options.threads) {
            return Err(OptionsError::Threads(options.threads));
        }
        if options.lines == 0 {
            return Err(OptionsError::NoLines);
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
    pub fn strength(self, strength: u8, seed: u64) -> Opponent<G, E, T> {
        Opponent::new(Self { rng: Rng::new(seed), ..self }, Ability::Dial(strength))
    }

    /// The legal moves, if this engine can search the position.
    pub(crate) fn root_moves(root: Root<'_, G>) -> Result<Vec<G::Move>, SearchError> {
        let moves = root.moves_without_chance()?;
        match count_sides(root.position()) {
            sides @ 3.. if T::NEEDS_TWO_SIDES => Err(SearchError::TooManySides(sides)),
            _ => Ok(moves),
        }
    }

    /// Searches, and lets `choose` pick the move to report from the scores of this engine's tree.
    pub(crate) fn run(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        request: &Request<G::Move>,
        progress: &mut dyn FnMut(&Report<G::Move>),
        choose: impl FnOnce(&mut Report<G::Move>, &mut Rng),
    ) -> Report<G::Move> {
        let budget = Budget::start(limits);
        // Whoever asks for an exact search gets the value of the tree, as its definition gives it.
        let selective = self.options.features != self.options.features.exact();
        let audited = T::ONE_REPLY && root.position().seats() > 2 && selective;
        let mut audit = audited.then(|| Audit::new(root, &request.moves));
        let mut report = self.on_all_threads(
            root,
            &budget,
            Mode::Search(request.features),
            |worker| drop(deepen(worker, root.position(), limits, request, &mut |_, _| {})),
            |worker| {
                let Some(audit) = audit.as_mut().filter(|_| T::ONE_REPLY) else {
                    let progress = &mut |report: &_, _: &mut Meter<'_>| progress(report);
                    return deepen(worker, root.position(), limits, request, progress);
                };
                let report =
                    deepen(worker, root.position(), limits, request, &mut |report, meter| {
                        let mut report = report.clone();
                        audit.examine(&report, meter);
                        audit.correct(&mut report);
                        progress(&report);
                    });
                audit.examine(&report, worker.meter());
                report
            },
        );
        choose(&mut report, &mut self.rng);
        if let Some(audit) = audit {
            audit.correct(&mut report);
        }
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        report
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
        self.table.advance_age();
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
        let Options { features, lines, shuffle, .. } = self.options;
        let mut moves = Self::root_moves(root)?;
        if shuffle {
            self.rng.shuffle(&mut moves);
        }
        let request = Request { moves, earlier_wins_ties: shuffle, lines, features };
        let mut report = self.run(root, limits, &request, progress, |_, _| {});
        // An audit may have put another line first.
        if let Some(best) = report.lines.first().filter(|best| best.first_move != report.best_move)
        {
            (report.best_move, report.pv) = (best.first_move, best.pv.clone());
            if !best.score.is_loss() {
                report.score = best.score;
            }
        }
        Ok(report)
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

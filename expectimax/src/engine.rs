//! The engine that users hold: its settings, and what it keeps between searches.

use std::fmt;
use std::marker::PhantomData;

use bestreply_alphabeta::OptionsError;
use bestreply_alphabeta::task::{Ability, Approach, Task};
use bestreply_gametree::engine::{Budget, Meter, run_with_helpers};
use bestreply_gametree::{Agent, Evaluator, Game, Limits, Report, Rng, Root, SearchError};
use bestreply_ttable::Table;

use crate::deepening::{Deepening, Request};
use crate::search::{Search, Shared, State};
use crate::{EveryTurn, ExpectimaxOptions, OneReply, Turns};

/// Expectimax for two players or two teams. See [`DiceEngine`] for its methods.
///
/// With more sides it is paranoid: all of them play against the searcher.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_ur::{Classic, Ur};
///
/// let mut record = Record::new(Ur::default());
/// let mut engine = Expectimax::new(Classic);
/// assert_eq!(engine.search(&record, Limits::depth(2)), Err(SearchError::RollDue));
///
/// Dice::new(1).roll(&mut record);
/// let report = engine.search(&record, Limits::depth(2))?;
/// assert!(record.legal_moves().contains(&report.best_move));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Expectimax<G, E> = DiceEngine<G, E, EveryTurn>;

/// Best-Reply Search with dice, for three or more players. See [`DiceEngine`] for its methods.
///
/// Between two of the searcher's turns only one opponent plays: the one whose turn does the most
/// harm on average, before it has rolled. The rest [skip](bestreply_gametree::SkipTurn) theirs.
/// Real play cannot skip, so with three or more seats it never reports a forced win or loss.
///
/// ```
/// use bestreply::prelude::*;
/// # #[derive(Clone, Default, Hash)]
/// # struct Race { places: [u8; 3], turn: Seat, roll: Option<u8> }
/// # impl Game for Race {
/// #     type Move = u8;
/// #     const HAS_CHANCE: bool = true;
/// #     fn seats(&self) -> usize { 3 }
/// #     fn to_move(&self) -> Seat { self.turn }
/// #     fn is_chance(&self) -> bool { self.roll.is_none() }
/// #     fn moves(&self, moves: &mut Vec<u8>) { moves.extend(1..=self.roll.unwrap_or(6)) }
/// #     fn play(&mut self, number: u8) {
/// #         if self.is_chance() { return self.roll = Some(number) }
/// #         self.places[self.turn] += number;
/// #         self.skip_turn();
/// #     }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         self.places.iter().position(|&place| place >= 30).map(Outcome::win)
/// #     }
/// # }
/// # impl SkipTurn for Race {
/// #     fn skip_turn(&mut self) { (self.turn, self.roll) = ((self.turn + 1) % 3, None) }
/// # }
///
/// // Three seats race. Each rolls a die, and goes up to that many steps.
/// let rolled_four = Race { roll: Some(4), ..Race::default() };
/// let mut engine = BestReplyDice::new(|race: &Race, seat: Seat| i32::from(race.places[seat]));
/// assert_eq!(engine.search(&rolled_four, Limits::depth(2))?.best_move, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type BestReplyDice<G, E> = DiceEngine<G, E, OneReply>;

/// An iterative-deepening search of the game `G`, which may have dice, with the evaluator `E`.
///
/// Name it by an alias, such as [`Expectimax`], and search with [`Agent::search`] once the dice
/// have been rolled.
///
/// - Depth counts the moves that seats choose, and not the rolls. A line ends just after a move,
///   so the evaluator sees positions in which dice are due. It also ends at a ninth roll in a row.
/// - A score is an average on the evaluator's scale, where a win counts as
///   [`Tuning::win_value`](bestreply_gametree::Tuning::win_value). It is a forced win or loss
///   only if no roll can change that, and its distance then leaves out the rolls.
/// - What follows a move depends on the dice, so a report's line is that one move.
///
/// ```
/// use bestreply::ExpectimaxOptions;
/// use bestreply::prelude::*;
/// use bestreply_ur::{Classic, Ur};
///
/// let game: Ur = "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4".parse()?;
/// let mut engine = Expectimax::with_options(Classic, ExpectimaxOptions::default().lines(3))?;
/// let report = engine.search(&game, Limits::depth(4))?;
/// assert_eq!((report.depth, report.lines.len()), (4, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DiceEngine<G, E, T> {
    evaluator: E,
    pub(crate) options: ExpectimaxOptions,
    table: Table,
    pub(crate) rng: Rng,
    marker: PhantomData<fn(G, T)>,
}

/// What it takes to find one move.
pub(crate) enum Work<G: Game> {
    Play(G::Move),
    /// A search, and how a level is to pick from its scores.
    Search(Request<G::Move>, Option<Task<G>>),
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceEngine<G, E, T> {
    /// An engine with the default [`ExpectimaxOptions`].
    ///
    /// # Panics
    /// If 16 MiB cannot be allocated.
    pub fn new(evaluator: E) -> Self {
        Self::with_options(evaluator, ExpectimaxOptions::default()).expect("16 MiB should be free")
    }

    /// An engine with other settings.
    ///
    /// # Errors
    /// If a setting is out of range, or the table does not fit in memory.
    pub fn with_options(evaluator: E, options: ExpectimaxOptions) -> Result<Self, OptionsError> {
        let options = options.checked()?;
        let table = Table::new(options.hash_mib)?;
        Ok(Self { evaluator, options, table, rng: Rng::new(0), marker: PhantomData })
    }

    /// Finds a move as `ability` would, or with none as the options say.
    pub(crate) fn search_as(
        &mut self,
        ability: Option<Ability>,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        match self.work(ability, root, limits)? {
            Work::Play(mv) => Ok(Report::unsearched(mv)),
            Work::Search(request, task) => {
                let report = self.run(root, &request, progress)?;
                Ok(self.picked(root.position(), report, task))
            }
        }
    }

    /// Decides what to search, and readies the table for it.
    pub(crate) fn work(
        &mut self,
        ability: Option<Ability>,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Work<G>, SearchError> {
        let (mut moves, lines) = (root.choices()?, self.options.lines);
        let approach = ability.map_or(Approach::Strongest(limits.clone()), |ability| {
            ability.approach(root.position(), moves.clone(), limits, lines, &mut self.rng)
        });
        let work = match approach {
            Approach::Unsearched(mv) => return Ok(Work::Play(mv)),
            Approach::Strongest(limits) => {
                if self.options.shuffle {
                    self.rng.shuffle(&mut moves);
                }
                Work::Search(Request { moves, lines, limits }, None)
            }
            Approach::Exact(task) => {
                // With every move scored, the choice rests on nothing that pruning could change.
                let (moves, limits) = (task.moves.clone(), task.limits.clone());
                Work::Search(Request { moves, lines: usize::MAX, limits }, Some(task))
            }
        };
        self.table.advance_age();
        Ok(work)
    }

    fn run(
        &self,
        root: Root<'_, G>,
        request: &Request<G::Move>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let budget = &Budget::start(&request.limits);
        let deepen = |thread, progress: &mut dyn FnMut(&Report<G::Move>)| {
            let (mut deepening, mut state) = self.prepare(root, request, thread);
            let mut search = Search::<G, E, T>::new(self.shared(), Meter::new(budget), &mut state);
            deepening.advance(&mut search, progress);
            search.state.check_payoffs().map(|()| deepening.report(search.state))
        };
        let helpers =
            (1..self.options.threads).map(|thread| move || drop(deepen(thread, &mut |_| {})));
        let mut report = run_with_helpers(budget, helpers, || deepen(0, progress))?;
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        Ok(report)
    }

    /// One thread's search, before its first node.
    pub(crate) fn prepare(
        &self,
        root: Root<'_, G>,
        request: &Request<G::Move>,
        thread: usize,
    ) -> (Deepening<G>, State<G::Move>) {
        let state = State::new::<G, E, T>(self.shared(), root, thread);
        (Deepening::new::<T>(root.position(), request, state.scale), state)
    }

    pub(crate) fn shared(&self) -> Shared<'_, E> {
        let Self { evaluator, options, table, .. } = self;
        Shared { evaluator, options, table }
    }

    /// The report with a level's pick as its move.
    pub(crate) fn picked(
        &mut self,
        game: &G,
        mut report: Report<G::Move>,
        task: Option<Task<G>>,
    ) -> Report<G::Move> {
        if let Some(task) = task {
            task.choose(game, &mut report, self.options.lines, &mut self.rng);
        }
        report
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Agent<G> for DiceEngine<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.search_as(None, root, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.table.clear();
        self.rng = Rng::new(seed);
    }
}

impl<G, E, T> fmt::Debug for DiceEngine<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiceEngine").field("options", &self.options).finish_non_exhaustive()
    }
}

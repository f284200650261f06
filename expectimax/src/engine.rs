//! The engine that users hold: its settings, and what it keeps between searches.

use std::fmt;
use std::marker::PhantomData;

use bestreply_alphabeta::OptionsError;
use bestreply_gametree::engine::{Budget, run_with_helpers};
use bestreply_gametree::{Agent, Evaluator, Game, Limits, Report, Rng, Root, SearchError};
use bestreply_ttable::Table;

use crate::deepening::{Request, deepen};
use crate::search::{Search, Shared};
use crate::{EveryTurn, ExpectimaxOptions, OneReply, Turns};

/// Expectimax for two players or two teams. See [`DiceEngine`] for its methods.
///
/// With more sides it is paranoid: all of them play against the searcher.
pub type Expectimax<G, E> = DiceEngine<G, E, EveryTurn>;

/// Best-Reply Search with dice, for three or more players. See [`DiceEngine`] for its methods.
///
/// Between two of the searcher's turns only one opponent plays: the one whose turn does the most
/// harm on average, before it has rolled. The rest [skip](bestreply_gametree::SkipTurn) theirs.
/// Real play cannot skip, so with three or more seats it never reports a forced win or loss.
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
/// use bestreply_expectimax::{Expectimax, ExpectimaxOptions};
/// use bestreply_gametree::{Agent, Limits};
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
        OptionsError::check(options.threads, options.hash_mib, options.lines)?;
        let table = Table::new(options.hash_mib)?;
        Ok(Self { evaluator, options, table, rng: Rng::new(0), marker: PhantomData })
    }

    /// Finds the best `lines` of `moves`, of which the earlier wins a tie.
    pub(crate) fn run(
        &mut self,
        root: Root<'_, G>,
        (moves, lines): (&[G::Move], usize),
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.table.advance_age();
        let (Self { evaluator, options, table, .. }, budget) = (&*self, &Budget::start(limits));
        let shared = &Shared { evaluator, options, table, budget };
        let request = &Request { position: root.position(), moves, lines, limits, budget };
        let start = move |thread| Search::<G, E, T>::new(shared, root, thread);
        let helpers = (1..options.threads)
            .map(|thread| move || drop(deepen(&mut start(thread), request, &mut |_| {})));
        let mut report = run_with_helpers(budget, helpers, || {
            let mut search = start(0);
            let report = deepen(&mut search, request, progress);
            search.excess_payoff.map_or(Ok(report), |payoff| {
                Err(SearchError::Failed(format!(
                    "the game has a payoff of {payoff}, yet a win is worth {}; \
                     raise `Tuning::win_value`",
                    search.scale.win_value
                )))
            })
        })?;
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        Ok(report)
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Agent<G> for DiceEngine<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = root.choices()?;
        if self.options.shuffle {
            self.rng.shuffle(&mut moves);
        }
        self.run(root, (&moves, self.options.lines), limits, progress)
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

//! Searching a slice at a time, with no thread.

use bestreply_alphabeta::task::{Ability, Task};
use bestreply_gametree::engine::{Begun, Budget, Meter, Resumable};
use bestreply_gametree::{Evaluator, Game, Limits, Report, Root, SearchError, SlicedAgent};

use crate::deepening::Deepening;
use crate::engine::Work;
use crate::search::{Search, State};
use crate::turns::Pausing;
use crate::{DiceEngine, DiceOpponent, Turns};

#[expect(missing_debug_implementations, reason = "no user can name or reach one")]
pub struct PausedSearch<G: Game> {
    deepening: Deepening<G>,
    state: State<G::Move>,
    /// How a level picks from the scores.
    task: Option<Task<G>>,
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceEngine<G, E, T> {
    /// Turns the engine into one that thinks a little in each frame, on one thread.
    /// [`DiceOpponent::sliced`] has an example.
    pub fn sliced(self) -> SlicedAgent<G, Self> {
        SlicedAgent::new(self)
    }

    fn begin_as(
        &mut self,
        ability: Option<Ability>,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, PausedSearch<G>>, SearchError> {
        Ok(match self.work(ability, root, limits)? {
            Work::Play(mv) => Begun::Decided(mv),
            Work::Search(request, task) => {
                let (deepening, state) = self.prepare(root, &request, 0);
                Begun::Searching(PausedSearch { deepening, state, task }, request.limits)
            }
        })
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceOpponent<G, E, T> {
    /// Turns the opponent into one that thinks a little in each frame, on one thread.
    ///
    /// ```
    /// use std::time::Duration;
    /// use bestreply::prelude::*;
    /// use bestreply::{DiceOpponent, SlicedAgent};
    /// use bestreply_ur::{Classic, Ur};
    ///
    /// let mut computer: SlicedAgent<Ur, DiceOpponent<Ur, Classic>> =
    ///     Expectimax::new(Classic).level(Level::Expert, 7).sliced();
    /// computer.start(&"0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4".parse::<Ur>()?, Limits::default())?;
    /// let report = loop {
    ///     if let Some(report) = computer.step(Duration::from_millis(2))? {
    ///         break report;
    ///     }
    ///     // Draw a frame.
    /// };
    /// assert_eq!(report.depth, 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sliced(self) -> SlicedAgent<G, Self> {
        SlicedAgent::new(self)
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Resumable<G> for DiceEngine<G, E, T> {
    type Search = PausedSearch<G>;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError> {
        self.begin_as(None, root, limits)
    }

    fn advance(&mut self, paused: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError> {
        let meter = Meter::for_slice(slice);
        let mut search = Search::<G, E, Pausing<T>>::new(self.shared(), meter, &mut paused.state);
        paused.deepening.advance(&mut search, &mut |_| {});
        search.state.check_payoffs()?;
        Ok(search.meter.stopped())
    }

    fn interim(&self, paused: &Self::Search) -> Report<G::Move> {
        let (mut report, lines) = (paused.deepening.report(&paused.state), self.options.lines);
        report.lines.truncate(if lines > 1 { lines } else { 0 });
        report
    }

    fn conclude(&mut self, paused: Self::Search) -> Report<G::Move> {
        let PausedSearch { deepening, state, task } = paused;
        self.picked(&deepening.game, deepening.report(&state), task)
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Resumable<G> for DiceOpponent<G, E, T> {
    type Search = PausedSearch<G>;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError> {
        self.engine.begin_as(Some(self.ability), root, limits)
    }

    fn advance(&mut self, paused: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError> {
        self.engine.advance(paused, slice)
    }

    fn interim(&self, paused: &Self::Search) -> Report<G::Move> {
        self.engine.interim(paused)
    }

    fn conclude(&mut self, paused: Self::Search) -> Report<G::Move> {
        self.engine.conclude(paused)
    }
}

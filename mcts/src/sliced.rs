//! Plain Monte-Carlo search a slice at a time, with no thread.

use bestreply_gametree::engine::{Begun, Budget, Meter, Resumable};
use bestreply_gametree::{Game, Limits, Report, Root, SearchError, SlicedAgent};

use crate::Mcts;
use crate::tree::Tree;

#[expect(missing_debug_implementations, reason = "no user can name or reach one")]
pub struct PausedSearch<G: Game>(Tree<G>);

impl Mcts {
    /// Turns the player into one that thinks a little in each frame, on one thread.
    ///
    /// ```
    /// use std::time::Duration;
    /// use bestreply::{Limits, Mcts, SlicedAgent};
    /// use bestreply_connect_four::ConnectFour;
    ///
    /// let mut computer: SlicedAgent<ConnectFour, Mcts> = Mcts::new(1).sliced();
    /// computer.start(&ConnectFour::default(), Limits::nodes(500))?;
    /// let report = loop {
    ///     if let Some(report) = computer.step(Duration::from_millis(2))? {
    ///         break report;
    ///     }
    ///     // Draw a frame.
    /// };
    /// assert_eq!(report.nodes, 500);
    /// # Ok::<(), bestreply::SearchError>(())
    /// ```
    pub fn sliced<G: Game>(self) -> SlicedAgent<G, Self> {
        SlicedAgent::new(self)
    }
}

impl<G: Game> Resumable<G> for Mcts {
    type Search = PausedSearch<G>;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError> {
        let (moves, limits) = self.plan(root, limits)?;
        Ok(Begun::Searching(PausedSearch(self.plant(root, &moves, 1)), limits))
    }

    fn advance(&mut self, paused: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError> {
        paused.0.grow(&mut Meter::for_slice(slice), u64::MAX);
        Ok(paused.0.can_grow())
    }

    fn interim(&self, paused: &Self::Search) -> Report<G::Move> {
        self.report(&[&paused.0])
    }

    fn conclude(&mut self, paused: Self::Search) -> Report<G::Move> {
        self.final_report(&[&paused.0])
    }
}

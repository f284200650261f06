//! An engine held to a level.

use std::fmt;

use bestreply_gametree::{Agent, Evaluator, Game, Limits, Report, Root, SearchError};

use crate::task::Ability;
use crate::{Engine, Sliced, Tree, TwoSides};

/// An engine held to a [`Level`](bestreply_gametree::Level).
/// [`Engine::level`] and [`Engine::strength`] make one.
///
/// Search it with `Limits::default()` to get the level as the game defines it. Other limits set
/// the budget of `master`, and can only cut the lower levels short.
///
/// As a field it is `Opponent<MyGame, MyEvaluator>`, with the engine's tree as a third parameter
/// if that is not [`AlphaBeta`](crate::AlphaBeta). A closure has no name, but a function has the
/// type `fn(&MyGame, Seat) -> i32`.
///
/// ```
/// use bestreply::Opponent;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// struct App {
///     opponent: Opponent<ConnectFour, Classic>,
/// }
///
/// let mut app = App { opponent: AlphaBeta::new(Classic).level(Level::Hard, 7) };
/// let report = app.opponent.search(&ConnectFour::default(), Limits::default())?;
/// assert_eq!(report.depth, 6); // The depth of `hard` in this game.
/// # Ok::<(), bestreply::SearchError>(())
/// ```
pub struct Opponent<G, E, T = TwoSides> {
    pub(crate) engine: Engine<G, E, T>,
    pub(crate) ability: Ability,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Opponent<G, E, T> {
    pub(crate) fn new(engine: Engine<G, E, T>, ability: Ability) -> Self {
        Self { engine, ability }
    }

    /// Lets the opponent think a little in each frame. Its moves stay the same.
    pub fn sliced(self) -> Sliced<G, E, T> {
        Sliced::new(self.engine, Some(self.ability))
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Agent<G> for Opponent<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.engine.run(root, limits, Some(self.ability), progress)
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }
}

impl<G, E, T> fmt::Debug for Opponent<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("ability", &self.ability).finish_non_exhaustive()
    }
}

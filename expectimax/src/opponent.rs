//! The five levels and the dial, with dice.

use std::fmt;

use bestreply_alphabeta::task::Ability;
use bestreply_gametree::{Agent, Evaluator, Game, Level, Limits, Report, Rng, Root, SearchError};

use crate::{DiceEngine, EveryTurn, Turns};

/// An engine held to a [`Level`]. [`DiceEngine::level`] and [`DiceEngine::strength`] make one.
///
/// Search it with `Limits::default()` to get the level as the game's [plan](Game::plan) defines it,
/// where depths leave out the rolls. Other limits set the budget of `master`, and can only cut the
/// lower levels short.
///
/// ```
/// use bestreply::DiceOpponent;
/// use bestreply::prelude::*;
/// use bestreply_ur::{Classic, Ur};
///
/// let mut opponent: DiceOpponent<Ur, Classic> = Expectimax::new(Classic).level(Level::Hard, 7);
/// let game: Ur = "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4".parse()?; // Seat 1 has rolled a 4.
/// assert_eq!(opponent.search(&game, Limits::default())?.depth, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DiceOpponent<G, E, T = EveryTurn> {
    pub(crate) engine: DiceEngine<G, E, T>,
    pub(crate) ability: Ability,
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceEngine<G, E, T> {
    /// Turns the engine into an opponent that plays at `level`, with its choices set by `seed`.
    pub fn level(mut self, level: Level, seed: u64) -> DiceOpponent<G, E, T> {
        self.rng = Rng::new(seed);
        DiceOpponent { engine: self, ability: Ability::Level(level) }
    }

    /// Turns the engine into an opponent on a dial from 0, which is `easy`, to 100 or more, which
    /// is `master`. Up to 99 it plays the same on any machine.
    pub fn strength(mut self, strength: u8, seed: u64) -> DiceOpponent<G, E, T> {
        self.rng = Rng::new(seed);
        DiceOpponent { engine: self, ability: Ability::Dial(strength) }
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Agent<G> for DiceOpponent<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.engine.search_as(Some(self.ability), root, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }
}

impl<G, E, T> fmt::Debug for DiceOpponent<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiceOpponent").field("ability", &self.ability).finish_non_exhaustive()
    }
}

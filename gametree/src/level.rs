//! Difficulty levels, as data.

use std::fmt;
use std::str::FromStr;

use crate::{Game, ParseError};

/// How strongly an opponent plays. [`Game::plan`] says what each level does in a game.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let level: Level = "hard".parse()?;
/// let mut opponent = AlphaBeta::new(Classic).level(level, 7);
/// let report = opponent.search(&ConnectFour::after("12121")?, Limits::default())?;
/// assert_eq!(report.best_move.to_string(), "1"); // It blocks the column.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// For a first game.
    Easy,
    /// Competent, but beatable.
    Medium,
    /// The best move at a moderate depth.
    Hard,
    /// The best move at a greater depth.
    Expert,
    /// All that the engine has, within a time budget.
    Master,
}

impl Level {
    /// The levels, weakest first.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Master];

    /// The level's name in lower case.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "master"][self as usize]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(text)).ok_or_else(
            || ParseError::expected("a level: easy, medium, hard, expert or master", text),
        )
    }
}

/// How a level chooses one move. Depths are of exact, full-width search; the seed breaks ties.
///
/// A game gives its own from [`Game::plan`]:
///
/// ```
/// use bestreply::prelude::*;
#[doc = include_str!("doc/sticks.txt")]
///
/// impl Game for Sticks {
///     // The four required methods, and:
/// #     required_methods!();
///     fn plan(&self, level: Level) -> Plan<Self> {
///         Plan::standard(level, [1, 3, 5]) // The depths of medium, hard and expert.
///     }
/// }
///
/// assert!(matches!(Sticks { left: 10, turn: 0 }.plan(Level::Hard), Plan::Best { depth: 3 }));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Plan<G: Game> {
    /// A random move, with no search.
    Random {
        /// One time in this many it picks among the tempting moves, if there are any.
        one_in: u32,
        /// Which moves tempt it.
        tempting: fn(&G, G::Move) -> bool,
    },
    /// Scores every move, then picks at random among the best of them.
    Pool {
        /// The depth of the scores.
        depth: u32,
        /// The pool is one move in this many, rounded up.
        one_in: u32,
        /// A move that scores this much under the best is picked a quarter as often, and a
        /// worse one more rarely still. Every move in the pool keeps a chance.
        lean: u32,
    },
    /// The best move.
    Best {
        /// The depth of the search.
        depth: u32,
    },
    /// The best move, except for a deliberate inaccuracy now and then.
    Fallible {
        /// The depth of the search.
        depth: u32,
        /// How often it picks among the next three sensible moves instead.
        percent: u32,
        /// Which moves are sensible. They also win ties for the best.
        sensible: fn(&G, G::Move) -> bool,
    },
    /// The engine's full strength, within the limits of the search.
    Strongest,
}

impl<G: Game> Plan<G> {
    /// The usual ladder, given the depths of `medium`, `hard` and `expert`.
    ///
    /// `easy` is random, but takes a capture one time in three. `medium` picks among the better
    /// half, with a lean that suits a piece worth 100.
    pub fn standard(level: Level, [medium, hard, expert]: [u32; 3]) -> Self {
        match level {
            Level::Easy => Self::Random { one_in: 3, tempting: G::is_capture },
            Level::Medium => Self::Pool { depth: medium, one_in: 2, lean: 15 },
            Level::Hard => Self::Best { depth: hard },
            Level::Expert => Self::Best { depth: expert },
            Level::Master => Self::Strongest,
        }
    }

    /// Changes the share and the lean of a [`Pool`](Self::Pool), and leaves other plans alone.
    #[must_use]
    pub fn with_pool(self, one_in: u32, lean: u32) -> Self {
        match self {
            Self::Pool { depth, .. } => Self::Pool { depth, one_in, lean },
            other => other,
        }
    }
}

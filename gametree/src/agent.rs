//! Whatever chooses a move.

use thiserror::Error;

use crate::{Game, Limits, MAX_SEATS, Report, Rng, Root, Seat, draw_roll};

/// A player: an engine, a level, or a strategy of your own.
///
/// Call [`search`](Self::search) to get a move. Boxed, agents of different types can share a list:
///
/// ```
/// use bestreply::RandomAgent;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut agents: [Box<dyn Agent<ConnectFour>>; 2] =
///     [Box::new(AlphaBeta::new(Classic)), Box::new(RandomAgent::new(1))];
/// let mut record = Record::new(ConnectFour::default());
/// while record.outcome().is_none() {
///     let agent = &mut agents[record.position().to_move()];
///     record.play(agent.search(&record, Limits::depth(4))?.best_move)?;
/// }
/// assert_eq!(record.outcome(), Some(Outcome::win(0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// For a strategy of your own, write [`search_with_progress`](Self::search_with_progress) and
/// [`reset`](Self::reset). [`Root`] has an example.
pub trait Agent<G: Game>: Send {
    /// Chooses a move, and calls `progress` after each iteration.
    ///
    /// ```
    /// use bestreply::prelude::*;
    /// use bestreply_connect_four::{Classic, ConnectFour};
    ///
    /// let (game, mut depths) = (ConnectFour::default(), Vec::new());
    /// let mut note = |report: &Report<_>| depths.push(report.depth);
    /// AlphaBeta::new(Classic).search_with_progress((&game).into(), &Limits::depth(3), &mut note)?;
    /// assert_eq!(depths, [1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or is one that this agent cannot play.
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError>;

    /// Forgets what earlier searches learned, and restarts any random choices from `seed`.
    fn reset(&mut self, seed: u64);

    /// Chooses a move in a position, or in a [`Record`](crate::Record). Pass the record if the
    /// game has a rule on repetition, so that the search sees it.
    ///
    /// # Errors
    /// If the game is over, or is one that this agent cannot play.
    fn search<'a>(
        &mut self,
        root: impl Into<Root<'a, G>>,
        limits: Limits,
    ) -> Result<Report<G::Move>, SearchError>
    where
        Self: Sized,
        G: 'a,
    {
        self.search_with_progress(root.into(), &limits, &mut |_| {})
    }
}

impl<G: Game, A: Agent<G> + ?Sized> Agent<G> for Box<A> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        (**self).search_with_progress(root, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        (**self).reset(seed);
    }
}

/// Why an agent has no answer.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let won = ConnectFour::after("1212121")?;
/// let error = AlphaBeta::new(Classic).search(&won, Limits::depth(4)).unwrap_err();
/// assert_eq!(error, SearchError::GameOver);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchError {
    /// The position is final.
    #[error("the game is over, so there is no move to find")]
    GameOver,
    /// The rules give neither a move nor an outcome.
    #[error("the game is not over but has no legal move; give it an outcome or a pass move")]
    NoMoves,
    /// The rules name a seat that does not exist.
    #[error(
        "seat {to_move} is to move in a game of {seats} seats; `Game::seats` must be from 2 to \
         {MAX_SEATS} and count every seat"
    )]
    BadSeats {
        /// What [`Game::seats`] said.
        seats: usize,
        /// What [`Game::to_move`] said.
        to_move: Seat,
    },
    /// A two-sided search was given more sides.
    #[error(
        "alpha-beta and the solver need two sides, and this game has {0}; \
         use brs, brs+, paranoid, maxn or mcts"
    )]
    TooManySides(usize),
    /// The solver reached a limit first.
    #[error("the position was not solved within the limits ({nodes} positions searched)")]
    Unsolved {
        /// The positions visited.
        nodes: u64,
    },
    /// An agent of your own, or an outside program, failed for the reason given.
    #[error("{0}")]
    Failed(String),
    /// The game has dice, and this engine would take them for a player.
    #[error("this game has dice, which this search cannot handle; use expectimax")]
    HasChance,
    /// Chance makes the next move, so there is nothing to choose.
    #[error("the dice are due, so there is no move to choose; play a roll first")]
    RollDue,
}

/// Plays any legal move. Where dice are due, it rolls them by their weights.
///
/// ```
/// use bestreply::RandomAgent;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let record = Record::new(ConnectFour::default());
/// let report = RandomAgent::new(7).search(&record, Limits::default())?;
/// assert!(record.legal_moves().contains(&report.best_move));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RandomAgent(Rng);

impl RandomAgent {
    /// An agent whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Rng::new(seed))
    }
}

impl<G: Game> Agent<G> for RandomAgent {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        _limits: &Limits,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let mut moves = root.moves()?;
        let roll = draw_roll(root.position(), &mut self.0, &mut moves);
        roll.or_else(|| self.0.pick(&moves)).map(Report::unsearched).ok_or(SearchError::NoMoves)
    }

    fn reset(&mut self, seed: u64) {
        *self = Self::new(seed);
    }
}

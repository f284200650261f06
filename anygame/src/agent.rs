//! An agent whose game has been erased.

use std::sync::{Mutex, PoisonError};

use bestreply::{Agent, Limits, Playable, Report, SearchError};

use crate::AnyRecord;

/// A player of an [`AnyRecord`]. [`AnyRecord::agent`] makes the built-in ones.
///
/// ```
/// use bestreply::Limits;
/// use bestreply_anygame::AnyGame;
/// use bestreply_connect_four::ConnectFour;
///
/// let mut record = AnyGame::of::<ConnectFour>().open("start")?;
/// record.play_all("1 2 1 2 1")?;
/// let mut agent = record.agent(&"hard".parse()?, 7)?;
/// let report = agent.search(&record, &Limits::default(), &mut |_progress| {})?;
/// assert_eq!(report.best_move, "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AnyAgent: Send {
    /// Chooses a move within the agent's own limits and these, and reports each iteration.
    ///
    /// # Errors
    /// If the game is over, or the agent cannot play it.
    fn search(
        &mut self,
        record: &AnyRecord,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>, SearchError>;

    /// Prepares for a new game, with any random choices set by `seed`.
    fn reset(&mut self, seed: u64);
}

impl dyn AnyAgent {
    /// The same agent in a box that is `Sync`, as a resource of a game engine must be.
    pub fn into_sync(self: Box<Self>) -> Box<dyn AnyAgent + Sync> {
        Box::new(Exclusive(Mutex::new(self)))
    }
}

/// The mutex is never locked, since every method of an agent takes `&mut self`.
struct Exclusive(Mutex<Box<dyn AnyAgent>>);

impl AnyAgent for Exclusive {
    fn search(
        &mut self,
        record: &AnyRecord,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>, SearchError> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).search(record, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner).reset(seed);
    }
}

/// Lets an [`Agent`] of your own, held to `limits`, play wherever an [`AnyAgent`] can.
///
/// ```
/// use bestreply::{Limits, Mcts};
/// use bestreply_anygame::{AnyGame, erase_agent};
/// use bestreply_connect_four::ConnectFour;
///
/// let mut agent = erase_agent::<ConnectFour>(Mcts::new(1), Limits::nodes(100));
/// let record = AnyGame::of::<ConnectFour>().open("start")?;
/// assert_eq!(agent.search(&record, &Limits::default(), &mut |_| {})?.nodes, 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn erase_agent<G: Playable>(
    agent: impl Agent<G> + 'static,
    limits: Limits,
) -> Box<dyn AnyAgent> {
    Box::new(Limited::<G> { agent: Box::new(agent), limits })
}

struct Limited<G> {
    agent: Box<dyn Agent<G>>,
    limits: Limits,
}

impl<G: Playable> AnyAgent for Limited<G> {
    fn search(
        &mut self,
        record: &AnyRecord,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>, SearchError> {
        let record = record.downcast::<G>().ok_or_else(|| {
            SearchError::Failed(format!("an agent for {} cannot play {}", G::ID, record.game_id()))
        })?;
        let as_text = |report: &Report<G::Move>| report.map(ToString::to_string);
        let limits = self.limits.clone().and(limits);
        let mut relay = |report: &Report<G::Move>| progress(&as_text(report));
        Ok(as_text(&self.agent.search_with_progress(record.into(), &limits, &mut relay)?))
    }

    fn reset(&mut self, seed: u64) {
        self.agent.reset(seed);
    }
}

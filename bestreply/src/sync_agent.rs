//! A boxed agent that threads may share.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use bestreply_gametree::{Agent, Game, Limits, Report, Root, SearchError};

/// Any agent, boxed and made `Sync`, as a resource of a game engine must be.
///
/// ```
/// use bestreply::SyncAgent;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// struct Table {
///     opponent: SyncAgent<ConnectFour>,
/// }
/// fn add_resource(_: &(impl Send + Sync)) {}
///
/// let chosen: Box<dyn Agent<ConnectFour>> = Box::new(Mcts::new(0).level(Level::Hard, 7));
/// let mut table = Table { opponent: SyncAgent::new(chosen) };
/// add_resource(&table);
/// assert_eq!(table.opponent.search(&ConnectFour::default(), Limits::default())?.nodes, 1000);
/// # Ok::<(), SearchError>(())
/// ```
// The mutex is never locked, since every method of an agent takes `&mut self`.
pub struct SyncAgent<G: Game>(Mutex<Box<dyn Agent<G>>>);

impl<G: Game> SyncAgent<G> {
    /// Boxes `agent`.
    pub fn new(agent: impl Agent<G> + 'static) -> Self {
        Self(Mutex::new(Box::new(agent)))
    }

    fn inner(&mut self) -> &mut Box<dyn Agent<G>> {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Game> Agent<G> for SyncAgent<G> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.inner().search_with_progress(root, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.inner().reset(seed);
    }
}

impl<G: Game> fmt::Debug for SyncAgent<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SyncAgent").finish_non_exhaustive()
    }
}

//! What an agent provides so that it can search in slices.

use super::Budget;
use crate::{Agent, Game, Limits, Report, Root, SearchError};

/// An agent whose search is a plain value, which it can leave and take up again.
pub trait Resumable<G: Game>: Agent<G> {
    type Search;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError>;

    /// Searches until `slice` is spent, and answers whether anything is left to search.
    fn advance(&mut self, search: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError>;

    /// The best move so far. The caller fills in the nodes and the time.
    fn interim(&self, search: &Self::Search) -> Report<G::Move>;

    /// The final report, likewise.
    fn conclude(&mut self, search: Self::Search) -> Report<G::Move>;
}

#[derive(Debug)]
pub enum Begun<M, S> {
    /// A level has chosen without a search.
    Decided(M),
    /// A search, with the limits of all its slices together.
    Searching(S, Limits),
}

//! Guided search a slice at a time, with no thread.

use std::sync::Mutex;

use bestreply_gametree::engine::{Begun, Budget, Meter, Resumable};
use bestreply_gametree::{Evaluator, Game, Limits, Report, Root, SearchError, SlicedAgent};

use super::tree::Tree;
use super::{Priors, Puct, lock};

#[expect(missing_debug_implementations, reason = "no user can name or reach one")]
pub struct PausedSearch<G: Game>(Mutex<Tree<G>>);

impl<G: Game, E: Evaluator<G>, P: Priors<G>> Puct<G, E, P> {
    /// Turns the player into one that thinks a little in each frame, on one thread.
    /// [`Mcts::sliced`](crate::Mcts::sliced) has an example.
    ///
    /// Pruning a full tree takes longer than a frame, so in slices a full tree stops growing.
    /// `start` prunes instead, and takes time in proportion to the last tree if it reuses that.
    pub fn sliced(self) -> SlicedAgent<G, Self> {
        SlicedAgent::new(self)
    }
}

impl<G: Game, E: Evaluator<G>, P: Priors<G>> Resumable<G> for Puct<G, E, P> {
    type Search = PausedSearch<G>;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError> {
        Ok(match self.prepare(root, limits)? {
            Begun::Decided(mv) => Begun::Decided(mv),
            Begun::Searching(mut tree, limits) => {
                tree.prune_in_advance();
                Begun::Searching(PausedSearch(Mutex::new(tree)), limits)
            }
        })
    }

    fn advance(&mut self, paused: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError> {
        let mut explorer = self.explorer(&lock(&paused.0));
        explorer.grow(&paused.0, &mut Meter::for_slice(slice), u64::MAX);
        Ok(lock(&paused.0).can_grow())
    }

    fn interim(&self, paused: &Self::Search) -> Report<G::Move> {
        self.report(&lock(&paused.0))
    }

    fn conclude(&mut self, paused: Self::Search) -> Report<G::Move> {
        self.final_report(paused.0)
    }
}

//! Information-set search a slice at a time, with no thread.

use bestreply_gametree::engine::{Begun, Budget, Meter, Resumable};
use bestreply_gametree::{Limits, Report, Root, SearchError, SlicedAgent};

use super::IsMcts;
use super::tree::Tree;
use crate::hidden::check_legal;
use crate::{Hidden, Honest};

#[expect(missing_debug_implementations, reason = "no user can name or reach one")]
pub struct PausedSearch<G: Hidden> {
    view: G::View,
    tree: Tree<G>,
}

impl Honest<IsMcts> {
    /// Turns the player into one that thinks a little in each frame, on one thread. A search keeps
    /// only the view of the seat to move.
    pub fn sliced<G: Hidden<View: Sync>>(self) -> SlicedAgent<G, Self> {
        SlicedAgent::new(self)
    }
}

impl<G: Hidden<View: Sync>> Resumable<G> for Honest<IsMcts> {
    type Search = PausedSearch<G>;

    fn begin(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Self::Search>, SearchError> {
        let (game, legal) = (root.position(), root.choices()?);
        let view = game.view(game.to_move());
        let (seat, moves) = self.0.choices(&view)?;
        moves.iter().try_for_each(|mv| check_legal(mv, &legal))?;
        let tree = Tree::new(seat, &moves, self.0.exploration, 1);
        Ok(Begun::Searching(PausedSearch { view, tree }, self.0.limits(limits)))
    }

    fn advance(&mut self, paused: &mut Self::Search, slice: &Budget) -> Result<bool, SearchError> {
        paused.tree.grow(&paused.view, &mut Meter::for_slice(slice), &mut self.0.rng)?;
        Ok(paused.tree.can_grow())
    }

    fn interim(&self, paused: &Self::Search) -> Report<G::Move> {
        self.0.report(&paused.tree)
    }

    fn conclude(&mut self, paused: Self::Search) -> Report<G::Move> {
        self.interim(&paused)
    }
}

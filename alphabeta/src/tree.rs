//! The seam between the kernel and the searches built on it. It is not public API.

use std::marker::PhantomData;

use bestreply_gametree::{Game, Seat};

/// A way to see a game as two-sided: the searcher's team against everyone else.
pub trait Tree<G: Game>: 'static {
    /// Whether the opponents share one layer, in which one of them moves and the rest pass.
    const ONE_REPLY: bool = false;
    /// Whether an opponent passes by playing its best-ordered moves, and not by `skip_turn`.
    const PLAYS_GREEDILY: bool = false;
    /// The game's `SkipTurn::UNDO_SKIP`.
    const UNDO_SKIP: Option<fn(&mut G, Seat)> = None;
    /// Whether to refuse a game of more than two teams.
    const NEEDS_TWO_SIDES: bool = false;
    /// Whether a stopped search keeps its place, so that it can go on.
    const PAUSES: bool = false;

    /// The game's `SkipTurn::skip_turn`.
    fn skip_turn(_game: &mut G) {}
}

/// Marks an [`Engine`](crate::Engine) as [`AlphaBeta`](crate::AlphaBeta), which searches the game's
/// own tree and needs two sides. It is the default wherever a type takes such a marker.
#[derive(Debug)]
pub enum TwoSides {}

impl<G: Game> Tree<G> for TwoSides {
    const NEEDS_TWO_SIDES: bool = true;
}

/// The tree `T`, searched in slices. As a type of its own, it costs other searches nothing.
pub(crate) struct Pausing<T>(PhantomData<T>);

impl<G: Game, T: Tree<G>> Tree<G> for Pausing<T> {
    const ONE_REPLY: bool = T::ONE_REPLY;
    const PLAYS_GREEDILY: bool = T::PLAYS_GREEDILY;
    const UNDO_SKIP: Option<fn(&mut G, Seat)> = T::UNDO_SKIP;
    const NEEDS_TWO_SIDES: bool = T::NEEDS_TWO_SIDES;
    const PAUSES: bool = true;

    #[inline(always)]
    fn skip_turn(game: &mut G) {
        T::skip_turn(game);
    }
}

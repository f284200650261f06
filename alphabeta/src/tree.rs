//! The seam between the kernel and the searches built on it. It is not public API.

use bestreply_gametree::{Evaluator, Game};

/// A way to see a game as two-sided: the searcher's team against everyone else.
pub trait Tree<G: Game>: 'static {
    /// Whether the opponents share one layer, in which one of them moves and the rest `pass`.
    const ONE_REPLY: bool = false;
    /// Whether [`pass`](Self::pass) leaves the evaluation as it was.
    const PASS_KEEPS_SCORE: bool = true;
    /// Whether to refuse a game of more than two teams.
    const NEEDS_TWO_SIDES: bool = false;

    /// Ends the turn of an opponent who was not chosen to reply. The game is not over.
    fn pass(_game: &mut G, _evaluator: &impl Evaluator<G>, _scratch: &mut Vec<G::Move>) {}
}

/// The game's own tree, for games of two sides.
#[derive(Debug)]
pub enum TwoSides {}

impl<G: Game> Tree<G> for TwoSides {
    const NEEDS_TWO_SIDES: bool = true;
}

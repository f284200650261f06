//! Which opponents move between two turns of the searcher. It is not public API.

use bestreply_gametree::{Game, SkipTurn};

/// A way to see a game as two-sided: the searcher's team against everyone else.
pub trait Turns<G: Game>: 'static {
    /// Whether only one opponent takes its turn, while the rest [`skip`](Self::skip).
    const ONE_REPLY: bool = false;

    /// Hands the turn on. The game is not over.
    fn skip(_game: &mut G) {}
}

/// The game's own tree.
#[derive(Debug)]
pub enum EveryTurn {}

impl<G: Game> Turns<G> for EveryTurn {}

/// The tree of Best-Reply Search.
#[derive(Debug)]
pub enum OneReply {}

impl<G: SkipTurn> Turns<G> for OneReply {
    const ONE_REPLY: bool = true;

    #[inline(always)]
    fn skip(game: &mut G) {
        game.skip_turn();
    }
}

//! Which opponents move between two turns of the searcher.

use std::marker::PhantomData;

use bestreply_gametree::{Game, SkipTurn};

/// A way to see a game as two-sided: the searcher's team against everyone else. It is not public
/// API.
pub trait Turns<G: Game>: 'static {
    /// Whether only one opponent takes its turn, while the rest [`skip`](Self::skip).
    const ONE_REPLY: bool = false;
    /// Whether a stopped search keeps its place.
    const PAUSES: bool = false;

    /// Hands the turn on. The game is not over.
    fn skip(_game: &mut G) {}
}

/// Marks a [`DiceEngine`](crate::DiceEngine) as [`Expectimax`](crate::Expectimax), in whose search
/// every seat takes its turn. It is the default wherever a type takes such a marker.
#[derive(Debug)]
pub enum EveryTurn {}

impl<G: Game> Turns<G> for EveryTurn {}

/// Marks a [`DiceEngine`](crate::DiceEngine) as [`BestReplyDice`](crate::BestReplyDice). Name it to
/// keep such an opponent in a field: `DiceOpponent<MyGame, MyEvaluator, OneReply>`.
#[derive(Debug)]
pub enum OneReply {}

impl<G: SkipTurn> Turns<G> for OneReply {
    const ONE_REPLY: bool = true;

    #[inline(always)]
    fn skip(game: &mut G) {
        game.skip_turn();
    }
}

/// The tree `T`, searched in slices. No other search has the code for pausing.
pub(crate) struct Pausing<T>(PhantomData<T>);

impl<G: Game, T: Turns<G>> Turns<G> for Pausing<T> {
    const ONE_REPLY: bool = T::ONE_REPLY;
    const PAUSES: bool = true;

    #[inline(always)]
    fn skip(game: &mut G) {
        T::skip(game);
    }
}

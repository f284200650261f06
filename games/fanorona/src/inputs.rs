//! The position as a network sees it.

use bestreply_games_common::learning::count;
use bestreply_games_common::{Bits, OnBoard, Turn};
use bestreply_gametree::{Game, Inputs};

use crate::Fanorona;
use crate::rules::Chain;

const POINTS: usize = 49;

#[inline(always)]
pub(crate) fn write(game: &Fanorona, inputs: &mut impl Inputs) {
    let (mover, other) = (game.to_move(), game.turn.other());
    inputs.set(game.pieces.of(mover), POINTS);
    inputs.set(game.pieces.of(other), POINTS);
    count(inputs, game.pieces.of(mover).count(), 22);
    count(inputs, game.pieces.of(other).count(), 22);
    let capturers = |seat| game.all_capturers(seat, &Chain::default()).count().min(2);
    let on_move = if game.chain.held.any() { 3 } else { capturers(mover) };
    count(inputs, capturers(other) + 3 * on_move, 11);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

/// None is listed in the middle of a chain, whose directions would have to turn too.
pub(crate) fn symmetry(game: &Fanorona, index: usize) -> Option<Fanorona> {
    let mirror = Fanorona::layout().mirror(index).filter(|_| !game.chain.held.any())?;
    Some(Fanorona { pieces: mirror.pieces(&game.pieces), ..*game })
}

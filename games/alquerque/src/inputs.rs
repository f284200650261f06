//! The position as a network sees it.

use bestreply_games_common::learning::{count, two_sets};
use bestreply_games_common::{Bits, OnBoard, Turn};
use bestreply_gametree::{Game, Inputs};

use crate::Alquerque;

const POINTS: usize = 29;

#[inline(always)]
pub(crate) fn write(game: &Alquerque, inputs: &mut impl Inputs) {
    let (mover, other) = (game.to_move(), game.turn.other());
    two_sets(inputs, game.pieces.of(mover), game.pieces.of(other), POINTS);
    count(inputs, game.pieces.of(mover).count(), 12);
    count(inputs, game.pieces.of(other).count(), 12);
    let jumpers = |seat| game.all_jumpers(seat).count().min(2);
    count(inputs, jumpers(other) + 3 * jumpers(mover), 8);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

/// Where no step may go backward, only left and right can be exchanged.
pub(crate) fn symmetry(game: &Alquerque, index: usize) -> Option<Alquerque> {
    let mirror = Alquerque::layout().mirror(index).filter(|_| game.backward_steps || index == 0)?;
    Some(Alquerque { pieces: mirror.pieces(&game.pieces), ..*game })
}

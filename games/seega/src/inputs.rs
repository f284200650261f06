//! The position as a network sees it.

use bestreply_games_common::learning::{count, two_sets};
use bestreply_games_common::lines::beside;
use bestreply_games_common::{Bits, OnBoard, Turn};
use bestreply_gametree::{Game, Inputs};

use crate::Seega;

const POINTS: usize = 29;

#[inline(always)]
pub(crate) fn write(game: &Seega, inputs: &mut impl Inputs) {
    let (mover, other) = (game.to_move(), game.turn.other());
    two_sets(inputs, game.pieces.of(mover), game.pieces.of(other), POINTS);
    count(inputs, game.total(mover), 12);
    count(inputs, game.total(mover) - game.total(other) + 11, 22);
    count(inputs, i32::from(game.hands[0] + game.hands[1]), 24);
    let captures =
        |seat| (game.capture_points(seat) & beside(game.pieces.of(seat), 5)).count().min(2);
    let situation = match (game.is_placing(), game.chain.any()) {
        (true, _) => 0,
        (_, in_chain) => 1 + captures(other) + 3 * if in_chain { 3 } else { captures(mover) },
    };
    count(inputs, situation, 12);
    count(inputs, game.count_steps(mover), 15);
    count(inputs, game.count_steps(other), 15);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

pub(crate) fn symmetry(game: &Seega, index: usize) -> Option<Seega> {
    let mirror = Seega::layout().mirror(index)?;
    Some(Seega { pieces: mirror.pieces(&game.pieces), chain: mirror.set(game.chain), ..*game })
}

//! The position as a network sees it.

use bestreply_games_common::learning::count;
use bestreply_games_common::{Bits, OnBoard, Turn};
use bestreply_gametree::{Game, Inputs};

use crate::Surakarta;
use crate::circuits::TRACKS;

const POINTS: usize = 41;

#[inline(always)]
pub(crate) fn write(game: &Surakarta, inputs: &mut impl Inputs) {
    let (own, other) = (game.pieces.of(game.to_move()), game.pieces.of(game.turn.other()));
    inputs.set(own, POINTS);
    inputs.set(other, POINTS);
    count(inputs, own.count(), 12);
    count(inputs, own.count() - other.count() + 11, 22);
    let attacked = game.attacked();
    count(inputs, (attacked & own).count().min(3) + 4 * (attacked & other).count().min(3), 15);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

pub(crate) fn symmetry(game: &Surakarta, index: usize) -> Option<Surakarta> {
    let pieces = Surakarta::layout().mirror(index)?.pieces(&game.pieces);
    let track = pieces.all().points().map(|point| TRACKS[usize::from(point)]).sum();
    Some(Surakarta { pieces, track, ..*game })
}

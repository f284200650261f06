//! The position as a network sees it.

use bestreply_games_common::learning::count;
use bestreply_games_common::rook::{self, neighbours};
use bestreply_games_common::{Bits, OnBoard, Turn};
use bestreply_gametree::{Game, Inputs, Seat};

use crate::HasamiShogi;

const SQUARES: usize = 89;

#[inline(always)]
pub(crate) fn write(game: &HasamiShogi, inputs: &mut impl Inputs) {
    write_side(game, game.to_move(), inputs);
    write_side(game, game.turn.other(), inputs);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

#[inline(always)]
fn write_side(game: &HasamiShogi, seat: Seat, inputs: &mut impl Inputs) {
    let own = game.pieces.of(seat);
    let (reach, closing) = (rook::reach_of_all(own, game.empty()), game.closing_squares(seat));
    inputs.wide_set(own, SQUARES);
    count(inputs, own.count(), 9);
    count(inputs, (own & neighbours(own)).count(), 9);
    count(inputs, reach.count() / 4, 17);
    count(inputs, closing.count().min(3) + 4 * (reach & closing).count().min(2), 11);
}

pub(crate) fn symmetry(game: &HasamiShogi, index: usize) -> Option<HasamiShogi> {
    Some(HasamiShogi { pieces: HasamiShogi::layout().mirror(index)?.pieces(&game.pieces), ..*game })
}

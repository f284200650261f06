//! The position as a network sees it. The sides differ, so the tigers always come first.

use bestreply_games_common::learning::{count, two_sets};
use bestreply_games_common::{Bits, Turn};
use bestreply_gametree::Inputs;

use crate::rules::{GOATS, TIGERS};
use crate::{Hunt, Variant};

const POINTS: usize = 29;

#[inline(always)]
pub(crate) fn write<V: Variant>(game: &Hunt<V>, inputs: &mut impl Inputs) {
    two_sets(inputs, game.pieces.of(TIGERS), game.pieces.of(GOATS), POINTS);
    count(inputs, game.in_hand.into(), 20);
    count(inputs, game.captured.into(), 7);
    let (steps, jumps) = game.count_tiger_moves();
    count(inputs, steps, 20);
    count(inputs, jumps, 3);
    count(inputs, game.steppers(TIGERS).count(), 4);
    game.turn.write_stall(inputs, Turn::QUIET_LIMIT);
}

pub(crate) fn symmetry<V: Variant>(game: &Hunt<V>, index: usize) -> Option<Hunt<V>> {
    Some(Hunt { pieces: V::layout().mirror(index)?.pieces(&game.pieces), ..*game })
}

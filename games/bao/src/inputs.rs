//! The position as a network sees it.

use bestreply_games_common::learning::count;
use bestreply_gametree::Inputs;

use crate::Bao;
use crate::ring::Ring;
use crate::rules::{NO_BAR, Side};

#[inline(always)]
pub(crate) fn write(game: &Bao, inputs: &mut impl Inputs) {
    write_side(game.sides[0], inputs);
    write_side(game.sides[1], inputs);
    count(inputs, game.sides[0].hand.into(), 22);
}

#[inline(always)]
fn write_side(side: Side, inputs: &mut impl Inputs) {
    let (seeds, [front, back]) = (side.ring.0.to_le_bytes(), side.ring.totals());
    for &seeds in &seeds[..8] {
        count(inputs, seeds.into(), 16);
    }
    for &seeds in &seeds[8..] {
        count(inputs, seeds.into(), 8);
    }
    count(inputs, front, 40);
    count(inputs, front + back, 64);
    count(inputs, side.has_house.into(), 1);
}

/// The board is the same from left and right once both houses are gone.
pub(crate) fn symmetry(game: &Bao, index: usize) -> Option<Bao> {
    let mirror = |side: Side| Side { ring: Ring(side.ring.0.swap_bytes().rotate_left(64)), ..side };
    let is_plain = game.barred == NO_BAR && game.sides.iter().all(|side| !side.has_house);
    (index == 0 && is_plain).then(|| Bao { sides: game.sides.map(mirror), ..*game })
}

//! The position as a network sees it. The sides differ, so the attackers always come first.

use bestreply_games_common::learning::count;
use bestreply_games_common::rook::{self, EDGE, neighbours};
use bestreply_games_common::{Bits, OnBoard};
use bestreply_gametree::Inputs;

use crate::Tablut;
use crate::rules::{ATTACKERS, DEFENDERS};

const SQUARES: usize = 89;

#[inline(always)]
pub(crate) fn write(game: &Tablut, inputs: &mut impl Inputs) {
    let (attackers, king) = (game.pieces.of(ATTACKERS), game.king_set());
    let defenders = game.pieces.of(DEFENDERS) ^ king;
    inputs.wide_set(attackers, SQUARES);
    inputs.wide_set(defenders, SQUARES);
    inputs.one_of(game.king.into(), SQUARES);
    count(inputs, attackers.count(), 16);
    count(inputs, defenders.count(), 8);

    let routes = rook::reach(game.king, game.pieces.all()).0;
    count(inputs, routes.count(), 16);
    count(inputs, (routes & EDGE).count().min(3) + 4 * (routes & game.exits()).count().min(2), 11);
    let beside = |pieces: u128| (neighbours(king) & pieces).count();
    count(inputs, beside(attackers) + 5 * beside(defenders), 24);
}

pub(crate) fn symmetry(game: &Tablut, index: usize) -> Option<Tablut> {
    let mirror = Tablut::layout().mirror(index)?;
    Some(Tablut { pieces: mirror.pieces(&game.pieces), king: mirror.point(game.king), ..*game })
}

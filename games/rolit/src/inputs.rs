//! The position as a network sees it: each seat's balls, from the mover on.

use bestreply_gametree::{Game, Inputs};

use crate::Rolit;
use crate::board::reflect;

#[inline(always)]
pub(crate) fn write(game: &Rolit, inputs: &mut impl Inputs) {
    for seat in (game.to_move()..game.seats()).chain(0..game.to_move()) {
        inputs.set(game.balls[seat], 64);
    }
    inputs.one_of(game.occupied.count_zeros() as usize / 2, 31);
}

pub(crate) fn symmetry(game: &Rolit, index: usize) -> Option<Rolit> {
    let image = |squares| reflect(squares, index + 1);
    let (balls, occupied) = (game.balls.map(image), image(game.occupied));
    (index < 7).then_some(Rolit { balls, occupied, ..*game })
}

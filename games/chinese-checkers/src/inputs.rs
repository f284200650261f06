//! The position as a network sees it: each seat's marbles, from the mover on, as if that seat had
//! started at the bottom.

use std::sync::LazyLock;

use bestreply_gametree::{Game, Inputs};

use crate::ChineseCheckers;
use crate::board::{GEOMETRY, holes, holes_of, upright};

/// The holes on which one seat may stop.
const HOLES: usize = 81;
const FEWEST_STEPS: usize = 20;
const MOST_STEPS: usize = 140;

/// By start point and hole: the place of its upright image among the bottom seat's holes.
static UPRIGHT: LazyLock<[[u8; 256]; 6]> = LazyLock::new(|| {
    let own: Vec<_> = holes_of(GEOMETRY.allowed[0]).map(|hole| upright(0, hole)).collect();
    std::array::from_fn(|start| {
        let mut places = [0; 256];
        for hole in holes() {
            let place = own.iter().position(|&place| place == upright(start, hole));
            places[usize::from(hole)] = place.unwrap_or(0) as u8;
        }
        places
    })
});

#[inline(always)]
pub(crate) fn write(game: &ChineseCheckers, inputs: &mut impl Inputs) {
    let upright = &*UPRIGHT;
    for seat in (game.to_move()..game.seats()).chain(0..game.to_move()) {
        let (start, mut marbles, mut steps) = (game.start(seat), 0u128, 0);
        for hole in game.holes_of_seat(seat).map(usize::from) {
            marbles |= 1 << (upright[start][hole] % 128);
            steps += usize::from(GEOMETRY.distance[start][hole]);
        }
        inputs.wide_set(marbles, HOLES);
        inputs.one_of((steps - FEWEST_STEPS) / 8, (MOST_STEPS - FEWEST_STEPS) / 8 + 1);
    }
}

#[cfg(test)]
mod tests {
    use bestreply_gametree::engine::Written;

    use super::*;

    #[test]
    fn every_seat_looks_the_same_at_the_start() {
        let values = Written::of(&ChineseCheckers::new(6).unwrap()).values;
        assert_eq!(values[0].count_ones() + values[1].count_ones(), 10);
        assert_eq!(values, values[..3].repeat(6));
    }
}

//! Rook moves on a board of nine by nine.

use bestreply_gametree::BoardStyle;

use crate::lines::{beside, rectangle};
use crate::{Bits, Layout};

/// The width of the board.
pub const FILES: i32 = 9;
/// Every square.
pub const BOARD: u128 = rectangle(FILES, 9, false);
/// The outermost squares.
pub const EDGE: u128 = BOARD & !(BOARD << 11 & BOARD >> 11);
/// The four corners.
pub const CORNERS: u128 = 1 | 1 << 8 | 1 << 80 | 1 << 88;
/// The offsets to the next square in each direction. Even ones lead up the bits.
pub const OFFSETS: [i32; 4] = [1, -1, 10, -10];

/// By square and direction: the squares from there to the edge.
static RAYS: [[u128; 4]; 128] = {
    let (mut rays, mut index) = ([[0; 4]; 128], 0);
    while index < 90 * 4 {
        let (from, direction) = (index / 4, index % 4);
        let mut to = from as i32 + OFFSETS[direction];
        while BOARD >> from & 1 != 0 && to >= 0 && BOARD >> to & 1 != 0 {
            rays[from][direction] |= 1 << to;
            to += OFFSETS[direction];
        }
        index += 1;
    }
    rays
};

/// The board's names and places.
pub fn layout() -> Layout {
    Layout::grid(BoardStyle::Squares, 9, 9)
}

/// The squares beside any of `set`.
#[inline(always)]
pub fn neighbours(set: u128) -> u128 {
    beside(set, FILES) & BOARD
}

/// The squares from `from` in one direction, up to but not including the first of `blockers`;
/// and that blocker, if there is one.
#[inline(always)]
pub fn run(from: u8, direction: usize, blockers: u128) -> (u128, u128) {
    let ray = RAYS[usize::from(from % 128)][direction];
    let blockers = ray & blockers;
    if direction.is_multiple_of(2) {
        (ray & !blockers & blockers.wrapping_sub(1), blockers & blockers.wrapping_neg())
    } else {
        let through_nearest = u128::MAX.unbounded_shr(blockers.leading_zeros());
        (ray & !through_nearest, through_nearest ^ through_nearest >> 1)
    }
}

/// The empty squares that a rook on `from` reaches, and the pieces that stop it.
#[inline(always)]
pub fn reach(from: u8, occupied: u128) -> (u128, u128) {
    let runs = [
        run(from, 0, occupied),
        run(from, 1, occupied),
        run(from, 2, occupied),
        run(from, 3, occupied),
    ];
    (runs[0].0 | runs[1].0 | runs[2].0 | runs[3].0, runs[0].1 | runs[1].1 | runs[2].1 | runs[3].1)
}

/// The `empty` squares that any of `rooks` reaches.
#[inline(always)]
pub fn reach_of_all(rooks: u128, empty: u128) -> u128 {
    let mut reached = 0;
    crate::each_direction!(direction < 4 => {
        // Each round doubles the distance covered.
        let (offset, mut open) = (OFFSETS[direction], empty);
        let mut run = rooks.shifted(offset) & open;
        for distance in [1, 2, 4] {
            run |= run.shifted(offset * distance) & open;
            open &= open.shifted(offset * distance);
        }
        reached |= run;
    });
    reached
}

/// Adds a move from `from` to each of `targets`.
#[inline(always)]
pub fn push_moves<G>(from: u8, targets: u128, moves: &mut Vec<crate::Move<G>>) {
    for (base, mut half) in [(0, targets as u64), (64, (targets >> 64) as u64)] {
        moves.extend((0..half.count_ones()).map(|_| {
            let to = base + half.first();
            half = half.rest();
            crate::Move::step(from, to)
        }));
    }
}

/// Whether one of `rooks` can go from `from` to `to`, which may be any numbers at all.
#[inline(always)]
pub fn connects(from: u8, to: u8, rooks: u128, occupied: u128) -> bool {
    from < 128 && to < 128 && rooks.has(from) && reach(from, occupied).0.has(to)
}

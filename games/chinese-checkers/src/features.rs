//! What the evaluations measure. Each feature is a cost, counted over one seat's marbles.

use bestreply_gametree::{Game, Seat};

use crate::ChineseCheckers;
use crate::board::{
    CENTRE, GEOMETRY, Hole, Holes, JUMP_SHIFTS, MARBLES, contains, holes_of, opposite,
    steps_between,
};
use crate::lanes::Lanes;

#[rustfmt::skip]
pub(crate) const NAMES: [&str; 24] = [
    "distance-1", "distance-2", "distance-3", "distance-4", "distance-5", "distance-6",
    "distance-7", "distance-8", "distance-9", "distance-10", "distance-11", "distance-12",
    "distance-13", "distance-14", "distance-15", "distance-16",
    "aside-3", "aside-4", "aside-5-6", "aside-7-8", "entrance", "aside-1-2", "rungs", "last-hole",
];
pub(crate) const RUNGS: usize = 22;
pub(crate) const LAST_HOLE: usize = 23;
const ASIDE: [Option<usize>; 9] =
    [None, Some(21), Some(21), Some(16), Some(17), Some(18), Some(18), Some(19), Some(19)];
const ENTRANCE: usize = 20;

/// The features that a marble counts toward by standing in `hole`.
pub(crate) fn of_hole(start: usize, hole: Hole) -> impl Iterator<Item = usize> {
    let distance = usize::from(GEOMETRY.distance[start][usize::from(hole)]);
    let aside = usize::from(GEOMETRY.aside[start][usize::from(hole)]);
    let across = match distance {
        0..=2 => None,
        // Filling the corners first leaves the holes that are easiest to reach for last.
        3 => (aside < 3).then_some(ENTRANCE),
        _ => ASIDE.get(aside).copied().flatten(),
    };
    distance.checked_sub(1).into_iter().chain(across)
}

/// The two axes along which a seat's marbles go forward.
#[inline(always)]
pub(crate) fn forward_axes(start: usize) -> [usize; 2] {
    [[1, 2], [0, 1], [0, 2]][start % 3]
}

/// The pairs of marbles in the hexagon that one straight chain could leap in turn.
#[inline(always)]
pub(crate) fn rungs(start: usize, marbles: &Holes) -> i32 {
    let inside = marbles.and(GEOMETRY.regions[CENTRE]);
    let mut count = 0;
    for axis in forward_axes(start) {
        for (word, lower_ends) in inside.into_iter().zip(GEOMETRY.can_jump[axis]) {
            count += (word & lower_ends & word >> JUMP_SHIFTS[axis]).count_ones();
        }
    }
    count as i32
}

/// When one hole of the target is left to fill, how near the nearest marble outside has come.
#[inline(always)]
pub(crate) fn nearness_to_last_hole(game: &ChineseCheckers, seat: Seat) -> i32 {
    let target = opposite(game.start(seat));
    if game.filled[target] != MARBLES - 1 || game.arrived[target] == 0 {
        return 0;
    }
    let point = &GEOMETRY.regions[target];
    let last = holes_of(*point).find(|&hole| !contains(&game.occupied, hole)).unwrap_or_default();
    let outside = holes_of(game.marbles[seat]).filter(|&hole| !contains(point, hole));
    outside.map(|hole| 17 - steps_between(hole, last)).max().unwrap_or(0)
}

/// The others' counts, less those of `seat` once for each of the others.
pub(crate) fn relative(game: &ChineseCheckers, seat: Seat) -> [i32; NAMES.len()] {
    let mut features = [0; NAMES.len()];
    for owner in 0..game.seats() {
        let (start, marbles) = (game.start(owner), &game.marbles[owner]);
        let sign = if owner == seat { 1 - game.seats() as i32 } else { 1 };
        for feature in holes_of(*marbles).flat_map(|hole| of_hole(start, hole)) {
            features[feature] += sign;
        }
        features[RUNGS] += sign * rungs(start, marbles);
        features[LAST_HOLE] += sign * nearness_to_last_hole(game, owner);
    }
    features
}

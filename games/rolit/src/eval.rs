//! The classic evaluation.

use bestreply_gametree::{Evaluator, Game, Seat, Tuning, with_cpu_features};

use crate::Rolit;
use crate::board::{CORNERS, EDGE, around, sideways, up_and_down};

const CORNER: i32 = 160;
/// A ball on the edge in an unbroken line from its seat's corner, which can never turn.
const ANCHORED: i32 = 40;
const ON_EDGE: i32 = 15;
/// A ball that touches an empty corner lets another seat play there.
const BESIDE_EMPTY_CORNER: i32 = -45;
/// A ball that touches an empty square is likely to turn again.
const EXPOSED: i32 = -4;
/// A ball's own worth grows from nothing to this as the board fills.
const BALL_AT_THE_END: i32 = 32;

/// Corners, edges and, more as the board fills, balls: a seat's own against the others' mean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

#[inline(always)]
fn anchored(own: u64) -> u64 {
    let grow = |line: u64| line | (sideways(line) | up_and_down(line)) & own & EDGE;
    (0..6).fold(own & CORNERS, |line, _| grow(line))
}

#[inline(always)]
fn worth(game: &Rolit, seat: Seat) -> i32 {
    let (own, empty) = (game.balls[seat], !game.occupied);
    let count = |squares: u64| (own & squares).count_ones() as i32;
    let filled = game.occupied.count_ones() as i32;
    CORNER * count(CORNERS)
        + ANCHORED * count(anchored(own))
        + ON_EDGE * count(EDGE)
        + BESIDE_EMPTY_CORNER * count(around(CORNERS & empty))
        + EXPOSED * count(around(empty))
        + BALL_AT_THE_END * count(own) * filled.pow(3) / 64i32.pow(3)
}

impl Evaluator<Rolit> for Classic {
    #[inline(always)]
    fn score(&self, game: &Rolit, seat: Seat) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || {
                let others = (0..game.seats()).filter(|&other| other != seat);
                let total: i32 = others.map(|other| worth(game, other)).sum();
                worth(game, seat) - total / (game.seats() as i32 - 1)
            },
        )
    }

    fn tuning(&self, game: &Rolit) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.max_pair_sum = (game.seats() == 2).then_some(0);
        tuning
    }
}

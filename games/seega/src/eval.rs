//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::lines::{beside, diagonally_beside};
use bestreply_games_common::{Bits, PIECE, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Seega;
use crate::rules::{BOARD, CENTRE};

const HOLDING_CENTRE: i32 = 12;
const STEP: i32 = 2;

/// 100 for each piece, 12 for holding the centre and, once all are placed, 2 for each step on
/// offer, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Seega> for Classic {
    #[inline(always)]
    fn score(&self, game: &Seega, seat: Seat) -> i32 {
        own_minus_other(
            seat,
            #[inline(always)]
            |seat| {
                let steps = if game.is_placing() { 0 } else { game.count_steps(seat) };
                [PIECE * game.total(seat)
                    + HOLDING_CENTRE * (game.pieces.of(seat) & CENTRE).count()
                    + STEP * steps]
            },
        )[0]
    }

    fn tuning(&self, _game: &Seega) -> Tuning {
        zero_sum(8)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 15] = [
    "pieces", "ahead", "centre", "corners", "edge", "side-by-side", "steps", "captures-on-move",
    "captures-waiting", "in-chain", "to-move", "placed-beside-centre", "placed-mid-edge", "placed-corners",
    "placed-inner-corners",
];

#[inline(always)]
pub(crate) fn features(game: &Seega, seat: Seat) -> [i32; FEATURES.len()] {
    const INNER: u32 = BOARD << 7 & BOARD >> 7;
    const CORNERS: u32 = 1 | 1 << 4 | 1 << 24 | 1 << 28;
    const MID_EDGES: u32 = 1 << 2 | 1 << 12 | 1 << 16 | 1 << 26;
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let own = game.pieces.of(seat);
            let (placed, moving) = if game.is_placing() { (own, 0) } else { (0, own) };
            let on_move = i32::from(seat == game.to_move() && !game.is_placing());
            let captures = (game.capture_points(seat) & beside(moving, 5)).count().min(2);
            [
                game.total(seat),
                (game.total(seat) > game.total(1 - seat)).into(),
                (moving & CENTRE).count(),
                (moving & CORNERS).count(),
                (moving & !INNER).count(),
                (moving & beside(moving, 5)).count(),
                if game.is_placing() { 0 } else { game.count_steps(seat) },
                captures * on_move,
                captures * (1 - on_move),
                i32::from(game.chain.any()) * on_move,
                on_move,
                (placed & beside(CENTRE, 5)).count(),
                (placed & MID_EDGES).count(),
                (placed & CORNERS).count(),
                (placed & diagonally_beside(CENTRE, 5)).count(),
            ]
        },
    )
}

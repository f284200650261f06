//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::lines::beside;
use bestreply_games_common::{Bits, PIECE, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Alquerque;
use crate::rules::{BOARD, STRONG};

/// 100 for each piece, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Alquerque> for Classic {
    #[inline(always)]
    fn score(&self, game: &Alquerque, seat: Seat) -> i32 {
        PIECE * game.pieces.lead(seat)
    }

    /// With no jump to make, nothing changes, so long as one step cannot block the opponent.
    #[inline(always)]
    fn best_gain(&self, game: &Alquerque, _seat: Seat) -> Option<i32> {
        let quiet = !game.all_jumpers(game.to_move()).any() && !game.turn.is_about_to_stall();
        (quiet && game.step_targets(game.turn.other()).rest().any()).then_some(0)
    }

    fn tuning(&self, _game: &Alquerque) -> Tuning {
        zero_sum(1)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 11] = [
    "pieces", "pieces-late", "corners", "edge", "strong-points", "centre", "supported", "free-points",
    "jumpers-on-move", "jumpers-waiting", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &Alquerque, seat: Seat) -> [i32; FEATURES.len()] {
    const INNER: u32 = BOARD << 7 & BOARD >> 7;
    const CORNERS: u32 = 1 | 1 << 4 | 1 << 24 | 1 << 28;
    let lateness = (24 - game.pieces.all().count()) / 4;
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (own, on_move) = (game.pieces.of(seat), i32::from(seat == game.to_move()));
            let jumpers = game.all_jumpers(seat).count().min(2);
            [
                own.count(),
                own.count() * lateness,
                (own & CORNERS).count(),
                (own & !INNER).count(),
                (own & STRONG).count(),
                own.has(14).into(),
                (own & beside(own, 5)).count(),
                game.step_targets(seat).count(),
                jumpers * on_move,
                jumpers * (1 - on_move),
                on_move,
            ]
        },
    )
}

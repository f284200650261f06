//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::lines::beside;
use bestreply_games_common::{Bits, PIECE, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Fanorona;
use crate::rules::{BOARD, Chain, STRONG};

const STRONG_POINT: i32 = 4;
const INNER: u64 = BOARD << 11 & BOARD >> 11;

/// 100 for each piece and 4 more if it stands where eight lines meet, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Fanorona> for Classic {
    #[inline(always)]
    fn score(&self, game: &Fanorona, seat: Seat) -> i32 {
        let strong = |seat| (game.pieces.of(seat) & STRONG & INNER).count();
        PIECE * game.pieces.lead(seat) + STRONG_POINT * (strong(seat) - strong(1 - seat))
    }

    fn tuning(&self, _game: &Fanorona) -> Tuning {
        zero_sum(10)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 12] = [
    "pieces", "pieces-late", "last-piece", "strong-points", "inner-points", "inner-strong-points",
    "side-by-side", "free-points", "capturers-on-move", "capturers-waiting", "in-chain", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &Fanorona, seat: Seat) -> [i32; FEATURES.len()] {
    let lateness = (44 - game.pieces.all().count()).pow(2) / 300;
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (own, on_move) = (game.pieces.of(seat), i32::from(seat == game.to_move()));
            let capturers = game.all_capturers(seat, &Chain::default()).count().min(2);
            [
                own.count(),
                own.count() * lateness,
                (own.count() == 1).into(),
                (own & STRONG).count(),
                (own & INNER).count(),
                (own & INNER & STRONG).count(),
                (own & beside(own, 9)).count(),
                game.step_targets(seat).count(),
                capturers * on_move,
                capturers * (1 - on_move),
                i32::from(game.chain.held.any()) * on_move,
                on_move,
            ]
        },
    )
}

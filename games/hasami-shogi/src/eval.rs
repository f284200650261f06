//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::lines::diagonally_beside;
use bestreply_games_common::rook::{self, CORNERS, EDGE, FILES, neighbours};
use bestreply_games_common::{Bits, PIECE, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::rules::WINNING_LEAD;
use crate::{HasamiShogi, Move};

/// 100 for each piece, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

/// Whether a move that takes nothing leaves the game going.
#[inline(always)]
fn is_calm(game: &HasamiShogi) -> bool {
    let other = game.turn.other();
    let replies = neighbours(game.pieces.of(other)) & game.empty();
    replies.rest().any() && game.pieces.lead(other) < WINNING_LEAD && !game.turn.is_about_to_stall()
}

impl Evaluator<HasamiShogi> for Classic {
    #[inline(always)]
    fn score(&self, game: &HasamiShogi, seat: Seat) -> i32 {
        PIECE * game.pieces.lead(seat)
    }

    #[inline(always)]
    fn gain(&self, game: &HasamiShogi, mv: Move, _seat: Seat) -> Option<i32> {
        (!game.is_capture(mv) && is_calm(game)).then_some(0)
    }

    #[inline(always)]
    fn best_gain(&self, game: &HasamiShogi, _seat: Seat) -> Option<i32> {
        let suspects = game.suspect_squares(game.to_move());
        let may_capture = suspects.any()
            && (rook::reach_of_all(game.pieces.of(game.to_move()), game.empty()) & suspects).any();
        (!may_capture && is_calm(game)).then_some(0)
    }

    fn tuning(&self, _game: &HasamiShogi) -> Tuning {
        zero_sum(1)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 11] = [
    "pieces", "two-ahead", "corners", "edge", "side-by-side", "diagonal-pairs", "squares", "half-closed-rows",
    "captures-on-move", "captures-waiting", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &HasamiShogi, seat: Seat) -> [i32; FEATURES.len()] {
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (own, on_move) = (game.pieces.of(seat), i32::from(seat == game.to_move()));
            let (reach, closing) =
                (rook::reach_of_all(own, game.empty()), game.closing_squares(seat));
            let captures = (reach & closing).count().min(2);
            [
                own.count(),
                (game.pieces.lead(seat) >= 2).into(),
                (own & CORNERS).count(),
                (own & EDGE).count(),
                (own & neighbours(own)).count(),
                (own & diagonally_beside(own, FILES)).count(),
                reach.count(),
                closing.count(),
                captures.min(1) * on_move,
                captures * (1 - on_move),
                on_move,
            ]
        },
    )
}

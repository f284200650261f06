//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::rook::{self, BOARD, CORNERS, EDGE, neighbours};
use bestreply_games_common::{Bits, for_seat, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::rules::{ATTACKERS, DEFENDERS, THRONE};
use crate::{Move, Tablut};

const ATTACKER: i32 = 8;
const DEFENDER: i32 = 16;
const KING_DISTANCE: i32 = 5;

/// For the attackers: 8 for each of them, less 16 for each defender, and 5 for each square that
/// the king is from the nearest corner along ranks and files. For the defenders, its negative.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

#[inline(always)]
fn distance_to_corner(square: u8) -> i32 {
    let (file, rank) = (i32::from(square % 10), i32::from(square / 10));
    file.min(8 - file) + rank.min(8 - rank)
}

/// Whether a move that takes nothing, and is no escape, leaves the game going.
#[inline(always)]
fn is_calm(game: &Tablut) -> bool {
    let replies =
        neighbours(game.pieces.of(game.turn.other())) & game.empty() & !game.royal_squares();
    replies.rest().any() && !game.turn.is_about_to_stall()
}

#[inline(always)]
fn king_move_gain(game: &Tablut, to: u8) -> i32 {
    KING_DISTANCE * (distance_to_corner(to) - distance_to_corner(game.king))
}

impl Evaluator<Tablut> for Classic {
    #[inline(always)]
    fn score(&self, game: &Tablut, seat: Seat) -> i32 {
        let [attackers, with_king] = game.pieces.counts();
        for_seat(
            seat,
            ATTACKER * attackers - DEFENDER * (with_king - 1)
                + KING_DISTANCE * distance_to_corner(game.king),
        )
    }

    #[inline(always)]
    fn gain(&self, game: &Tablut, mv: Move, seat: Seat) -> Option<i32> {
        let by_king = mv.origin() == game.king;
        let escapes = by_king && game.exits().has(mv.target());
        let plain = !game.is_capture(mv) && !escapes && is_calm(game);
        plain.then(|| if by_king { for_seat(seat, king_move_gain(game, mv.target())) } else { 0 })
    }

    /// With nothing to capture, only a move of the king changes the score.
    #[inline(always)]
    fn best_gain(&self, game: &Tablut, seat: Seat) -> Option<i32> {
        let (mover, empty) = (game.to_move(), game.empty());
        let soldiers = rook::reach_of_all(game.pieces.of(mover) & !game.king_set(), empty)
            & !game.royal_squares();
        let king = if mover == DEFENDERS { rook::reach(game.king, !empty).0 } else { 0 };
        let eventful = (soldiers | king) & game.capture_squares(mover) | king & game.exits();
        (soldiers.any() && !eventful.any() && is_calm(game)).then(|| {
            for_seat(seat, king.points().map(|to| king_move_gain(game, to)).fold(0, i32::min))
        })
    }

    fn tuning(&self, _game: &Tablut) -> Tuning {
        zero_sum(3)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 15] = [
    "attackers", "defenders", "king-distance", "king-on-throne", "king-on-edge", "king-squares",
    "king-edge-routes", "king-exits-waiting", "king-exits-on-move", "attackers-beside-king",
    "defenders-beside-king", "corner-guards", "attackers-on-edge", "attackers-to-move", "bias",
];

#[inline(always)]
pub(crate) fn features(game: &Tablut, seat: Seat) -> [i32; FEATURES.len()] {
    // Three squares across a corner seal it.
    let guard_posts = neighbours(neighbours(CORNERS)) & BOARD & !CORNERS;
    let (attackers, defenders, king) =
        (game.pieces.of(ATTACKERS), game.pieces.of(DEFENDERS), game.king_set());
    let routes = rook::reach(game.king, game.pieces.all()).0;
    let (exits, on_move) =
        ((routes & game.exits()).count(), i32::from(game.to_move() == ATTACKERS));
    let for_attackers = [
        attackers.count(),
        defenders.count() - 1,
        distance_to_corner(game.king),
        (king == THRONE).into(),
        (king & EDGE).count(),
        routes.count(),
        (routes & EDGE).count().min(3),
        exits * on_move,
        exits.min(1) * (1 - on_move),
        (neighbours(king) & attackers).count(),
        (neighbours(king) & defenders).count(),
        (attackers & guard_posts).count(),
        (attackers & EDGE).count(),
        on_move,
        1,
    ];
    for_attackers.map(|term| for_seat(seat, term))
}

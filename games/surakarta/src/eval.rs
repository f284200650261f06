//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, PIECE, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Surakarta;

const TARGET: i32 = 5;

/// 100 for each piece and 5 for each enemy piece that could be captured, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Surakarta> for Classic {
    #[inline(always)]
    fn score(&self, game: &Surakarta, seat: Seat) -> i32 {
        let attacked = game.attacked();
        let targets = |seat: Seat| (attacked & game.pieces.of(1 - seat)).count();
        PIECE * game.pieces.lead(seat) + TARGET * (targets(seat) - targets(1 - seat))
    }

    /// A step can at best attack every enemy and end every threat.
    #[inline(always)]
    fn gain_limit(&self, game: &Surakarta, _seat: Seat) -> Option<i32> {
        let (attacked, other) = (game.attacked(), game.turn.other());
        let enemies = game.pieces.of(other);
        let goes_on = game.step_targets(other).rest().any() & !game.turn.is_about_to_stall();
        goes_on.then(|| TARGET * (enemies ^ attacked).count())
    }

    fn tuning(&self, _game: &Surakarta) -> Tuning {
        zero_sum(6)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 13] = [
    "pieces", "ahead", "pieces-late", "corners", "inner-circuit-edge", "outer-circuit-edge", "inner-crossings",
    "both-circuits", "centre", "free-points", "targets-on-move", "targets-waiting", "to-move",
];

/// The points that are so many files and ranks from a corner, in either order.
const fn from_corner(a: u32, b: u32) -> u64 {
    let (mut set, mut mirror) = (0, 0);
    while mirror < 8 {
        let (file, rank) = if mirror & 4 == 0 { (a, b) } else { (b, a) };
        let (file, rank) = ([file, 5 - file][mirror & 1], [rank, 5 - rank][mirror >> 1 & 1]);
        set |= 1 << (7 * rank + file);
        mirror += 1;
    }
    set
}

#[inline(always)]
pub(crate) fn features(game: &Surakarta, seat: Seat) -> [i32; FEATURES.len()] {
    let (attacked, lateness) = (game.attacked(), (24 - game.pieces.all().count()) / 4);
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (own, on_move) = (game.pieces.of(seat), i32::from(seat == game.to_move()));
            let targets = (attacked & game.pieces.of(1 - seat)).count();
            [
                own.count(),
                (game.pieces.lead(seat) > 0).into(),
                own.count() * lateness,
                (own & const { from_corner(0, 0) }).count(),
                (own & const { from_corner(0, 1) }).count(),
                (own & const { from_corner(0, 2) }).count(),
                (own & const { from_corner(1, 1) }).count(),
                (own & const { from_corner(1, 2) }).count(),
                (own & const { from_corner(2, 2) }).count(),
                game.step_targets(seat).count(),
                targets * on_move,
                targets * (1 - on_move),
                on_move,
            ]
        },
    )
}

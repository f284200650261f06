//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Ur;
use crate::rules::{HOME, MIDDLE_ROW, PIECES, SAFE, Side, WAYS};

/// The sum of the squares of one's pieces, less the opponent's. A win is worth 105, the most that
/// the sum can be.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Ur> for Classic {
    #[inline(always)]
    fn score(&self, game: &Ur, seat: Seat) -> i32 {
        progress(game.sides[seat]) - progress(game.sides[1 - seat])
    }

    fn tuning(&self, _game: &Ur) -> Tuning {
        let mut tuning = zero_sum(2);
        tuning.win_value = (PIECES * HOME).into();
        tuning
    }
}

#[inline(always)]
fn progress(side: Side) -> i32 {
    i32::from(side.home * HOME + side.squares().points().sum::<u8>())
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 20] = [
    "square-1", "square-2", "square-3", "square-4", "square-5", "square-6", "square-7", "square-8",
    "square-9", "square-10", "square-11", "square-12", "square-13", "square-14", "home",
    "progress-late", "guarding", "threats", "to-move", "to-move-late",
];

#[inline(always)]
pub(crate) fn features(game: &Ur, seat: Seat) -> [i32; FEATURES.len()] {
    let lateness = i32::from(game.sides[0].home + game.sides[1].home);
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (own, other) = (game.sides[seat], game.sides[1 - seat]);
            let to_move = i32::from(seat == game.to_move());
            let yet_to_pass = i32::from(other.waiting) + (other.squares() & (SAFE - 1)).count();
            let rest = [
                own.home.into(),
                progress(own) * lateness * lateness / 64,
                i32::from(own.squares() & SAFE != 0) * yet_to_pass,
                to_move * threats(own, other),
                to_move,
                to_move * lateness,
            ];
            let squares = usize::from(HOME) - 1;
            std::array::from_fn(|index| match index.checked_sub(squares) {
                Some(later) => rest[later],
                None => (own.squares() >> (index + 1) & 1) as i32,
            })
        },
    )
}

/// The progress that `own` can expect to undo with its next roll, in quarters of a square.
#[inline(always)]
fn threats(own: Side, other: Side) -> i32 {
    let exposed = other.squares() & MIDDLE_ROW & !SAFE;
    let undone = |roll: usize| WAYS[roll] * (own.squares() << roll & exposed | 1).ilog2();
    (1..WAYS.len()).map(undone).sum::<u32>() as i32 / 4
}

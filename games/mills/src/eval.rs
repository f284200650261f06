//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, PIECE, own_minus_other};
use bestreply_gametree::Seat;

use crate::board::MIDDLES;
use crate::{Position, Squares};

const TWO_IN_LINE: i32 = 8;
const MILL: i32 = 26;

/// The names of [`Position::features`].
#[rustfmt::skip]
pub const FEATURES: [&str; 16] = [
    "pieces", "three-left", "four-left", "mills", "pairs-placing", "pairs-moving", "steps-placing",
    "steps-moving", "steps-to-three", "blocked-pieces", "crossroads", "middles", "closes-on-move",
    "closes-waiting", "running-mills", "to-move",
];

impl<const DIAGONALS: bool> Position<DIAGONALS> {
    /// The full mills of `seat`, and its lines of two whose third point is free.
    #[inline(always)]
    fn mills_and_pairs(&self, seat: Seat) -> (i32, i32) {
        let own = self.pieces.of(seat);
        let pairs = Squares::<DIAGONALS>::pairs(own);
        (
            ((pairs.around & own) << 8 | pairs.across & own & 0xff).count(),
            pairs.count_within(self.empty()),
        )
    }

    /// 100 for a piece, 26 for a mill and 8 for an open line of two, less the opponent's.
    #[inline(always)]
    pub fn classic_score(&self, seat: Seat) -> i32 {
        own_minus_other(
            seat,
            #[inline(always)]
            |seat| {
                let (mills, pairs) = self.mills_and_pairs(seat);
                [PIECE * self.total(seat) + MILL * mills + TWO_IN_LINE * pairs]
            },
        )[0]
    }

    /// The most that a move without a removal adds to [`classic_score`](Self::classic_score), if
    /// none can end the game: each line through its target makes or spoils a pair.
    #[inline(always)]
    pub fn classic_gain_limit(&self) -> Option<i32> {
        let other = self.turn.other();
        let exits = match self.in_hand(other) {
            0 => Squares::<DIAGONALS>::neighbours(self.pieces.of(other)) & self.empty(),
            _ => self.empty(),
        };
        // With no piece to remove, a move that closes a mill would count too.
        let is_quiet =
            self.pieces.of(other).any() & exits.rest().any() & !self.turn.is_about_to_stall();
        is_quiet.then_some(TWO_IN_LINE * if DIAGONALS { 3 } else { 2 })
    }

    /// The measurements that [`FEATURES`] names.
    #[inline(always)]
    pub fn features(&self, seat: Seat) -> [i32; FEATURES.len()] {
        own_minus_other(
            seat,
            #[inline(always)]
            |seat| {
                let (own, empty, total) = (self.pieces.of(seat), self.empty(), self.total(seat));
                let (lines, (mills, pairs)) =
                    (Squares::<DIAGONALS>::pairs(own), self.mills_and_pairs(seat));
                let (placing, on_move) =
                    (i32::from(self.in_hand(seat) > 0), i32::from(seat == self.turn.seat()));
                let (mut steps, mut closing) = (0, 0);
                for (targets, closed) in
                    Squares::<DIAGONALS>::steps(own).into_iter().zip(lines.closed_by_steps())
                {
                    steps += (targets & empty).count();
                    closing |= targets & empty & closed;
                }
                let running = closing & Squares::<DIAGONALS>::neighbours(own & lines.any());
                let closing =
                    if placing == 1 || total == 3 { lines.any() & empty } else { closing };
                [
                    total,
                    (total == 3).into(),
                    (total == 4).into(),
                    mills,
                    pairs * placing,
                    pairs * (1 - placing),
                    steps * placing,
                    steps * (1 - placing),
                    steps.min(3) * (1 - placing),
                    (own & !Squares::<DIAGONALS>::neighbours(empty)).count(),
                    (own & MIDDLES & 0xff00).count(),
                    (own & MIDDLES).count(),
                    closing.count().min(1) * on_move,
                    closing.count().min(2) * (1 - on_move),
                    running.count().min(1),
                    on_move,
                ]
            },
        )
    }
}

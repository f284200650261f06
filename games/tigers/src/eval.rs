//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, for_seat, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::rules::{GOATS, TIGERS};
use crate::{Hunt, Variant};

const CAPTURE: i32 = 120;
const THREAT: i32 = 45;
const TIGER_MOVE: i32 = 3;
const GOAT_PLACED: i32 = 6;

/// For the tigers: 120 for a goat captured, 45 for a jump on offer and 3 for any tiger move,
/// less 6 for a goat placed. For the goats, the negative of that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl<V: Variant> Evaluator<Hunt<V>> for Classic {
    #[inline(always)]
    fn score(&self, game: &Hunt<V>, seat: Seat) -> i32 {
        let (steps, jumps) = game.count_tiger_moves();
        let placed = V::PIECES[GOATS] - i32::from(game.in_hand);
        let for_tigers =
            CAPTURE * i32::from(game.captured) + THREAT * jumps + TIGER_MOVE * (steps + jumps)
                - GOAT_PLACED * placed;
        for_seat(seat, -for_tigers)
    }

    #[inline(always)]
    fn gain_limit(&self, game: &Hunt<V>, _seat: Seat) -> Option<i32> {
        let (tigers, goats, empty) = (game.pieces.of(TIGERS), game.pieces.of(GOATS), game.empty());
        let (reach, (_, jumps)) = (game.step_targets(TIGERS), game.count_tiger_moves());
        let (exits, limit) = if game.to_move() == GOATS {
            // A goat may end every threat, and block one point that all the tigers could step to.
            let placing = GOAT_PLACED * i32::from(game.in_hand > 0);
            (reach, (THREAT + TIGER_MOVE) * jumps + TIGER_MOVE * V::PIECES[TIGERS] + placing)
        } else {
            let mut prospects = 0;
            Hunt::<V>::BOARD.for_each_shift(
                #[inline(always)]
                |shift| prospects += shift.jumpers(tigers | reach, goats, tigers | empty).count(),
            );
            // The tiger had a step. The others may each gain one, to the point that it leaves.
            let steps = Hunt::<V>::BOARD.most_neighbours - 1 + V::PIECES[TIGERS] - 1;
            let exits = if game.in_hand > 0 { empty } else { game.step_targets(GOATS) };
            (exits, (THREAT + TIGER_MOVE) * (prospects - jumps) + TIGER_MOVE * steps)
        };
        (exits.rest().any() && !game.turn.is_about_to_stall()).then_some(limit)
    }

    fn tuning(&self, _game: &Hunt<V>) -> Tuning {
        zero_sum(10)
    }
}

pub(crate) const FEATURES: [&str; 14] = [
    "captured",
    "captured-squared",
    "captured-while-placing",
    "jumps-on-move",
    "jumps-waiting",
    "tiger-steps",
    "trapped-tigers",
    "goats-in-hand",
    "sheltered-points",
    "exposed-goats",
    "mobile-goats",
    "tiger-lines",
    "tigers-to-move",
    "bias",
];

impl<V: Variant> Hunt<V> {
    #[inline(always)]
    pub(crate) fn count_tiger_moves(&self) -> (i32, i32) {
        let (tigers, goats, empty) = (self.pieces.of(TIGERS), self.pieces.of(GOATS), self.empty());
        let (mut steps, mut jumps) = (0, 0);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| {
                steps += shift.steppers(tigers, empty).count();
                jumps += shift.jumpers(tigers, goats, empty).count();
            },
        );
        (steps, jumps)
    }

    #[inline(always)]
    pub(crate) fn measure(&self, seat: Seat) -> [i32; FEATURES.len()] {
        let (tigers, goats, empty) = (self.pieces.of(TIGERS), self.pieces.of(GOATS), self.empty());
        let (mut open_to_tigers, mut exposed, mut tiger_lines) = (0, 0, 0);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| {
                let jumps = shift.jumpers(tigers | empty, goats, tigers | empty);
                exposed |= jumps.rotate_left(shift.near);
                open_to_tigers |= shift.steppers(tigers | empty, empty).rotate_left(shift.near)
                    | jumps.rotate_left(shift.far);
                tiger_lines += (tigers & shift.jumps).count();
            },
        );
        let ((steps, jumps), captured) = (self.count_tiger_moves(), i32::from(self.captured));
        let on_move = i32::from(self.to_move() == TIGERS);
        let for_tigers = [
            captured,
            captured * captured,
            if self.in_hand > 0 { captured } else { 0 },
            jumps.min(1) * on_move,
            jumps.min(3) * (1 - on_move),
            steps,
            (tigers & !self.steppers(TIGERS) & !self.jumpers()).count(),
            self.in_hand.into(),
            (empty & !open_to_tigers).count().min(3),
            exposed.count(),
            if self.in_hand > 0 { 0 } else { self.steppers(GOATS).count() },
            tiger_lines,
            on_move,
            1,
        ];
        for_tigers.map(|term| for_seat(seat, -term))
    }
}

//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Seat, Tuning};
use bestreply_sowing::Pits;

use crate::Awale;
use crate::rules::{ONES, at_least};

const CAPTURED: i32 = 100;
const ON_OWN_SIDE: i32 = 2;

/// 100 for each seed captured and 2 for each on one's own side, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Awale> for Classic {
    #[inline(always)]
    fn score(&self, game: &Awale, seat: Seat) -> i32 {
        let worth =
            |seat| CAPTURED * game.store(seat) + ON_OWN_SIDE * game.pits().total(game.side(seat));
        worth(seat) - worth(1 - seat)
    }

    fn tuning(&self, _game: &Awale) -> Tuning {
        let mut tuning = zero_sum(20);
        // A pit's worth changes with its seeds, so what refuted one line says little.
        tuning.killers = false;
        tuning
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 15] = [
    "captured", "captured-late", "pit-1", "pit-2", "pit-3", "pit-4", "pit-5", "pit-6", "empty-pits",
    "weak-pits", "waiting-moves", "large-pits", "seeds-late", "empty-pits-late", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &Awale, seat: Seat) -> [i32; FEATURES.len()] {
    const SEEDS_TO_LEAVE_ROW: u64 = 0x0102_0304_0506;
    let lateness = (game.store(0) + game.store(1)) / 8;
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (side, pits) = (game.side(seat), game.pits());
            let (row, seeds) = (pits.rows[side], |pit| i32::from(pits.seeds(side, pit)));
            let occupied = at_least(row, ONES);
            [
                game.store(seat),
                game.store(seat) * lateness,
                seeds(0),
                seeds(1),
                seeds(2),
                seeds(3),
                seeds(4),
                seeds(5),
                6 - occupied.count(),
                (occupied & !at_least(row, 3 * ONES)).count(),
                (occupied & !at_least(row, SEEDS_TO_LEAVE_ROW)).count(),
                at_least(row, 12 * ONES).count(),
                pits.total(side) * lateness,
                (6 - occupied.count()) * lateness,
                i32::from(side == 0),
            ]
        },
    )
}

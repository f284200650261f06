//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Seat, Tuning};
use bestreply_sowing::Pits;

use crate::TogyzKumalak;
use crate::rules::{NO_TUZDIK, ONES};

const KAZAN: i32 = 6;
const TUZDIK: i32 = 12;

/// 6 for each seed in the kazan and 12 for having a tuzdik, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<TogyzKumalak> for Classic {
    #[inline(always)]
    fn score(&self, game: &TogyzKumalak, seat: Seat) -> i32 {
        let has_tuzdik = |seat| i32::from(game.pits().tuzdiks[game.side(seat)] != NO_TUZDIK);
        let worth = |seat| KAZAN * game.store(seat) + TUZDIK * has_tuzdik(seat);
        worth(seat) - worth(1 - seat)
    }

    fn tuning(&self, _game: &TogyzKumalak) -> Tuning {
        let mut tuning = zero_sum(7);
        // A pit's worth changes with its seeds, so what refuted one line says little.
        tuning.killers = false;
        tuning
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 13] = [
    "kazan", "kazan-late", "tuzdik", "tuzdik-early", "tuzdik-number", "tuzdik-central", "seeds",
    "seeds-late", "seeds-at-the-end", "odd-pits", "empty-pits", "waiting-moves", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &TogyzKumalak, seat: Seat) -> [i32; FEATURES.len()] {
    const SEEDS_TO_LEAVE_ROW: u128 = 0x01_0304_0506_0708_090a;
    const HIGHS: u128 = ONES << 7;
    let at_least = |row: u128, least: u128| (((row | HIGHS) - least) | row) & HIGHS;
    let lateness = (game.store(0) + game.store(1)) / 32;
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let (side, pits) = (game.side(seat), game.pits());
            let (row, tuzdik) = (pits.rows[side], i32::from(pits.tuzdiks[side]));
            let (has_tuzdik, occupied) =
                (i32::from(tuzdik != NO_TUZDIK.into()), at_least(row, ONES));
            [
                game.store(seat),
                game.store(seat) * lateness,
                has_tuzdik,
                has_tuzdik * (5 - lateness),
                has_tuzdik * tuzdik,
                has_tuzdik * (4 - (tuzdik - 4).abs()),
                pits.total(side),
                pits.total(side) * lateness,
                (6..9).map(|pit| i32::from(pits.seeds(side, pit))).sum(),
                (row & ONES).count(),
                9 - occupied.count(),
                (occupied & !at_least(row, SEEDS_TO_LEAVE_ROW)).count(),
                i32::from(side == 0),
            ]
        },
    )
}

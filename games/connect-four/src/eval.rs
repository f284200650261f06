//! The classic evaluation, and the features of the tuned one.

use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::ConnectFour;
use crate::board::{BOARD, ODD_ROWS, above, open_pairs};

const THREAT: i32 = 40;

/// The lines of four through each disc, and the empty cells that would complete one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<ConnectFour> for Classic {
    #[inline]
    fn score(&self, game: &ConnectFour, seat: Seat) -> i32 {
        let [own, other] = game.threats.map(|cells| (cells & !game.all).count_ones() as i32);
        let score = i32::from(game.lines) + THREAT * (own - other);
        if seat == game.to_move() { score } else { -score }
    }

    fn tuning(&self, _game: &ConnectFour) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.window = 4;
        // A column's worth changes with its height, so what refuted one line says little.
        (tuning.killers, tuning.history) = (false, false);
        tuning.max_pair_sum = Some(0);
        tuning
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 21] = [
    "lines", "lines-late", "wins-at-once", "to-move", "first-seat",
    "x-odd", "x-even", "x-lowest-odd", "x-lowest-even", "x-has-lowest-odd", "x-has-lowest-even", "x-stacked", "x-pairs",
    "o-odd", "o-even", "o-lowest-odd", "o-lowest-even", "o-has-lowest-odd", "o-has-lowest-even", "o-stacked", "o-pairs",
];

/// As the board fills, odd rows fall to the first seat and even rows to the second, so each seat's
/// threats have weights of their own.
#[inline(always)]
pub(crate) fn features(game: &ConnectFour, seat: Seat) -> [i32; FEATURES.len()] {
    let (empty, playable) = (BOARD & !game.all, game.playable());
    let (mover, count) = (game.to_move(), |cells: u64| cells.count_ones() as i32);
    let (for_seat, for_mover) = (1 - 2 * seat as i32, if seat == mover { 1 } else { -1 });
    // A threat that can be played at once is about to be blocked.
    let threats_of = |owner: Seat| game.threats[owner ^ mover] & empty & !playable;
    let measure = |owner: Seat| {
        let (threats, discs) =
            (threats_of(owner), if owner == mover { game.own } else { game.own ^ game.all });
        let lowest = threats & !above(threats_of(1 - owner));
        let (odd, even) = (count(lowest & ODD_ROWS), count(lowest & !ODD_ROWS));
        [
            count(threats & ODD_ROWS),
            count(threats & !ODD_ROWS),
            odd,
            even,
            odd.min(1),
            even.min(1),
            count(lowest & (game.threats[owner ^ mover] & empty) << 1),
            open_pairs(discs, empty),
        ]
        .map(|value| value * for_seat)
    };
    let lines = i32::from(game.lines) * for_mover;
    let wins = i32::from(game.threats[0] & playable != 0) * for_mover;
    let mut all = [0; FEATURES.len()];
    all[..5].copy_from_slice(&[
        lines,
        lines * i32::from(game.plies) / 16,
        wins,
        for_mover,
        for_seat,
    ]);
    all[5..13].copy_from_slice(&measure(0));
    all[13..].copy_from_slice(&measure(1));
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threat_above_an_enemys_is_not_the_lowest() {
        // In the fourth column, o threatens the second row and x the third.
        let game: ConnectFour =
            "......./......./......./xxx..../ooo..../xxo...o 0".parse().unwrap();
        let value = |name: &str, seat| {
            features(&game, seat)[FEATURES.iter().position(|&other| other == name).unwrap()]
        };
        let names = ["x-odd", "x-lowest-odd", "o-even", "o-lowest-even", "wins-at-once"];
        assert_eq!(names.map(|name| value(name, 0)), [1, 0, 1, 1, 0]);
        assert_eq!(names.map(|name| value(name, 1)), [-1, 0, -1, -1, 0]);
    }
}

//! The evaluations.

use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::ConnectFour;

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

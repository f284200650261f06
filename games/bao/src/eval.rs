//! The classic evaluation, and the features of the tuned one.

use bestreply_games_common::{Bits, own_minus_other, zero_sum};
use bestreply_gametree::{Evaluator, Game, Seat, Tuning};

use crate::Bao;
use crate::ring::{FRONT, HOUSE, KIMBI};

const CAPTURED: i32 = 10;
const IN_HAND: i32 = 1;

/// 10 for each seed captured, net, and 1 for each in hand, less the opponent's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Classic;

impl Evaluator<Bao> for Classic {
    #[inline(always)]
    fn score(&self, game: &Bao, seat: Seat) -> i32 {
        // Both begin with 32 seeds, so the difference in seeds held is that in seeds captured.
        let [own, other] = game.sides.map(|side| {
            let ([front, back], hand) = (side.ring.totals(), i32::from(side.hand));
            CAPTURED * (front + back + hand) + IN_HAND * hand
        });
        if seat == game.to_move() { own - other } else { other - own }
    }

    fn tuning(&self, _game: &Bao) -> Tuning {
        zero_sum(25)
    }
}

#[rustfmt::skip]
pub(crate) const FEATURES: [&str; 13] = [
    "front-seeds", "back-seeds", "seeds-in-mtaji", "front-pits", "front-pits-to-three",
    "sowable-front-pits", "sowable-back-pits", "kimbi-pits", "house", "house-seeds", "faced-seeds-waiting",
    "faced-pits-on-move", "to-move",
];

#[inline(always)]
pub(crate) fn features(game: &Bao, seat: Seat) -> [i32; FEATURES.len()] {
    own_minus_other(
        seat,
        #[inline(always)]
        |seat| {
            let index = seat ^ game.to_move();
            let (side, on_move) = (game.sides[index], i32::from(index == 0));
            let ([front, back], occupied) = (side.ring.totals(), side.ring.at_least(1) & FRONT);
            let (several, faced) =
                (side.ring.at_least(2), occupied & game.sides[1 - index].ring.faced());
            let most_at_risk = (0..8)
                .map(|pit| side.ring.seeds(pit) * u8::from(faced.has(pit)))
                .max()
                .unwrap_or(0);
            [
                front,
                back,
                if game.is_namua() { 0 } else { front + back },
                occupied.count(),
                occupied.count().min(3),
                (several & FRONT).count(),
                (several & !FRONT).count(),
                (occupied & KIMBI).count(),
                side.has_house.into(),
                if side.has_house { side.ring.seeds(HOUSE).into() } else { 0 },
                i32::from(most_at_risk) * (1 - on_move),
                faced.count() * on_move,
                on_move,
            ]
        },
    )
}

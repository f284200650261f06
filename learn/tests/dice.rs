//! Learning a game with dice.

use bestreply::prelude::*;
use bestreply::{Inputs, Network, Tuning};
use bestreply_learn::Learner;

const LENGTH: u8 = 5;

/// Each seat in turn tosses a loaded coin, and on heads may step forward. The first to the end
/// wins, or with `POINTS` is paid 2,000.
#[derive(Clone, Default, Hash)]
struct Walk<const POINTS: bool> {
    places: [u8; 2],
    turn: Seat,
    toss: Option<u8>,
}

impl<const POINTS: bool> Game for Walk<POINTS> {
    type Move = u8;
    const HAS_CHANCE: bool = true;

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn is_chance(&self) -> bool {
        self.toss.is_none()
    }
    fn chance_weight(&self, heads: u8) -> u32 {
        [1, 2][usize::from(heads)]
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..=self.toss.unwrap_or(1));
    }
    fn play(&mut self, mv: u8) {
        if self.toss.take().is_some() {
            self.places[self.turn] += mv;
            self.turn = 1 - self.turn;
        } else {
            self.toss = Some(mv);
        }
    }
    fn outcome(&self) -> Option<Outcome> {
        let winner = self.places.iter().position(|&place| place == LENGTH)?;
        let payoffs = [0, 1].map(|seat| if seat == winner { 2000 } else { -2000 });
        Some(if POINTS { Outcome::payoffs(payoffs) } else { Outcome::win(winner) })
    }
    fn inputs(&self, inputs: &mut impl Inputs) {
        for seat in [self.turn, 1 - self.turn] {
            inputs.one_of(self.places[seat].into(), LENGTH.into());
        }
    }
}

/// The chance of the seat that is about to toss, by the steps that each has left.
fn chance(own: u8, other: u8) -> f64 {
    if own == 0 || other == 0 {
        return f64::from(own == 0);
    }
    let (heads, tails) = (2.0 / 3.0, 1.0 / 3.0);
    let after_heads = 1.0 - chance(other, own - 1);
    (heads * after_heads + tails * heads * chance(own, other - 1)) / (1.0 - tails * tails)
}

/// Knows the true chances before each toss.
#[derive(Clone)]
struct Oracle;

impl<const POINTS: bool> Evaluator<Walk<POINTS>> for Oracle {
    fn score(&self, game: &Walk<POINTS>, seat: Seat) -> i32 {
        let [own, other] = [game.turn, 1 - game.turn].map(|seat| LENGTH - game.places[seat]);
        let value = (2.0 * chance(own, other) - 1.0) * if seat == game.turn { 1.0 } else { -1.0 };
        (if POINTS { 2000.0 * value } else { 500.0 * value / (1.0 - value * value).sqrt() }) as i32
    }

    fn tuning(&self, _game: &Walk<POINTS>) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.win_value, tuning.curve) = (2000, (!POINTS).then_some(500));
        tuning
    }
}

/// How far the chances of a network that has been saved lie from the true ones, on average.
fn error_after_learning<const POINTS: bool>(as_chance: impl Fn(f64, Tuning) -> f64) -> f64 {
    let start = Walk::<POINTS>::default();
    let learner = Learner::new("walk", start.clone()).unwrap().teacher(Oracle).threads(1).nodes(20);
    let bytes = learner.round_games(1000).games(2000).run().unwrap().to_bytes();
    let network = Network::from_bytes(&bytes, "walk", &start).unwrap();
    let close_races = (1..LENGTH).flat_map(|own| [[own, own], [own, own - 1], [own - 1, own]]);
    let error = |places: [u8; 2]| {
        let game = Walk { places, ..start.clone() };
        let learned = as_chance(network.score(&game, 0).into(), network.tuning(&game));
        (learned - chance(LENGTH - places[0], LENGTH - places[1])).abs()
    };
    close_races.clone().map(error).sum::<f64>() / close_races.count() as f64
}

#[test]
fn a_network_learns_the_winning_chances_before_the_roll() {
    let error = error_after_learning::<false>(|score, tuning| {
        0.5 + 0.5 * score / score.hypot(tuning.curve.unwrap().into())
    });
    assert!(error < 0.06, "{error}");
}

#[test]
fn a_network_learns_mean_payoffs_which_need_no_curve() {
    let error = error_after_learning::<true>(|score, tuning| {
        assert!(tuning.curve.is_none() && tuning.win_value >= 2000);
        0.5 + score / 4000.0
    });
    assert!(error < 0.06, "{error}");
}

//! Learning a game with dice.

use std::collections::HashMap;
use std::sync::Arc;

use bestreply::prelude::*;
use bestreply::{Inputs, Network, Tuning};
use bestreply_learn::Learner;

const LENGTH: u8 = 5;

/// Each seat in turn tosses a loaded coin, and on heads may step forward. The first to the end
/// wins, or with `POINTS` is paid 2,000.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Walk<const POINTS: bool> {
    seats: usize,
    places: [u8; 3],
    turn: Seat,
    toss: Option<u8>,
}

impl<const POINTS: bool> Game for Walk<POINTS> {
    type Move = u8;
    const HAS_CHANCE: bool = true;

    fn seats(&self) -> usize {
        self.seats
    }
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
            self.turn = (self.turn + 1) % self.seats;
        } else {
            self.toss = Some(mv);
        }
    }
    fn outcome(&self) -> Option<Outcome> {
        let winner = self.places.iter().position(|&place| place == LENGTH)?;
        let payoffs = (0..self.seats).map(|seat| if seat == winner { 2000 } else { -2000 });
        Some(if POINTS { Outcome::payoffs(payoffs) } else { Outcome::win(winner) })
    }
    fn inputs(&self, inputs: &mut impl Inputs) {
        for seat in (0..self.seats).map(|later| (self.turn + later) % self.seats) {
            inputs.one_of(self.places[seat].into(), LENGTH.into());
        }
    }
}

/// Each seat's chance before each toss, if all step whenever they may.
type Chances<const POINTS: bool> = HashMap<Walk<POINTS>, [f64; 3]>;

fn solve<const POINTS: bool>(game: &Walk<POINTS>, known: &mut Chances<POINTS>) -> [f64; 3] {
    if game.outcome().is_some() {
        return game.places.map(|place| f64::from(place == LENGTH));
    }
    if let Some(&chances) = known.get(game) {
        return chances;
    }
    let (heads, tails, mut chances) = (2.0 / 3.0, 1.0f64 / 3.0, [0.0; 3]);
    for misses in 0..game.seats {
        let mut next = Walk { turn: (game.turn + misses) % game.seats, toss: Some(1), ..*game };
        next.play(1);
        let first_to_step =
            heads * tails.powi(misses as i32) / (1.0 - tails.powi(game.seats as i32));
        let after = solve(&next, known);
        (0..3).for_each(|seat| chances[seat] += first_to_step * after[seat]);
    }
    known.insert(game.clone(), chances);
    chances
}

/// Knows the true chances before each toss.
#[derive(Clone)]
struct Oracle<const POINTS: bool>(Arc<Chances<POINTS>>);

impl<const POINTS: bool> Oracle<POINTS> {
    fn new(start: &Walk<POINTS>) -> Self {
        let mut known = Chances::new();
        for number in 0..LENGTH.pow(start.seats as u32) {
            let places = [0, 1, 2].map(|seat| number / LENGTH.pow(seat) % LENGTH);
            (0..start.seats)
                .for_each(|turn| _ = solve(&Walk { places, turn, ..*start }, &mut known));
        }
        Self(Arc::new(known))
    }

    fn chance(&self, game: &Walk<POINTS>, seat: Seat) -> f64 {
        self.0[&Walk { toss: None, ..*game }][seat]
    }
}

impl<const POINTS: bool> Evaluator<Walk<POINTS>> for Oracle<POINTS> {
    fn score(&self, game: &Walk<POINTS>, seat: Seat) -> i32 {
        let value = 2.0 * self.chance(game, seat) - 1.0;
        (if POINTS { 2000.0 * value } else { 500.0 * value / (1.0 - value * value).sqrt() }) as i32
    }

    fn tuning(&self, _game: &Walk<POINTS>) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.win_value, tuning.curve) = (2000, (!POINTS).then_some(500));
        tuning
    }
}

/// How far the chances of a network that has been saved lie from the true ones, on average over
/// the close races. They are read as a search with dice reads them.
fn error_after_learning<const POINTS: bool>(seats: usize) -> f64 {
    let start = Walk::<POINTS> { seats, places: [0; 3], turn: 0, toss: None };
    let oracle = Oracle::new(&start);
    let learner = Learner::new("walk", start.clone()).unwrap().teacher(oracle.clone());
    let learned = learner.threads(1).nodes(20).round_games(1000).games(2000).run().unwrap();
    let network = Network::from_bytes(&learned.to_bytes(), "walk", &start).unwrap();
    let tuning = network.tuning(&start);
    assert!(if POINTS {
        tuning.curve.is_none() && tuning.win_value >= 2000
    } else {
        tuning.curve.is_some()
    });
    let error = |game: &Walk<POINTS>, seat| {
        let score = f64::from(network.score(game, seat));
        let win = tuning.curve.map_or(2000.0, |curve| score.hypot(curve.into()));
        (0.5 + 0.5 * score / win - oracle.chance(game, seat)).abs()
    };
    let is_close = |game: &&Walk<POINTS>| {
        let places = &game.places[..seats];
        places.iter().all(|own| places.iter().all(|other| own.abs_diff(*other) <= 1))
    };
    let races = oracle.0.keys().filter(is_close);
    let errors: Vec<_> = races.flat_map(|game| (0..seats).map(|seat| error(game, seat))).collect();
    errors.iter().sum::<f64>() / errors.len() as f64
}

#[test]
fn a_network_learns_the_winning_chances_before_the_roll() {
    let error = error_after_learning::<false>(2);
    assert!(error < 0.06, "{error}");
}

#[test]
fn a_network_learns_mean_payoffs_which_need_no_curve() {
    let error = error_after_learning::<true>(2);
    assert!(error < 0.06, "{error}");
}

#[test]
fn with_three_seats_it_learns_the_chances_of_each() {
    // Were an even game, which is a chance of a third, to score 0, the error would be 0.028.
    let error = error_after_learning::<false>(3);
    assert!(error < 0.023, "{error}");
}

//! With margins too wide to prune anything, a forecast has the value that its definition gives.

use bestreply::prelude::*;
use bestreply::{Feature, Tuning};
use proptest::prelude::*;

use crate::game::{Shape, Values, Walk};
use crate::{config, shapes};

const WIN_VALUE: i32 = 6400;
const PROGRESS: i32 = 10;

/// Expects each seat's first move, and its last in any other round.
struct TwoGuesses;

impl Evaluator<Walk<0>> for TwoGuesses {
    fn score(&self, game: &Walk<0>, seat: Seat) -> i32 {
        Values.score(game, seat)
    }

    fn gain(&self, game: &Walk<0>, mv: u8, seat: Seat) -> Option<i32> {
        Values.gain(game, mv, seat)
    }

    fn best_gain(&self, game: &Walk<0>, seat: Seat) -> Option<i32> {
        Values.best_gain(game, seat)
    }

    fn likely_move(&self, game: &Walk<0>, searcher: Seat, noise: u64) -> Option<(u8, i32)> {
        assert_eq!(searcher, 0);
        Some((if noise == 0 { 0 } else { game.legal().end - 1 }, PROGRESS))
    }

    fn tuning(&self, _game: &Walk<0>) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.forecast, tuning.win_value) = (Some(100_000_000), WIN_VALUE);
        tuning
    }
}

fn is_opponents_turn(game: &Walk<0>) -> bool {
    game.outcome().is_none() && game.team(game.to_move()) != game.team(0)
}

fn round(game: &Walk<0>, noise: u64, depth: u32, ply: u32) -> Score {
    let (mut game, mut progress) = (game.clone(), 0);
    for _ in 0..game.seats() {
        let mover = game.to_move();
        while is_opponents_turn(&game) && game.to_move() == mover {
            game.play(TwoGuesses.likely_move(&game, 0, noise).unwrap().0);
            progress += PROGRESS;
        }
    }
    match value(&game, depth - 1, ply + 1) {
        ending if ending.plies_to_end().is_some() => ending,
        score => Score::estimate(score.value() + progress * 45 / 100),
    }
}

fn value(game: &Walk<0>, depth: u32, ply: u32) -> Score {
    if let Some(outcome) = game.outcome() {
        return outcome.score(game, 0, ply);
    }
    let standing = Values.score(game, 0);
    if depth == 0 {
        return Score::estimate(standing);
    } else if !is_opponents_turn(game) {
        return game.legal().map(|mv| value(&game.after(mv), depth - 1, ply + 1)).max().unwrap();
    }
    let count = if ply == 1 { 2 * depth } else { depth } as i32;
    let [first, other] = [0, count as u64 - 1].map(|noise| round(game, noise, depth, ply));
    if (first.is_win() && other.is_win()) || (first.is_loss() && other.is_loss()) {
        return first.min(other);
    }
    let worth = |score: Score| match score.plies_to_end() {
        Some(plies) => score.value().signum() * (WIN_VALUE - WIN_VALUE / 64 * plies as i32),
        None => score.value(),
    };
    let mean = (worth(first) + (count - 1) * worth(other)) / count;
    let blend = mean + (worth(first.min(other)) - mean) * 10 / 100;
    Score::estimate(standing + (blend - standing) * 85 / 100)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_forecast_equals_its_definition(shape in shapes(3..=6), depth in 1..6_u32) {
        let game = Walk::<0>::new(Shape { cycles: false, ..shape });
        let options = Options::default().hash_mib(1).feature(Feature::Table, false);
        let mut engine = BestReply::with_options(TwoGuesses, options).unwrap();
        let report = engine.search(&game, Limits::depth(depth)).unwrap();
        let truth = value(&game, depth, 0);
        // A search ends early on a win or a loss, and reports it as real play has it.
        if truth.plies_to_end().is_none() && report.score.value().abs() < 999_000 {
            prop_assert_eq!(report.score, truth);
            prop_assert_eq!(value(&game.after(report.best_move), depth - 1, 1), truth);
        }
        let mut record = Record::new(game);
        for mv in report.pv {
            prop_assert!(record.play(mv).is_ok(), "its line is one of real play");
        }
    }
}

//! Learning, from a user's side.

mod games;
mod runs;

use bestreply::prelude::*;
use bestreply::{Network, RandomAgent};
use bestreply_connect_four::{Classic, ConnectFour};
use bestreply_learn::Learner;
use games::{Coins, Growing, Noughts};

fn quick<G: Game + 'static>(start: G, games: u64) -> Learner<G> {
    Learner::new("test", start).unwrap().games(games).nodes(40).seed(1)
}

/// The mean share of a player that looks one move ahead, in each seat in turn, among random ones.
fn share_among_random<G: Game>(start: &G, evaluator: impl Evaluator<G>) -> f64 {
    const GAMES: usize = 240;
    let mut engine = Paranoid::with_options(evaluator, Options::default().hash_mib(1)).unwrap();
    let mut random = RandomAgent::new(5);
    let share = |number: usize| {
        let (mut game, seat) = (start.clone(), number % start.seats());
        while game.outcome().is_none() {
            let report = match game.to_move() == seat {
                true => engine.search(&game, Limits::depth(1)),
                false => random.search(&game, Limits::default()),
            };
            game.play(report.unwrap().best_move);
        }
        game.outcome().unwrap().share(&game, seat)
    };
    (0..GAMES).map(share).sum::<f64>() / GAMES as f64
}

fn blind<G>(_: &G, _: Seat) -> i32 {
    0
}

#[test]
fn a_board_of_options_is_learned_from_its_hash_alone() {
    let start = Noughts::default();
    let network = quick(start.clone(), 2000).nodes(10).run().unwrap();
    check_game(&start, &network).unwrap();
    let reread = Network::from_bytes(&network.to_bytes(), "Test", &start).unwrap();
    let (learned, unlearned) =
        (share_among_random(&start, reread), share_among_random(&start, blind));
    assert!(learned > 0.87 && learned > unlearned + 0.05, "{learned} against {unlearned}");
}

#[test]
fn any_number_of_seats_is_learned() {
    for seats in [3, 8] {
        let start = Coins::new(seats, 0);
        let network = quick(start.clone(), 1500).run().unwrap();
        check_game(&start, &network).unwrap();
        let share = share_among_random(&start, network);
        assert!(share > 1.0 / f64::from(seats) + 0.3, "{seats} seats: {share}");
    }
}

#[test]
fn a_game_of_payoffs_is_scored_in_its_own_points() {
    let mut game = Coins::new(2, 200);
    let network = quick(game.clone(), 1500).run().unwrap();
    // 24 against 5, and then the best that are left: 23 and 21 against 22 and 20. That pays 210.
    game.play(23);
    game.play(4);
    let score = network.score(&game, 0);
    assert!((120..300).contains(&score), "{score}");
}

#[test]
fn a_game_that_cannot_be_learned_says_what_to_change() {
    let growing = Learner::new("growing", Growing::default()).unwrap_err().to_string();
    assert!(growing.contains("more values in some positions") && growing.contains("Game::inputs"));
    let small = Learner::new("coins", Coins::new(2, 1)).unwrap_err().to_string();
    assert!(small.contains("multiply them by 100"), "{small}");
    for wrong in [quick(Noughts::default(), 1).threads(0), quick(Noughts::default(), 1).nodes(0)] {
        assert!(wrong.run().unwrap_err().to_string().contains("must be"));
    }
}

#[test]
fn a_teacher_in_any_units_gives_a_head_start() {
    let start = ConnectFour::default();
    let huge = |game: &ConnectFour, seat| 1000 * Classic.score(game, seat);
    let mut curve = Vec::new();
    let taught =
        quick(start, 400).teacher(huge).run_with_progress(|so_far, _| curve = so_far.to_vec());
    assert!(share_among_random(&start, taught.unwrap()) > 0.85);
    assert!(!curve.is_empty() && curve.iter().all(|candidate| candidate.teacher_score.is_some()));
}

#[test]
fn a_short_run_keeps_a_strong_network_that_it_cannot_beat() {
    let start = ConnectFour::default();
    let strong = Network::shipped(&start).unwrap();
    let mut refused = 0;
    let learner = Learner::new("connect-four", start).unwrap().network(&strong);
    // One node a move teaches nothing good.
    let result = learner.nodes(1).games(200).run_with_progress(|curve, _| {
        refused += usize::from(!curve.last().unwrap().accepted);
    });
    assert!(refused >= 3 && result.unwrap().to_bytes() == strong.to_bytes());
}

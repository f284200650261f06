//! What the optional groups of `Game`'s methods buy.

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{MoveId, Playable};
use bestreply_benches::two_player_positions;

/// Passes on the rules. Captures count as rules here, since quiescence changes the scores.
macro_rules! rules {
    () => {
        type Move = G::Move;

        const REPETITION: Option<Repetition> = G::REPETITION;
        const HAS_CAPTURES: bool = G::HAS_CAPTURES;

        fn to_move(&self) -> Seat {
            self.0.to_move()
        }
        fn moves(&self, moves: &mut Vec<G::Move>) {
            self.0.moves(moves);
        }
        fn play(&mut self, mv: G::Move) {
            self.0.play(mv);
        }
        fn outcome(&self) -> Option<Outcome> {
            self.0.outcome()
        }
        fn repetition_key(&self) -> u64 {
            self.0.repetition_key()
        }
        fn repetition_outcome(&self) -> Outcome {
            self.0.repetition_outcome()
        }
        fn reversible_plies(&self) -> usize {
            self.0.reversible_plies()
        }
        fn is_capture(&self, mv: G::Move) -> bool {
            self.0.is_capture(mv)
        }
        fn captures(&self, moves: &mut Vec<G::Move>) {
            self.0.captures(moves);
        }
    };
}

#[derive(Clone, Hash)]
struct RulesOnly<G>(G);

impl<G: Game> Game for RulesOnly<G> {
    rules!();
}

#[derive(Clone, Hash)]
struct WithSpeed<G>(G);

impl<G: Game> Game for WithSpeed<G> {
    rules!();

    fn key(&self) -> u64 {
        self.0.key()
    }
    fn move_id(mv: G::Move) -> MoveId {
        G::move_id(mv)
    }
    fn legal_move(&self, id: MoveId) -> Option<G::Move> {
        self.0.legal_move(id)
    }
}

/// The time of exact searches from an empty table, each at its quickest of three runs.
fn seconds<G: Game>(games: impl Iterator<Item = G>, score: impl Evaluator<G>, depth: u32) -> f64 {
    let mut engine = AlphaBeta::with_options(score, Options::default().exact()).unwrap();
    let mut search = |game: &G| {
        engine.reset(0);
        engine.search(game, Limits::depth(depth)).unwrap().elapsed
    };
    let quickest = games.filter_map(|game| (0..3).map(|_| search(&game)).min());
    quickest.sum::<Duration>().as_secs_f64()
}

fn compare<G: Playable>(games: &[G], depth: u32) {
    let classic = G::classic();
    // A closure has none of the evaluator's own hooks, so only the game's differ.
    let score = |game: &G, seat: Seat| classic.score(game, seat);
    let games = || games.iter().cloned();
    let rules = seconds(games().map(RulesOnly), |g: &RulesOnly<G>, seat| score(&g.0, seat), depth);
    let speed = seconds(games().map(WithSpeed), |g: &WithSpeed<G>, seat| score(&g.0, seat), depth);
    let all = seconds(games(), score, depth);
    println!(
        "{}, depth {depth}: the rules alone {rules:.2} s; speed {:.2}x; knowledge a further {:.2}x",
        G::ID,
        rules / speed,
        speed / all
    );
}

pub fn groups() {
    compare(&two_player_positions::<bestreply_connect_four::ConnectFour>(2..10, 20), 14);
    compare(&two_player_positions::<bestreply_nine_mens_morris::NineMensMorris>(6..40, 20), 10);
}

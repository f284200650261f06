//! Both searches against plain expectimax, on small random games with and without dice.

use bestreply_gametree::{Agent, Game, Limits, Outcome, Record, Report, SearchError, Seat, mix};
use bestreply_mcts::{Mcts, MctsOptions, Puct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A win is worth this, and no payoff more.
const STAKE: f64 = 1000.0;
const PLAYOUTS: u64 = 100_000;

/// A tree whose turns, dice, weights and endings all follow from hashes.
#[derive(Clone, Debug, Hash)]
struct Maze<const DICE: bool> {
    hash: u64,
    plies: u32,
    seats: usize,
    for_points: bool,
}

impl<const DICE: bool> Maze<DICE> {
    fn below(&self, salt: u64, bound: u64) -> u64 {
        mix(self.hash ^ mix(salt + 1)) % bound
    }

    fn after(&self, mv: u8) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    fn legal(&self) -> Vec<u8> {
        Record::new(self.clone()).legal_moves()
    }

    /// Each seat's expected payoff, when each plays for its own.
    fn expectimax(&self) -> Vec<f64> {
        if let Some(outcome) = self.outcome() {
            let worth = |seat| f64::from(outcome.score(self, seat, 0).value()).clamp(-STAKE, STAKE);
            return (0..self.seats).map(worth).collect();
        }
        let values = self.legal().into_iter().map(|mv| self.after(mv).expectimax());
        if !self.is_chance() {
            return values.max_by(|a, b| a[self.to_move()].total_cmp(&b[self.to_move()])).unwrap();
        }
        let weights = self.legal().into_iter().map(|roll| f64::from(self.chance_weight(roll)));
        let total: f64 = weights.clone().sum();
        values.zip(weights).fold(vec![0.0; self.seats], |sums, (values, weight)| {
            sums.iter().zip(values).map(|(sum, value)| sum + value * weight / total).collect()
        })
    }
}

impl<const DICE: bool> Game for Maze<DICE> {
    type Move = u8;
    const HAS_CHANCE: bool = DICE;

    fn seats(&self) -> usize {
        self.seats
    }

    fn to_move(&self) -> Seat {
        self.below(0, self.seats as u64) as Seat
    }

    fn is_chance(&self) -> bool {
        DICE && self.plies > 0 && self.below(1, 2) == 0
    }

    fn chance_weight(&self, roll: u8) -> u32 {
        [1, 2, 9][self.below(10 + u64::from(roll), 3) as usize]
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..2 + self.below(2, 2) as u8);
    }

    fn play(&mut self, mv: u8) {
        (self.hash, self.plies) = (mix(!self.hash ^ u64::from(mv)), self.plies + 1);
    }

    fn outcome(&self) -> Option<Outcome> {
        let payoff = |seat: Seat| self.below(20 + seat as u64, 2001) as i16 - 1000;
        (self.plies == 4 || (self.plies > 0 && self.below(3, 8) == 0)).then(|| match self.seats {
            2 if self.for_points => Outcome::payoffs([payoff(0), -payoff(0)]),
            2 if self.below(4, 5) == 0 => Outcome::DRAW,
            2 => Outcome::win(self.below(5, 2) as Seat),
            seats => Outcome::payoffs((0..seats).map(payoff)),
        })
    }
}

fn mazes<const DICE: bool>() -> impl Strategy<Value = Maze<DICE>> {
    let maze = |(hash, seats, for_points)| Maze { hash, plies: 0, seats, for_points };
    (any::<u64>(), 2..=3usize, any::<bool>()).prop_map(maze)
}

/// An evaluation that is pure noise, which a search must see through.
fn noise<const DICE: bool>(game: &Maze<DICE>, seat: Seat) -> i32 {
    game.below(30 + seat as u64, 601) as i32 - 300
}

/// Checks that the move and its score are within `tolerance` of the best, and any proof exact.
fn check<const DICE: bool>(game: &Maze<DICE>, report: &Report<u8>, tolerance: f64) {
    let best = game.expectimax()[game.to_move()];
    let chosen = game.after(report.best_move).expectimax()[game.to_move()];
    let score = f64::from(report.score.value()).clamp(-STAKE, STAKE);
    let tolerance = if report.score.plies_to_end().is_some() { 1e-9 } else { tolerance };
    assert!(best - chosen <= tolerance, "{chosen} was chosen over {best}");
    assert!((score - best).abs() <= tolerance, "{score} was reported for {best}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        max_shrink_iters: 0,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn plain_search_approaches_expectimax(game in mazes::<true>()) {
        let mut engine = Mcts::with_options(1, MctsOptions::default().exploration(1.2)).unwrap();
        check(&game, &engine.search(&game, Limits::nodes(PLAYOUTS)).unwrap(), 0.05 * STAKE);
    }

    #[test]
    fn guided_search_approaches_expectimax(game in mazes::<true>()) {
        let mut engine = Puct::with_options(noise, MctsOptions::default().exploration(2.0)).unwrap();
        check(&game, &engine.search(&game, Limits::nodes(PLAYOUTS)).unwrap(), 0.05 * STAKE);
    }

    #[test]
    fn without_dice_guided_search_proves_the_value(game in mazes::<false>(), threads in 1..=3usize) {
        let game = Maze { seats: 2, ..game };
        let mut engine = Puct::with_options(noise, MctsOptions::default().threads(threads)).unwrap();
        let report = engine.search(&game, Limits::infinite()).unwrap();
        check(&game, &report, 0.0);
    }
}

#[test]
fn neither_search_chooses_a_roll() {
    let mut games = (0..).map(|hash| Maze::<true> { hash, plies: 1, seats: 2, for_points: false });
    let game = games.find(|game| game.is_chance() && game.outcome().is_none()).unwrap();
    assert_eq!(Mcts::new(1).search(&game, Limits::nodes(9)), Err(SearchError::RollDue));
    assert_eq!(Puct::new(noise).search(&game, Limits::nodes(9)), Err(SearchError::RollDue));
}

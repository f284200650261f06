//! Every engine plays for the size of its payoff, and not just to come first.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use bestreply::prelude::*;
use bestreply::{MAX_SEATS, MctsOptions, Rng, mix};
use bestreply_sampling::{Sampler, View};

type Ending = Arc<dyn Fn(&[u8]) -> Option<Outcome> + Send + Sync>;

/// The seats take turns to pick one of three moves, until `ending` gives an outcome.
#[derive(Clone)]
struct Picks {
    seats: usize,
    line: Vec<u8>,
    /// Tells one game's keys from another's.
    name: u64,
    ending: Ending,
}

impl Picks {
    fn new(
        seats: usize,
        name: u64,
        ending: impl Fn(&[u8]) -> Option<Outcome> + Send + Sync + 'static,
    ) -> Self {
        Self { seats, line: Vec::new(), name, ending: Arc::new(ending) }
    }

    /// The first move settles the outcome, which is known only `plies` later.
    fn settled(seats: usize, plies: usize, outcomes: [Outcome; 3]) -> Self {
        let name =
            BuildHasherDefault::<DefaultHasher>::default().hash_one((seats, plies, outcomes));
        Self::new(seats, name, move |line| {
            (line.len() == plies).then(|| outcomes[usize::from(line[0])])
        })
    }

    fn after(&self, mv: u8) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }
}

impl Hash for Picks {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name, &self.line).hash(state);
    }
}

impl Game for Picks {
    type Move = u8;

    fn seats(&self) -> usize {
        self.seats
    }
    fn to_move(&self) -> Seat {
        self.line.len() % self.seats
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..3);
    }
    fn play(&mut self, mv: u8) {
        self.line.push(mv);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.ending)(&self.line)
    }
}

fn nothing(_: &Picks, _: Seat) -> i32 {
    0
}

/// The first seat gets `points`, and each of the others loses as many.
fn pays(points: i16) -> Outcome {
    Outcome::payoffs((0..MAX_SEATS).map(|seat| if seat == 0 { points } else { -points }))
}

fn mcts(seed: u64, options: MctsOptions) -> Mcts {
    Mcts::with_options(seed, options.memory_mib(1).lines(3)).unwrap()
}

fn options() -> Options {
    Options::default().hash_mib(1).lines(3)
}

fn engines() -> Vec<(&'static str, Box<dyn Agent<Picks>>)> {
    vec![
        ("max-n", Box::new(MaxN::new(nothing))),
        ("paranoid", Box::new(Paranoid::with_options(nothing, options()).unwrap())),
        ("brs+", Box::new(BestReplyPlus::with_options(nothing, options()).unwrap())),
        ("mcts", Box::new(mcts(1, MctsOptions::default()))),
        ("mcts without proofs", Box::new(mcts(2, MctsOptions::default().proofs(false)))),
        ("mcts on two threads", Box::new(mcts(3, MctsOptions::default().threads(2)))),
    ]
}

/// Small wins and large, small losses and large, close calls, and one far worse than the rest.
const STAKES: [[i16; 3]; 6] = [
    [1, 10, 2],
    [-1, -10, -2],
    [1000, 1001, 999],
    [1, 2, -30_000],
    [-32_767, 32_767, 32_000],
    [0, -1, 1],
];

#[test]
fn the_largest_sure_payoff_is_taken_and_reported_at_any_table() {
    for (name, mut engine) in engines() {
        for (seats, plies) in (2..=MAX_SEATS).flat_map(|seats| [(seats, 1), (seats, 4)]) {
            for mut stakes in STAKES {
                stakes.rotate_left(seats % 3);
                let game = Picks::settled(seats, plies, stakes.map(pays));
                let report = engine.search(&game, Limits::nodes(600)).unwrap();
                let best = *stakes.iter().max().unwrap();
                let found = (stakes[usize::from(report.best_move)], report.score.value());
                assert_eq!(found, (best, best.into()), "{name}, {seats} seats, {stakes:?}");
            }
        }
    }
}

#[test]
fn a_large_payoff_in_second_place_beats_a_small_one_in_first() {
    let outcomes = [[3, 0, 0], [50, 90, 0], [1, 1, 1]].map(Outcome::payoffs);
    for (name, mut engine) in engines() {
        let report = engine.search(&Picks::settled(3, 3, outcomes), Limits::nodes(600)).unwrap();
        assert_eq!((report.best_move, report.score.value()), (1, 50), "{name}");
    }
}

#[test]
fn wins_draws_and_losses_keep_their_places_among_payoffs() {
    let rising =
        [Outcome::win(1), pays(-5000), Outcome::DRAW, pays(5), pays(5000), Outcome::win(0)];
    for (name, mut engine) in engines() {
        for (seats, three) in
            [2, 4].into_iter().flat_map(|seats| rising.windows(3).map(move |three| (seats, three)))
        {
            let game = Picks::settled(seats, 3, [three[0], three[2], three[1]]);
            let report = engine.search(&game, Limits::nodes(600)).unwrap();
            assert_eq!(report.best_move, 1, "{name}, {seats} seats, {three:?}");
        }
    }
}

#[test]
fn monte_carlo_weighs_a_proved_payoff_against_one_too_far_off_to_prove() {
    for seats in 2..=6 {
        for (now, later, best) in [(1, 10, 2), (10, 1, 0), (-10, -1, 2), (-1, -10, 0)] {
            let game = Picks::new(seats, 0, move |line| match line {
                [0] => Some(pays(now)),
                [1] => Some(pays(-20)),
                _ => (line.len() == 40).then(|| pays(later)),
            });
            let report = Mcts::new(1).search(&game, Limits::nodes(300)).unwrap();
            assert_eq!((report.best_move, report.score.value()), (best, now.max(later).into()));
        }
    }
}

/// A tree whose endings all pay each seat differently, so that max-n has no ties to break.
fn random_tree(seats: usize, seed: u64) -> Picks {
    Picks::new(seats, seed, move |line| {
        let number = line.iter().fold(1, |number, &mv| 3 * number + u64::from(mv));
        let luck = |salt: u64| mix(mix(seed ^ salt << 32) ^ number);
        let payoff = |seat| (luck(seat) % 100) as i16 * 256 + number as i16 - 12_800;
        let ends = line.len() == 4 || (!line.is_empty() && luck(99).is_multiple_of(5));
        ends.then(|| Outcome::payoffs((0..seats as u64).map(payoff)))
    })
}

fn max_n_outcome(game: &Picks) -> Outcome {
    game.outcome().unwrap_or_else(|| {
        let outcomes = (0..3).map(|mv| max_n_outcome(&game.after(mv)));
        outcomes.max_by_key(|outcome| outcome.score(game, game.to_move(), 0)).unwrap()
    })
}

#[test]
fn monte_carlo_proves_the_payoff_of_best_play_and_stops() {
    for (seats, seed) in (2..=6).flat_map(|seats| (0..20).map(move |seed| (seats, seed))) {
        let (game, budget) = (random_tree(seats, seed), 200_000);
        let report = mcts(seed, MctsOptions::default().exploration(10.0))
            .search(&game, Limits::nodes(budget))
            .unwrap();
        assert!(report.nodes < budget, "{seats} seats, seed {seed}");
        assert_eq!(report.score, max_n_outcome(&game).score(&game, 0, 0));
        for line in report.lines {
            assert_eq!(line.score, max_n_outcome(&game.after(line.first_move)).score(&game, 0, 0));
        }
    }
}

#[test]
fn monte_carlo_does_not_count_on_the_favour_of_an_indifferent_seat() {
    let game = Picks::new(3, 0, |line| match line {
        [] | [0] => None,
        [0, 0] => Some(Outcome::payoffs([100, 0, 0])),
        [0, _] => Some(Outcome::payoffs([-100, 0, 0])),
        _ => Some(pays(10)),
    });
    for seed in 0..20 {
        assert_eq!(Mcts::new(seed).search(&game, Limits::nodes(300)).unwrap().score.value(), 10);
    }
}

/// Move 0 wins a little in every world. Move 1 mostly loses a little, and now and then wins a lot.
struct LongShot {
    seats: usize,
}

impl View for LongShot {
    type World = Picks;

    fn draw(&self, rng: &mut Rng) -> Picks {
        let long_shot = if rng.below(4) == 0 { 400 } else { -10 };
        Picks::settled(self.seats, 3, [5, long_shot, -1].map(pays))
    }
}

fn assert_samples_the_mean_payoff(seats: usize, engine: impl Agent<Picks>) {
    let mut sampler = Sampler::new(engine, 1).worlds(60);
    let estimates = sampler.search(&LongShot { seats }, Limits::nodes(30_000)).unwrap();
    let found: Vec<_> = estimates.iter().map(|estimate| (estimate.mv, estimate.mean)).collect();
    let mut rng = Rng::new(1);
    let total: f64 = (0..60).map(|_| if rng.below(4) == 0 { 400.0 } else { -10.0 }).sum();
    assert_eq!(found, [(1, total / 60.0), (0, 5.0), (2, -1.0)], "{seats} seats");
}

#[test]
fn the_sampler_plays_for_the_mean_payoff_with_any_engine() {
    assert_samples_the_mean_payoff(2, AlphaBeta::with_options(nothing, options()).unwrap());
    for seats in 2..=6 {
        assert_samples_the_mean_payoff(seats, MaxN::new(nothing).lines(3));
        assert_samples_the_mean_payoff(seats, Paranoid::with_options(nothing, options()).unwrap());
        assert_samples_the_mean_payoff(seats, mcts(1, MctsOptions::default()));
        assert_samples_the_mean_payoff(seats, mcts(1, MctsOptions::default().proofs(false)));
    }
}

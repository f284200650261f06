//! Holds every engine to its definition on random graphs, with its tables kept between moves.

mod claims;
mod definitions;
mod forecast;
mod game;
mod slices;
mod trees;

use bestreply::prelude::*;
use bestreply::{Feature, Rng};
use definitions::{Definition, View};
use game::{Shape, Values, Walk};
use proptest::prelude::*;

fn shapes(seats: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Shape> {
    (any::<u64>(), seats, any::<bool>(), prop::bool::weighted(0.7)).prop_map(
        |(seed, seats, partners, cycles)| Shape {
            seed,
            seats,
            partners: partners && seats > 2,
            cycles,
        },
    )
}

/// Exact settings, most often with every feature on.
fn exact_options() -> impl Strategy<Value = Options> {
    let switches = prop::collection::vec(prop::bool::weighted(0.9), Feature::ALL.len());
    let lines = prop::sample::select(vec![1, 1, 1, 2, usize::MAX]);
    let threads = prop::sample::select(vec![1, 1, 1, 1, 1, 1, 3]);
    (switches, lines, threads, any::<bool>()).prop_map(|(switches, lines, threads, shuffle)| {
        let options = Options::default().hash_mib(1).lines(lines).threads(threads).shuffle(shuffle);
        Feature::ALL.iter().zip(switches).fold(options, |all, (&f, on)| all.feature(f, on)).exact()
    })
}

/// Calls `check` along a short random game, with a random depth each time.
fn along_a_game<const R: u32>(
    shape: Shape,
    max_depth: usize,
    mut check: impl FnMut(&Record<Walk<R>>, u32),
) {
    let (mut record, mut rng) = (Record::new(Walk::new(shape)), Rng::new(shape.seed));
    for _ in 0..8 {
        let Some(mv) = rng.pick(&record.legal_moves()) else { break };
        check(&record, 1 + rng.below(max_depth) as u32);
        record.play(mv).unwrap();
    }
}

fn equals_definition<const R: u32>(shape: Shape, view: View, mut engine: impl Agent<Walk<R>>) {
    along_a_game(shape, if view == View::EverySeat { 7 } else { 5 }, |record, depth| {
        let (game, mut definition) = (record.position(), Definition::new(view, record));
        let truth: Vec<Score> =
            game.legal().map(|mv| definition.root_move(game, mv, depth)).collect();
        let mut ranked = truth.clone();
        ranked.sort_by(|a, b| b.cmp(a));
        let report = engine.search(record, Limits::depth(depth)).unwrap();
        assert_eq!((report.score, report.depth), (ranked[0], depth), "after {:?}", record.moves());
        assert_eq!(truth[usize::from(report.best_move)], ranked[0]);
        for (line, expected) in report.lines.iter().zip(ranked) {
            assert_eq!((line.score, truth[usize::from(line.first_move)]), (expected, expected));
        }
        if view == View::EverySeat {
            assert_line_ends_in_its_score(record, &report);
        }
    });
}

fn assert_line_ends_in_its_score<const R: u32>(record: &Record<Walk<R>>, report: &Report<u8>) {
    let (seat, mut line) = (record.position().to_move(), record.clone());
    report.pv.iter().for_each(|&mv| line.play(mv).unwrap());
    let end = line.position();
    match line.outcome() {
        Some(outcome) => assert_eq!(outcome.score(end, seat, report.pv.len() as u32), report.score),
        None if report.pv.len() as u32 == report.depth => {
            assert_eq!(Values.score(end, seat), report.score.value());
        }
        // Without principal variation search, the table may cut a line short.
        None => {}
    }
}

/// Runs a check for each rule on repetition: none, the second occurrence and the third.
macro_rules! for_each_rule {
    ($check:ident($($argument:expr),*)) => {
        $check::<0>($($argument),*);
        $check::<2>($($argument),*);
        $check::<3>($($argument),*);
    };
}
use for_each_rule;

fn max_n_equals_definition<const R: u32>(shape: Shape) {
    along_a_game::<R>(shape, 6, |record, depth| {
        let game = record.position();
        let truth = Definition::new(View::EverySeat, record).max_n(game, depth, 0);
        let report = MaxN::new(Values).search(record, Limits::depth(depth)).unwrap();
        assert_eq!(report.score, truth[game.to_move()]);
    });
}

fn plain() -> Options {
    Feature::ALL.iter().fold(Options::default().hash_mib(1), |all, &f| all.feature(f, false))
}

fn solver_finds_true_score<const R: u32>(shape: Shape, options: Options) {
    let mut solver = AlphaBeta::with_options(Values, options).unwrap();
    along_a_game::<R>(shape, 1, |record, _| {
        let solution = solver.solve(record, Limits::default()).unwrap();
        let mut all = AlphaBeta::with_options(Values, plain().lines(usize::MAX)).unwrap();
        let lines = all.search(record, Limits::depth(100)).unwrap().lines;
        let chosen = lines.iter().find(|line| line.first_move == solution.best_move).unwrap();
        assert_eq!((solution.score, chosen.score), (lines[0].score, lines[0].score));
    });
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn the_graphs_hooks_are_honest(shape in shapes(2..=4)) {
        let mut conformance = bestreply::Conformance::default();
        conformance.positions = 20;
        conformance.check(&Walk::<3>::new(shape), &Values).unwrap();
    }

    #[test]
    fn alpha_beta_equals_minimax(shape in shapes(2..=2), options in exact_options()) {
        for_each_rule!(equals_definition(
            shape, View::EverySeat, AlphaBeta::with_options(Values, options.clone()).unwrap()
        ));
    }

    /// Each of the other selective features depends on one of these.
    #[test]
    fn four_switches_make_a_search_exact(shape in shapes(2..=2)) {
        let four = [Feature::Quiescence, Feature::Reductions, Feature::Pruning, Feature::Grafting];
        let options = four.iter().fold(Options::default().hash_mib(1), |all, &f| all.feature(f, false));
        equals_definition::<3>(shape, View::EverySeat, AlphaBeta::with_options(Values, options).unwrap());
    }

    #[test]
    fn paranoid_equals_its_definition(shape in shapes(3..=5), options in exact_options()) {
        for_each_rule!(equals_definition(
            shape, View::EverySeat, Paranoid::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn best_reply_equals_its_definition(shape in shapes(2..=5), options in exact_options()) {
        for_each_rule!(equals_definition(
            shape, View::OthersSkip, BestReply::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn best_reply_plus_equals_its_definition(shape in shapes(2..=4), options in exact_options()) {
        for_each_rule!(equals_definition(
            shape,
            View::OthersPlayGreedily,
            BestReplyPlus::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn max_n_equals_its_definition(shape in shapes(2..=4)) {
        for_each_rule!(max_n_equals_definition(shape));
    }

    #[test]
    fn the_solver_equals_exhaustive_search(shape in shapes(2..=2), options in exact_options()) {
        solver_finds_true_score::<0>(Shape { cycles: false, ..shape }, options.clone());
        solver_finds_true_score::<2>(shape, options);
    }
}

//! A search in slices is the same search: the same nodes, the same tree and the same move.

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{Engine, Feature, Rng};
use bestreply_alphabeta::Tree;
use proptest::prelude::*;

use crate::game::{Shape, Values, Walk};
use crate::{config, shapes};

fn without_times(mut report: Report<u8>) -> impl PartialEq + std::fmt::Debug {
    report.elapsed = Duration::ZERO;
    let mut statistics = report.statistics.clone();
    statistics.iterations.iter_mut().for_each(|iteration| iteration.elapsed = Duration::ZERO);
    (report, statistics)
}

/// Both engines keep their tables along a game, so any difference would also show later.
fn slices_equal_one_search<T: Tree<Walk<3>>>(
    shape: Shape,
    level: Option<Level>,
    engine: impl Fn() -> Engine<Walk<3>, Values, T>,
) {
    let (mut whole, mut sliced): (Box<dyn Agent<_>>, _) = match level {
        Some(level) => (Box::new(engine().level(level, 9)), engine().level(level, 9).sliced()),
        None => (Box::new(engine()), engine().sliced()),
    };
    let (mut record, mut rng) = (Record::new(Walk::new(shape)), Rng::new(shape.seed));
    for _ in 0..6 {
        let Some(mv) = rng.pick(&record.legal_moves()) else { break };
        let limits = match rng.below(3) {
            0 => Limits::depth(1 + rng.below(7) as u32),
            1 => Limits::nodes(rng.below(40) as u64),
            _ => Limits::nodes(1500).with_depth(12),
        };
        let expected = whole.search(&record, limits.clone()).unwrap();
        sliced.start(&record, limits).unwrap();
        let longest = [1, 3, 50][rng.below(3)];
        let report = loop {
            let (before, nodes) = (sliced.latest().unwrap(), 1 + rng.below(longest) as u64);
            assert!(record.legal_moves().contains(&before.best_move));
            match sliced.step_nodes(nodes) {
                Some(report) => break report,
                None => assert_eq!(sliced.latest().unwrap().nodes, before.nodes + nodes),
            }
        };
        assert_eq!(without_times(report), without_times(expected), "after {:?}", record.moves());
        record.play(mv).unwrap();
    }
}

fn any_options() -> impl Strategy<Value = Options> {
    let switches = prop::collection::vec(prop::bool::weighted(0.8), Feature::ALL.len());
    let lines = prop::sample::select(vec![1, 1, 1, 2, usize::MAX]);
    (switches, lines, 0..4_usize, any::<bool>()).prop_map(|(switches, lines, tree, shuffle)| {
        let options = Options::default().hash_mib(1).lines(lines).tree(tree).shuffle(shuffle);
        Feature::ALL.iter().zip(switches).fold(options, |all, (&f, on)| all.feature(f, on))
    })
}

fn levels() -> impl Strategy<Value = Option<Level>> {
    prop::option::weighted(0.3, prop::sample::select(Level::ALL.to_vec()))
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn alpha_beta_is_the_same_in_slices(
        shape in shapes(2..=2), level in levels(), options in any_options()
    ) {
        let engine = || AlphaBeta::with_options(Values, options.clone()).unwrap();
        slices_equal_one_search(shape, level, engine);
    }

    #[test]
    fn best_reply_is_the_same_in_slices(
        shape in shapes(2..=5), level in levels(), options in any_options()
    ) {
        let engine = || BestReply::with_options(Values, options.clone()).unwrap();
        slices_equal_one_search(shape, level, engine);
    }

    #[test]
    fn best_reply_plus_is_the_same_in_slices(
        shape in shapes(2..=4), level in levels(), options in any_options()
    ) {
        let engine = || BestReplyPlus::with_options(Values, options.clone()).unwrap();
        slices_equal_one_search(shape, level, engine);
    }
}

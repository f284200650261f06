//! Slices of any size do the work of one search.

use std::time::Duration;

use bestreply_expectimax::{DiceEngine, EveryTurn, OneReply, Turns};
use bestreply_gametree::{Agent, Limits, Report, Statistics};
use proptest::prelude::*;

use crate::game::Graph;
use crate::{Case, Exact, cases, config};

fn without_times(mut report: Report<u64>) -> (Statistics, Report<u64>) {
    report.elapsed = Duration::ZERO;
    report.statistics.iterations.iter_mut().for_each(|depth| depth.elapsed = Duration::ZERO);
    (report.statistics.clone(), report)
}

fn check<const R: bool, T: Turns<Graph<R>>>(case: &Case, slice: u64) {
    let options = case.options.clone().threads(1).tree(4);
    let engine = || DiceEngine::<_, _, T>::with_options(Exact, options.clone()).unwrap();
    let (mut one, mut computer) = (engine(), engine().sliced());
    for game in case.positions::<R>() {
        for limits in [Limits::nodes(case.seed % 60), Limits::depth(case.depth)] {
            let whole = one.search(&game, limits.clone()).unwrap();
            computer.start(&game, limits).unwrap();
            let report = (1..).find_map(|slices| {
                let report = computer.step_nodes(slice).unwrap();
                assert!(computer.latest().is_none_or(|so_far| so_far.nodes == slices * slice));
                report
            });
            assert_eq!(without_times(report.unwrap()), without_times(whole));
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn slices_give_the_report_of_one_search(case in cases(), slice in 1..6u64) {
        check::<true, EveryTurn>(&case, slice);
        check::<false, OneReply>(&case, slice);
    }
}

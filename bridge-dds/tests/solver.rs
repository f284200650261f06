//! The solver against brute force, the generic engine, and results from DDS 2.9.

mod brute_force;

use bestreply::{AlphaBeta, Limits, Options, Rng};
use bestreply_bridge_dds::{Deal, Play, Rule, Seat, Solver, SolverPool, Strain, TrickTable};
use brute_force::{brute_scores, ending};
use proptest::prelude::*;

const RULES: [Rule; 4] = [Rule::Patterns, Rule::SureTricks, Rule::Sequences, Rule::SmallCards];

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: proptest::test_runner::RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// One solver serves many deals, so a pattern that is false of another deal shows too.
    #[test]
    fn small_endings_equal_brute_force(seed: u64, switches in prop::array::uniform4(prop::bool::weighted(0.85))) {
        let (mut solver, mut rng) = (Solver::with_memory(1).unwrap(), Rng::new(seed));
        RULES.into_iter().zip(switches).for_each(|(rule, on)| solver.set_rule(rule, on));
        for index in 0..200 {
            let play = ending(if index % 40 == 0 { 5 } else { 1 + index % 4 }, &mut rng);
            let truth = brute_scores(&play);
            let best = truth.iter().map(|score| score.1).max().unwrap();
            prop_assert_eq!(solver.scores(&play), truth, "{:?}", play);
            prop_assert!(solver.can_take(&play, best) && !solver.can_take(&play, best + 1));
        }
    }

    #[test]
    fn no_rule_changes_a_score(seed: u64, rule in prop::sample::select(RULES.to_vec())) {
        let (mut all, mut without, mut rng) = (Solver::with_memory(4).unwrap(), Solver::with_memory(4).unwrap(), Rng::new(seed));
        without.set_rule(rule, false);
        for _ in 0..40 {
            let play = ending(7, &mut rng);
            prop_assert_eq!(all.scores(&play), without.scores(&play), "{:?}", play);
        }
    }

    #[test]
    fn an_estimate_does_not_depend_on_earlier_solves(seed: u64, lookahead in 1..5u8) {
        let (mut used, mut rng) = (Solver::with_memory(4).unwrap(), Rng::new(seed));
        used.set_lookahead(Some(lookahead));
        for _ in 0..10 {
            let (play, mut fresh) = (ending(8, &mut rng), Solver::with_memory(4).unwrap());
            fresh.set_lookahead(Some(lookahead));
            prop_assert_eq!(used.scores(&play), fresh.scores(&play), "{:?}", play);
        }
    }

    #[test]
    fn the_generic_engine_agrees(seed: u64) {
        let play = ending(4, &mut Rng::new(seed));
        let mut engine = AlphaBeta::with_options(|_: &Play, _| 0, Options::default().hash_mib(1)).unwrap();
        let lead = engine.solve(&play, Limits::default()).unwrap().score.value();
        prop_assert_eq!(2 * i32::from(Solver::new().tricks(&play)) - 4, lead);
    }
}

#[test]
fn every_card_scores_as_in_dds() {
    let cases: Vec<_> = rows(include_str!("cards.tsv")).collect();
    SolverPool::default().map(&cases, |solver, row| {
        let mut play = Play::new(
            row[0].parse().unwrap(),
            row[1].parse().unwrap(),
            row[2].parse::<Seat>().unwrap().after(1),
        );
        row[3].split_whitespace().for_each(|card| play.play(card.parse().unwrap()).unwrap());
        let scores: Vec<_> =
            solver.scores(&play).iter().map(|(card, tricks)| format!("{card}={tricks}")).collect();
        assert_eq!(scores.join(" "), row[4], "{row:?}");
    });
}

#[test]
fn tables_and_par_match_dds() {
    let cases: Vec<_> =
        rows(include_str!("tables.tsv")).chain(rows(include_str!("bench.tsv"))).collect();
    let deals: Vec<Deal> = cases.iter().map(|row| row[0].parse().unwrap()).collect();
    for (row, table) in cases.iter().zip(SolverPool::default().tables(&deals, || {})) {
        let entries: Vec<u8> = row[3].split(' ').map(|tricks| tricks.parse().unwrap()).collect();
        assert_eq!(Some(table), TrickTable::new(entries.try_into().unwrap()), "{row:?}");
        let vulnerability: bestreply_bridge_dds::Vulnerability = row[2].parse().unwrap();
        let par = table.par(row[1].parse().unwrap(), vulnerability);
        assert_eq!(
            (par.score_ns.to_string().as_str(), par.contracts.is_empty()),
            (row[4], par.score_ns == 0),
            "{row:?}"
        );
        for (contract, declarer) in par.contracts {
            let score = contract.score(
                table.tricks(contract.bid.strain(), declarer),
                vulnerability.covers(declarer),
            );
            assert_eq!(if declarer.is_with(Seat::North) { score } else { -score }, par.score_ns);
        }
    }
}

#[test]
fn a_table_that_runs_out_of_memory_stays_right() {
    let mut solver = Solver::with_memory(1).unwrap();
    for row in rows(include_str!("tables.tsv")).take(6) {
        let table = solver.table(&row[0].parse().unwrap());
        assert_eq!(table.entries().iter().map(u8::to_string).collect::<Vec<_>>().join(" "), row[3]);
    }
}

#[test]
fn each_card_of_a_play_has_its_cost() {
    let mut play =
        Play::new("N:AQ... 43... 52... K6...".parse().unwrap(), Strain::NoTrump, Seat::South);
    ["S2", "S6", "SA", "S3"].iter().for_each(|card| play.play(card.parse().unwrap()).unwrap());
    assert_eq!(Solver::new().costs(&play), [0, 0, 1, 0]);
}

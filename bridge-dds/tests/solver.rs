//! The solver against brute force, the generic engine, and results from DDS 2.9.

mod brute_force;

use bestreply::{AlphaBeta, Limits, Options, Rng, StopHandle};
use bestreply_bridge_dds::{
    Deadline, Deal, Play, Rule, Seat, Solver, SolverPool, Strain, TrickTable,
};
use brute_force::{brute_scores, ending};
use proptest::prelude::*;

const RULES: [Rule; 4] = [Rule::Patterns, Rule::SureTricks, Rule::Sequences, Rule::SmallCards];

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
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
    fn a_halted_solve_has_true_bounds_and_spoils_no_later_one(seed: u64, lookahead in prop::option::weighted(0.3, 2..5u8)) {
        let [mut halted, mut whole] = [(); 2].map(|()| Solver::with_memory(1).unwrap());
        halted.set_lookahead(lookahead);
        whole.set_lookahead(lookahead);
        let play = ending(8, &mut Rng::new(seed));
        let (scores, costs) = (whole.scores(&play), whole.costs(&play));
        let best = whole.tricks(&play);
        for nodes in [0, 1, 3, 10, 30, 100, 300] {
            let deadline = || Deadline::start(&Limits::nodes(nodes));
            prop_assert!(halted.tricks_until(&play, &deadline()).contains(best));
            prop_assert_ne!(halted.can_take_until(&play, best + 1, &deadline()), Some(true));
            for (bounds, score) in halted.scores_until(&play, &deadline()).iter().zip(&scores) {
                prop_assert!(bounds.0 == score.0 && bounds.1.contains(score.1), "{:?}", play);
            }
            for (bounds, &cost) in halted.costs_until(&play, &deadline()).iter().zip(&costs) {
                prop_assert!(bounds.contains(cost), "{:?}", play);
            }
            if let Some(cards) = halted.cards_that_take_until(&play, best, &deadline()) {
                prop_assert_eq!(cards, whole.cards_that_take(&play, best));
            }
        }
        prop_assert_eq!(halted.scores(&play), scores, "{:?}", play);
    }

    #[test]
    fn the_generic_engine_agrees(seed: u64) {
        let play = ending(4, &mut Rng::new(seed));
        let mut engine = AlphaBeta::with_options(|_: &Play, _| 0, Options::default().hash_mib(1)).unwrap();
        let lead = engine.solve(&play, Limits::default()).unwrap().score.value();
        prop_assert_eq!(2 * i32::from(Solver::new().tricks(&play)) - 4, lead);
    }
}

/// Squeezes, trump coups and forced ruffs are rare, so this takes many endings.
#[test]
fn sure_tricks_and_losers_hold_in_many_endings() {
    let [mut with, mut without] = [(); 2].map(|()| Solver::with_memory(4).unwrap());
    without.set_rule(Rule::SureTricks, false);
    let mut rng = Rng::new(5);
    for index in 0..20_000 {
        let play = ending(3 + index % 4, &mut rng);
        assert_eq!(with.scores(&play), without.scores(&play), "{play:?}");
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

fn table_of(row: &[&str]) -> TrickTable {
    let entries: Vec<u8> = row[3].split(' ').map(|tricks| tricks.parse().unwrap()).collect();
    TrickTable::new(entries.try_into().unwrap()).unwrap()
}

#[test]
fn tables_match_dds() {
    let cases: Vec<_> = rows(include_str!("tables.tsv")).step_by(10).collect();
    let deals: Vec<Deal> = cases.iter().map(|row| row[0].parse().unwrap()).collect();
    for (row, table) in cases.iter().zip(SolverPool::default().tables(&deals, || {})) {
        assert_eq!(table, table_of(row), "{row:?}");
    }
}

#[test]
fn a_symmetric_deal_has_the_table_of_its_single_solves() {
    let deal: Deal = "N:.Q8.AJ.KT Q8.AJ.KT. AJ.KT..Q8 KT..Q8.AJ".parse().unwrap();
    let table = Solver::new().table(&deal);
    for strain in Strain::ALL {
        for declarer in Seat::ALL {
            let defence = Solver::new().tricks(&Play::new(deal, strain, declarer.after(1)));
            assert_eq!(table.tricks(strain, declarer), 6 - defence, "{strain} by {declarer}");
        }
    }
}

#[test]
fn a_freak_deal_is_solved_in_no_trump() {
    let deal = "N:Q963..KT74.AJ852 AJ852.AJ854.Q93. .KT72.AJ8652.963 KT74.Q963..KQT74";
    let play = Play::new(deal.parse().unwrap(), Strain::NoTrump, Seat::West);
    assert_eq!(Solver::new().tricks(&play), 6);
}

#[test]
fn par_matches_dds() {
    let cases: Vec<_> =
        rows(include_str!("tables.tsv")).chain(rows(include_str!("bench.tsv"))).collect();
    for row in &cases {
        let table = table_of(row);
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
    for row in rows(include_str!("tables.tsv")).take(2) {
        let table = solver.table(&row[0].parse().unwrap());
        assert_eq!(table, table_of(&row));
    }
}

#[test]
fn each_card_of_a_play_has_its_cost() {
    let mut play =
        Play::new("N:AQ... 43... 52... K6...".parse().unwrap(), Strain::NoTrump, Seat::South);
    ["S2", "S6", "SA", "S3"].iter().for_each(|card| play.play(card.parse().unwrap()).unwrap());
    assert_eq!(Solver::new().costs(&play), [0, 0, 1, 0]);
}

/// Its no-trump row takes minutes.
const HARDEST: &str = "N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962";

#[test]
fn nodes_time_and_a_stop_each_end_a_solve() {
    let play = Play::new(HARDEST.parse().unwrap(), Strain::NoTrump, Seat::West);
    let (mut solver, stop) = (Solver::new(), StopHandle::new());
    let mut is_cut_short = |limits: Limits| {
        let (before, bounds) =
            (solver.nodes(), solver.tricks_until(&play, &Deadline::start(&limits)));
        assert!(bounds.contains(6) && bounds.exact().is_none(), "{bounds:?}");
        solver.nodes() - before
    };
    assert!((5000..6000).contains(&is_cut_short(Limits::nodes(5000))));
    is_cut_short(Limits::millis(5));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(std::time::Duration::from_millis(5));
            stop.stop();
        });
        is_cut_short(Limits::default().with_stop(&stop));
    });
    assert_eq!(is_cut_short(Limits::default().with_stop(&stop)), 0);
}

#[test]
fn a_batch_shares_one_deadline() {
    let deals: Vec<Deal> =
        rows(include_str!("bench.tsv")).map(|row| row[0].parse().unwrap()).collect();
    let deadline = Deadline::start(&Limits::nodes(300_000));
    let tables = SolverPool::default().tables_until(&deals, &deadline, || {});
    let mut known = 0;
    for (table, row) in tables.iter().zip(rows(include_str!("bench.tsv"))) {
        for (index, tricks) in row[3].split(' ').enumerate() {
            let bounds = table.tricks(Strain::ALL[index / 4], Seat::ALL[index % 4]);
            assert!(bounds.contains(tricks.parse().unwrap()), "{row:?}");
            known += usize::from(bounds.exact().is_some());
        }
    }
    assert!(deadline.has_passed() && (1..200).contains(&known), "{known}");
}

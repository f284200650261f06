//! Limits, errors, background search and the solver, on real games.

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::trees::OthersSkip;
use bestreply::{Branch, MctsOptions, OptionsError, Sliced, Stateful, StopHandle, Verdict};
use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
use bestreply_connect_four::{Classic, ConnectFour};

fn multi_player_agents() -> Vec<Box<dyn Agent<ChineseCheckers>>> {
    let classic = Evaluation::classic;
    vec![
        Box::new(BestReply::new(classic())),
        Box::new(
            BestReply::with_options(classic(), Options::default().threads(3).lines(4)).unwrap(),
        ),
        Box::new(BestReply::new(classic()).level(Level::Medium, 1)),
        Box::new(BestReplyPlus::new(classic())),
        Box::new(Paranoid::new(classic())),
        Box::new(MaxN::new(classic())),
        Box::new(MaxN::new(classic()).level(Level::Hard, 1)),
        Box::new(Mcts::new(1)),
    ]
}

#[test]
fn any_budget_gives_a_legal_move() {
    let (record, stopped) = (Record::new(ChineseCheckers::new(4).unwrap()), StopHandle::new());
    stopped.stop();
    let budgets = [
        Limits::nodes(0),
        Limits::nodes(1),
        Limits::nodes(20),
        Limits::depth(0),
        Limits::time(Duration::ZERO),
        Limits::infinite().with_stop(&stopped),
    ];
    for mut agent in multi_player_agents() {
        for limits in budgets.clone() {
            let report = agent.search(&record, limits).unwrap();
            assert!(record.legal_moves().contains(&report.best_move));
            assert_eq!(report.pv[0], report.best_move);
        }
    }
}

#[test]
fn a_node_limit_is_kept_and_a_reset_engine_repeats_itself() {
    let game = ChineseCheckers::new(3).unwrap();
    for (index, mut agent) in
        multi_player_agents().into_iter().enumerate().filter(|&(index, _)| index != 1)
    {
        let mut search = || {
            agent.reset(5);
            let report = agent.search(&game, Limits::nodes(300)).unwrap();
            (report.nodes, report.score, report.pv)
        };
        let first = search();
        assert!(first.0 <= 300, "agent {index}");
        assert_eq!(search(), first, "agent {index}");
    }
}

#[test]
fn each_iteration_is_reported_in_order() {
    let (game, mut depths) = (ConnectFour::default(), Vec::new());
    let mut progress = |report: &Report<_>| depths.push(report.depth);
    AlphaBeta::new(Classic)
        .search_with_progress((&game).into(), &Limits::depth(5), &mut progress)
        .unwrap();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_background_search_can_be_stopped_or_dropped() {
    let (game, stop) = (ChineseCheckers::new(6).unwrap(), StopHandle::new());
    let thinking =
        Background::start(BestReply::new(Evaluation::classic()), &game, Limits::infinite());
    while thinking.latest().is_none_or(|report| report.depth < 3) {
        std::thread::yield_now();
    }
    assert!(!thinking.is_finished());
    let (engine, report) = thinking.stop();
    assert!(report.unwrap().depth >= 3);
    drop(Background::start(engine, &game, Limits::infinite().with_stop(&stop)));
    assert!(stop.is_stopped());
}

#[test]
fn timed_slices_add_up_to_one_search_and_can_move_between_threads() {
    let (game, limits) = (ChineseCheckers::new(3).unwrap(), Limits::depth(5));
    let whole = BestReply::new(Evaluation::classic()).search(&game, limits.clone()).unwrap();
    let mut sliced: Sliced<_, _, OthersSkip> = BestReply::new(Evaluation::classic()).sliced();
    assert_eq!((sliced.step(Duration::MAX), sliced.latest()), (None, None));
    sliced.start(&game, limits).unwrap();
    assert_eq!(sliced.step(Duration::ZERO), None);
    assert_eq!(sliced.latest().unwrap().nodes, 1);
    let finish = move || loop {
        if let Some(report) = sliced.step(Duration::from_micros(20)) {
            break (report, sliced.is_searching());
        }
    };
    let (report, is_searching) = std::thread::spawn(finish).join().unwrap();
    assert_eq!((report.nodes, report.score, report.pv), (whole.nodes, whole.score, whole.pv));
    assert!(!is_searching);
}

#[test]
fn a_sliced_search_ends_on_its_clock_its_stop_handle_or_a_call() {
    let (game, stop) = (ConnectFour::default(), StopHandle::new());
    let mut sliced = AlphaBeta::new(Classic).sliced();
    sliced.start(&game, Limits::millis(2)).unwrap();
    assert!(sliced.step(Duration::MAX).unwrap().elapsed >= Duration::from_millis(2));
    sliced.start(&game, Limits::infinite().with_stop(&stop)).unwrap();
    assert_eq!(sliced.step_nodes(500), None);
    stop.stop();
    assert_eq!(sliced.step_nodes(500).unwrap().nodes, 500);
    sliced.start(&game, Limits::infinite()).unwrap();
    sliced.step_nodes(700);
    assert_eq!(sliced.latest(), sliced.stop());
    let over = ConnectFour::after("1212121").unwrap();
    assert_eq!(sliced.start(&over, Limits::default()), Err(SearchError::GameOver));
}

#[test]
fn statistics_account_for_every_node_and_do_not_affect_equality() {
    let mut report =
        AlphaBeta::new(Classic).search(&ConnectFour::default(), Limits::depth(8)).unwrap();
    let (whole, statistics) = (report.clone(), std::mem::take(&mut report.statistics));
    assert_eq!(report, whole);
    let depths: Vec<_> = statistics.iterations.iter().map(|iteration| iteration.depth).collect();
    let nodes: Vec<_> = statistics.iterations.iter().map(|iteration| iteration.nodes).collect();
    assert_eq!(
        (depths, nodes[0] >= 7, nodes.iter().sum()),
        ((1..=8).collect(), true, report.nodes)
    );
    let growth = (nodes[7] as f64 / nodes[5] as f64).sqrt();
    assert!((statistics.branching_factor().unwrap() - growth).abs() < 1e-9);
    assert!((0.05..0.95).contains(&statistics.table_hit_rate().unwrap()));
    assert!((0.5..1.0).contains(&statistics.first_move_cutoff_rate().unwrap()));
}

#[test]
fn a_tree_reaches_as_far_as_was_asked_and_exports_any_move_as_text() {
    fn height<M>(branches: &[Branch<M>]) -> usize {
        branches.iter().map(|branch| 1 + height(&branch.branches)).max().unwrap_or(0)
    }
    let mut engine = AlphaBeta::with_options(Classic, Options::default().tree(2)).unwrap();
    let report = engine.search(&ConnectFour::default(), Limits::depth(6)).unwrap();
    let awkward = "a\"b\\N\n&lt;é";
    let tree = report.map(|_| awkward).tree.unwrap();
    assert_eq!((tree.depth, tree.branches.len(), height(&tree.branches)), (6, 7, 2));

    let json: serde_json::Value = serde_json::from_str(&tree.to_json()).unwrap();
    assert_eq!(json["branches"][0]["branches"][0]["move"], awkward);
    assert_eq!(json["branches"][6]["score"], tree.branches[6].score.value());
    let moves: usize = tree.branches.iter().map(|branch| 1 + branch.branches.len()).sum();
    let graph = tree.to_graphviz();
    assert_eq!(graph.matches(r#"[label="a\"b\\N &amp;lt;é\n"#).count(), moves);
    assert_eq!(graph.matches(" -> ").count(), moves);
}

#[test]
fn a_level_of_max_n_searches_to_its_depth_and_varies_with_the_seed() {
    let game = ConnectFour::default();
    let report =
        |level, seed| MaxN::new(Classic).level(level, seed).search(&game, Limits::default());
    let two_sided = AlphaBeta::new(Classic).level(Level::Hard, 1).search(&game, Limits::default());
    let (hard, two_sided) = (report(Level::Hard, 1).unwrap(), two_sided.unwrap());
    assert_eq!((hard.depth, hard.score), (two_sided.depth, two_sided.score));
    for level in [Level::Easy, Level::Medium] {
        let moves: Vec<_> = (0..20).map(|seed| report(level, seed).unwrap().best_move).collect();
        assert!(moves.iter().any(|&mv| mv != moves[0]), "{level}");
        for (seed, &mv) in (0..).zip(&moves) {
            let mut two_sided = AlphaBeta::new(Classic).level(level, seed);
            assert_eq!(two_sided.search(&game, Limits::default()).unwrap().best_move, mv);
        }
    }
}

#[test]
fn a_closure_with_state_evaluates() {
    let (game, mut calls) = (ConnectFour::default(), 0);
    let counting = Stateful::new(|game: &ConnectFour, seat| {
        calls += 1;
        Classic.score(game, seat)
    });
    let exact = Options::default().exact();
    let report = AlphaBeta::with_options(counting, exact.clone().threads(2))
        .unwrap()
        .search(&game, Limits::depth(4));
    let plain = AlphaBeta::with_options(Classic, exact).unwrap().search(&game, Limits::depth(4));
    assert_eq!(report.unwrap().score, plain.unwrap().score);
    assert!(calls > 49);
}

#[test]
fn misuse_is_an_error() {
    let three = ChineseCheckers::new(3).unwrap();
    let error = AlphaBeta::new(Evaluation::classic()).search(&three, Limits::depth(1)).unwrap_err();
    assert_eq!(error, SearchError::TooManySides(3));
    let over = ConnectFour::after("1212121").unwrap();
    assert_eq!(Mcts::new(0).search(&over, Limits::default()).unwrap_err(), SearchError::GameOver);
    let threadless = AlphaBeta::with_options(Classic, Options::default().threads(0));
    assert_eq!(threadless.unwrap_err(), OptionsError::Threads(0));
    let vast = AlphaBeta::with_options(Classic, Options::default().tree(7));
    assert_eq!(vast.unwrap_err(), OptionsError::TreePlies(7));
    let unsolved = AlphaBeta::new(Classic).solve(&ConnectFour::default(), Limits::nodes(1000));
    assert_eq!(unsolved.unwrap_err(), SearchError::Unsolved { nodes: 1000 });
}

#[test]
fn monte_carlo_blocks_a_threat_and_plays_on_when_its_memory_is_full() {
    let mut mcts = Mcts::with_options(1, MctsOptions::default().memory_mib(1).threads(2)).unwrap();
    let report = mcts.search(&ConnectFour::after("17271").unwrap(), Limits::nodes(100)).unwrap();
    assert!(report.nodes >= 100);
    let report = mcts.search(&ConnectFour::after("17273").unwrap(), Limits::nodes(60_000)).unwrap();
    assert_eq!(report.best_move.to_string(), "4");
    assert!(report.nodes >= 60_000);
}

#[test]
fn a_won_game_is_won_as_fast_as_promised() {
    let mut record = Record::new(ConnectFour::after("44444326").unwrap());
    let mut engine = AlphaBeta::new(Classic);
    for _ in 0..10 {
        record.play(engine.search(&record, Limits::depth(2)).unwrap().best_move).unwrap();
    }
    let promised = engine.solve(&record, Limits::default()).unwrap().score.plies_to_end().unwrap();
    for _ in 0..promised {
        record.play(engine.solve(&record, Limits::default()).unwrap().best_move).unwrap();
    }
    assert!(record.outcome().is_some_and(|outcome| outcome.winner().is_some()));
}

#[test]
#[ignore = "reads ../shared"]
fn the_solver_agrees_with_pascal_pons() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/connect-four/positions.tsv");
    let text = std::fs::read_to_string(path).expect(path);
    let mut solver = AlphaBeta::new(Classic);
    let rows = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    let quick: Vec<_> =
        rows.filter(|row| row[0].ends_with("easy") || row[0] == "middle-medium").collect();
    assert!(!quick.is_empty(), "{path} has none of the quick sets");
    for row in quick {
        let solution =
            solver.solve(&ConnectFour::after(row[1]).unwrap(), Limits::default()).unwrap();
        let verdict = [Verdict::Win, Verdict::Draw, Verdict::Loss]
            .into_iter()
            .find(|v| v.to_string() == row[2]);
        assert_eq!(
            (Some(solution.verdict), solution.score.plies_to_end()),
            (verdict, row[3].parse().ok()),
            "{row:?}"
        );
    }
}

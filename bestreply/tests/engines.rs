//! Limits, errors, background search and the solver, on real games.

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{MctsOptions, OptionsError, StopHandle, Verdict};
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
fn misuse_is_an_error() {
    let three = ChineseCheckers::new(3).unwrap();
    let error = AlphaBeta::new(Evaluation::classic()).search(&three, Limits::depth(1)).unwrap_err();
    assert_eq!(error, SearchError::TooManySides(3));
    let over = ConnectFour::after("1212121").unwrap();
    assert_eq!(Mcts::new(0).search(&over, Limits::default()).unwrap_err(), SearchError::GameOver);
    let threadless = AlphaBeta::with_options(Classic, Options::default().threads(0));
    assert_eq!(threadless.unwrap_err(), OptionsError::Threads(0));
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

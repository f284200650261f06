//! The guided search, and the levels, slices and trees of both.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use bestreply_connect_four::{Classic, Column, ConnectFour};
use bestreply_gametree::engine::Resumable;
use bestreply_gametree::{
    Agent, Branch, Game, Level, Limits, Outcome, Playable, Record, Repetition, Report, Rng,
    ScoreBound, Seat, SlicedAgent,
};
use bestreply_mcts::{Mcts, MctsOptions, Puct};

/// The share of `games` that the first agent takes, from random openings and with seats swapped.
fn score(mut agents: [&mut dyn Agent<ConnectFour>; 2], limits: [Limits; 2], games: usize) -> f64 {
    let play = |game: usize| {
        let (mut record, mut rng) =
            (Record::new(ConnectFour::default()), Rng::new(game as u64 / 2));
        (0..4).for_each(|_| record.play(rng.pick(&record.legal_moves()).unwrap()).unwrap());
        while record.outcome().is_none() {
            let side = (record.position().to_move() + game) % 2;
            let report =
                agents[side].search_with_progress((&record).into(), &limits[side], &mut |_| {});
            record.play(report.unwrap().best_move).unwrap();
        }
        record.outcome().unwrap().share(record.position(), game % 2)
    };
    (0..games).map(play).sum::<f64>() / games as f64
}

#[test]
fn it_beats_plain_search_with_as_many_nodes() {
    let limits = [Limits::nodes(300), Limits::nodes(300)];
    assert!(score([&mut Puct::new(Classic), &mut Mcts::new(1)], limits, 40) > 0.7);
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::ALL[..3].windows(2) {
        let [mut weak, mut strong] = [pair[0], pair[1]].map(|level| Mcts::new(0).level(level, 1));
        assert!(score([&mut strong, &mut weak], Default::default(), 30) > 0.65);
        let guided = |level| Puct::new(Classic).level(level, 1);
        assert!(score([&mut guided(pair[1]), &mut guided(pair[0])], Default::default(), 60) > 0.6);
    }
}

#[test]
fn a_reset_repeats_the_search_and_needs_no_type() {
    let (mut agent, game) = (Mcts::new(1), ConnectFour::default());
    agent.reset(2);
    let pv = |agent: &mut Mcts| agent.search(&game, Limits::nodes(500)).unwrap().pv;
    assert_eq!(pv(&mut agent), pv(&mut Mcts::new(2)));
}

#[test]
fn a_search_goes_on_from_the_tree_of_the_last() {
    for reuse in [true, false] {
        let mut engine = Puct::with_options(Classic, MctsOptions::default().reuse(reuse)).unwrap();
        let mut game = ConnectFour::default();
        let line = engine.search(&game, Limits::nodes(3000)).unwrap().pv;
        line[..2].iter().for_each(|&mv| game.play(mv));
        let known = engine.search(&game, Limits::nodes(0)).unwrap().pv;
        assert!(if reuse { known == line[2..] && known.len() > 1 } else { known.len() == 1 });

        let elsewhere = ConnectFour::after("1171").unwrap();
        assert_eq!(engine.search(&elsewhere, Limits::nodes(0)).unwrap().pv.len(), 1);
    }
}

#[test]
fn a_full_tree_is_pruned_and_goes_on_growing() {
    for threads in [1, 3] {
        let scored = AtomicUsize::new(0);
        let counting = |_: &ConnectFour, _| scored.fetch_add(1, Relaxed) as i32 % 7;
        let options = MctsOptions::default().memory_mib(1).threads(threads);
        let mut engine = Puct::with_options(counting, options).unwrap();
        let report = engine.search(&ConnectFour::default(), Limits::nodes(30_000)).unwrap();
        assert!(report.nodes >= 30_000 && scored.load(Relaxed) > 100_000 && report.depth > 3);
        let mut record = Record::new(ConnectFour::default());
        report.pv.iter().for_each(|&mv| record.play(mv).unwrap());
    }
}

#[test]
fn priors_steer_the_search_and_bad_ones_do_no_harm() {
    let (game, even) = (ConnectFour::default(), |_: &ConnectFour, _| 0);
    let edge = game.parse_move("1").unwrap();
    let priors = |_: &ConnectFour, moves: &[Column], weights: &mut [f32]| {
        moves.iter().zip(weights).for_each(|(&mv, weight)| *weight = f32::from(mv == edge));
    };
    let report = Puct::new(even).with_priors(priors).search(&game, Limits::nodes(50));
    assert_eq!(report.unwrap().best_move, edge);

    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let priors = |_: &ConnectFour, _: &[Column], weights: &mut [f32]| weights.fill(bad);
        let mut engine = Puct::new(even).with_priors(priors);
        let report = engine.search(&ConnectFour::after("4455").unwrap(), Limits::nodes(1000));
        assert!(report.unwrap().score.is_win());
    }
}

fn in_slices<A: Resumable<ConnectFour>>(
    computer: &mut SlicedAgent<ConnectFour, A>,
    record: &Record<ConnectFour>,
    limits: Limits,
) -> Report<Column> {
    computer.start(record, limits).unwrap();
    for slices in 1.. {
        if let Some(report) = computer.step_nodes(7).unwrap() {
            return report;
        }
        assert_eq!(computer.latest().unwrap().nodes, 7 * slices);
    }
    unreachable!()
}

/// Plays a game to its end, with the same agent searching whole and in slices.
fn assert_slices_change_nothing<A: Resumable<ConnectFour>>(agent: impl Fn() -> A) {
    let (mut one, mut computer) = (agent(), SlicedAgent::new(agent()));
    let mut record = Record::new(ConnectFour::default());
    while record.outcome().is_none() {
        let whole = one.search(&record, Limits::nodes(400)).unwrap();
        let mut report = in_slices(&mut computer, &record, Limits::nodes(400));
        report.elapsed = whole.elapsed;
        assert_eq!(report, whole);
        record.play(report.best_move).unwrap();
    }
}

#[test]
fn slices_do_the_work_of_one_search() {
    let options = || MctsOptions::default().lines(7).tree(2);
    for level in Level::ALL {
        assert_slices_change_nothing(|| Mcts::with_options(0, options()).unwrap().level(level, 1));
        assert_slices_change_nothing(|| {
            Puct::with_options(Classic, options()).unwrap().level(level, 1)
        });
    }
}

#[test]
fn a_sliced_search_moves_on_in_no_time_and_can_be_stopped() {
    let mut computer = Puct::new(Classic).sliced();
    computer.start(&ConnectFour::default(), Limits::infinite()).unwrap();
    (0..5).for_each(|_| assert_eq!(computer.step(Duration::ZERO), Ok(None)));
    assert_eq!(computer.stop().unwrap().nodes, 5);
    assert!(!computer.is_searching() && computer.step(Duration::MAX) == Ok(None));
}

#[test]
fn in_slices_a_full_tree_is_pruned_only_at_the_start() {
    let options = MctsOptions::default().memory_mib(1);
    let mut computer = Puct::with_options(Classic, options).unwrap().sliced();
    for _ in 0..2 {
        computer.start(&ConnectFour::default(), Limits::infinite()).unwrap();
        let grown = |_| {
            let size = computer.latest().unwrap().statistics.tree_nodes;
            computer.step_nodes(1000).unwrap();
            size
        };
        let sizes: Vec<_> = (0..8).map(grown).collect();
        assert!(sizes.is_sorted() && sizes[0] <= sizes[7] / 2 && sizes[6] == sizes[7], "{sizes:?}");
        computer.stop();
    }
}

/// Checks that the moves are legal and have their sides, and that no visit comes from nowhere.
fn assert_sound(game: &ConnectFour, branches: &[Branch<Column>], ours: bool) {
    assert!(branches.is_sorted_by(|a, b| a.nodes >= b.nodes));
    for branch in branches {
        let mut next = Record::new(*game);
        next.play(branch.mv).unwrap();
        let is_end = branch.score.plies_to_end().is_some();
        assert!(branch.ours == ours && is_end == (branch.bound == ScoreBound::Exact));
        assert!(branch.branches.iter().map(|reply| reply.nodes).sum::<u64>() <= branch.nodes);
        assert_sound(next.position(), &branch.branches, !ours);
    }
}

#[test]
fn the_top_of_the_tree_agrees_with_the_report() {
    let game = ConnectFour::after("445").unwrap();
    for threads in [1, 2] {
        let options = MctsOptions::default().lines(7).tree(3).threads(threads);
        let plain = Mcts::with_options(1, options.clone()).unwrap().search(&game, Limits::depth(5));
        let guided = Puct::with_options(Classic, options).unwrap().search(&game, Limits::depth(5));
        for report in [plain.unwrap(), guided.unwrap()] {
            let roots = report.tree.unwrap().branches;
            assert_sound(&game, &roots, true);
            assert_eq!(roots.iter().map(|root| root.nodes).sum::<u64>(), report.nodes);
            for line in report.lines {
                assert!(roots.iter().any(|root| (root.mv, root.score) == (line.pv[0], line.score)));
            }
            let last_layer = &roots[0].branches[0].branches;
            assert!(!last_layer.is_empty() && last_layer[0].branches.is_empty());
        }
    }
    assert!(Mcts::with_options(1, MctsOptions::default().tree(7)).is_err());
}

#[test]
fn the_statistics_describe_the_tree() {
    let (game, mut engine) = (ConnectFour::default(), Puct::new(Classic));
    let first = engine.search(&game, Limits::nodes(5)).unwrap().statistics;
    assert_eq!((first.tree_nodes, first.tree_parents, first.reused_nodes), (42, 6, 0));
    let second = engine.search(&game, Limits::nodes(1)).unwrap().statistics;
    assert_eq!((second.tree_nodes, second.tree_parents, second.reused_nodes), (49, 7, 42));

    // Seven playouts try each move, and the eighth goes a ply further.
    let plain = Mcts::new(1).search(&game, Limits::nodes(8)).unwrap().statistics;
    let depths: Vec<_> = plain.iterations.iter().map(|it| (it.depth, it.nodes)).collect();
    assert_eq!((depths, plain.branching_factor()), (vec![(1, 1), (2, 7)], Some(7.0)));
}

/// Each seat in turn may wait or resign, and a third occurrence is a draw.
#[derive(Clone, Hash)]
struct Standoff {
    turn: Seat,
    resigned: bool,
}

impl Game for Standoff {
    type Move = bool;
    const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(3));

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<bool>) {
        moves.extend([false, true]);
    }

    fn play(&mut self, resigns: bool) {
        (self.turn, self.resigned) = (1 - self.turn, resigns);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.resigned.then(|| Outcome::win(self.turn))
    }
}

#[test]
fn a_tree_is_not_reused_for_the_same_position_with_another_history() {
    let mut engine = Puct::new(|_: &Standoff, _| 100);
    let mut record = Record::new(Standoff { turn: 0, resigned: false });
    let mut plies_left =
        |record: &Record<Standoff>| engine.search(record, Limits::nodes(50)).unwrap().pv.len();
    let at_first = plies_left(&record);
    (0..2).for_each(|_| record.play(false).unwrap());
    let later = plies_left(&record);
    assert_eq!([at_first, later, plies_left(&Record::new(record.position().clone()))], [4, 2, 4]);
}

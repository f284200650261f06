//! The guided search, and the levels of both.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bestreply_connect_four::{Classic, Column, ConnectFour};
use bestreply_gametree::{
    Agent, Game, Level, Limits, Outcome, Playable, Record, Repetition, Rng, Seat,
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

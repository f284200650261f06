use bestreply::prelude::*;
use bestreply::{Feature, perft};
use cozy_chess::Move;

use crate::evaluation::Material;
use crate::rules::Chess;

/// White mates in three moves, which is five plies.
const MATE_IN_THREE: &str = "r3k2r/ppp2Npp/1b5n/4p2b/2B1P2q/BQP2P2/P5PP/RN5K w kq - 1 1";
/// 1. hxg7+ Rxg7 2. Rxh7+ Rxh7 3. Qf6+ Rg7 4. Rh1#
const MATE_IN_FOUR: &str = "r5rk/2p1Nppp/3p3P/pp2p1P1/4P3/2qnPQK1/8/R6R w - - 1 1";

fn position(fen: &str) -> Chess {
    Chess(fen.parse().unwrap())
}

/// Chess as a new user first writes it: the rules, and no hook but captures.
#[derive(Clone, Hash)]
struct Bare(Chess);

impl Game for Bare {
    type Move = Move;
    const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(3));
    const HAS_CAPTURES: bool = true;

    fn to_move(&self) -> Seat {
        self.0.to_move()
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        self.0.moves(moves);
    }
    fn play(&mut self, mv: Move) {
        self.0.play(mv);
    }
    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }
    fn repetition_key(&self) -> u64 {
        self.0.repetition_key()
    }
    fn is_capture(&self, mv: Move) -> bool {
        self.0.is_capture(mv)
    }
}

fn material(game: &Bare, seat: Seat) -> i32 {
    Material.score(&game.0, seat)
}

fn first_report_of_a_win<G: Game>(mut engine: impl Agent<G>, game: &G) -> Report<G::Move> {
    let (mut first, stop) = (None, bestreply::StopHandle::new());
    let mut progress = |report: &Report<G::Move>| {
        if report.score.is_win() {
            first.get_or_insert(report.clone());
            stop.stop();
        }
    };
    let limits = Limits::nodes(3_000_000).with_stop(&stop);
    engine.search_with_progress(game.into(), &limits, &mut progress).unwrap();
    first.expect("the mate should be found")
}

#[test]
fn the_hooks_agree_with_the_rules() {
    assert_eq!(perft(&Chess::default(), 3), 8902);
    check_game(&position(MATE_IN_THREE), &Material).unwrap();
}

#[test]
fn the_solver_finds_a_mate_in_three() {
    let (game, limits) = (position(MATE_IN_THREE), Limits::nodes(100_000));
    let hooked = AlphaBeta::new(Material).solve(&game, limits.clone()).unwrap();
    let bare = AlphaBeta::new(material).solve(&Bare(game), limits).unwrap();
    for solution in [hooked, bare] {
        assert_eq!(
            (solution.score, solution.best_move.to_string()),
            (Score::win_in(5), "c4b5".into())
        );
    }
}

#[test]
fn threats_show_a_seven_ply_mate_at_a_small_depth() {
    let report = first_report_of_a_win(AlphaBeta::new(Material), &position(MATE_IN_FOUR));
    assert_eq!((report.score, report.best_move.to_string()), (Score::win_in(7), "h6g7".into()));
    assert!(report.depth <= 4, "depth {}", report.depth);
}

#[test]
fn forced_replies_show_it_with_no_hook_for_threats() {
    let report = first_report_of_a_win(AlphaBeta::new(material), &Bare(position(MATE_IN_FOUR)));
    assert_eq!(report.score, Score::win_in(7));
    assert!(report.depth <= 7, "depth {}", report.depth);
}

#[test]
fn null_moves_and_futility_each_save_nodes() {
    let nodes = |options| {
        let mut engine = AlphaBeta::with_options(Material, options).unwrap();
        engine.search(&Chess::default(), Limits::depth(10)).unwrap().nodes
    };
    let all = nodes(Options::default());
    for feature in [Feature::NullMoves, Feature::Futility] {
        assert!(all < nodes(Options::default().feature(feature, false)), "{feature:?}");
    }
}

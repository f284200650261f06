//! Every game's levels do what the table of levels says.

use bestreply::{Evaluator, Limits, Playable, Record, Rng, Score};
use bestreply_anygame::{AnyGame, AnyRecord};

fn minimax<G: Playable>(
    record: &mut Record<G>,
    evaluator: &impl Evaluator<G>,
    seat: usize,
    ply: u32,
    depth: u32,
) -> Score {
    if let Some(outcome) = record.outcome() {
        return outcome.score(record.position(), seat, ply);
    }
    if ply == depth {
        return Score::estimate(evaluator.score(record.position(), seat));
    }
    let maximises = record.position().to_move() == seat;
    let scores = record.legal_moves().into_iter().map(|mv| {
        record.play(mv).unwrap();
        let score = minimax(record, evaluator, seat, ply + 1, depth);
        record.undo();
        score
    });
    if maximises { scores.max() } else { scores.min() }.unwrap()
}

/// Each legal move with its plain minimax score, best first.
fn ranking<G: Playable>(record: &AnyRecord, depth: u32) -> Vec<(Score, String)> {
    let (mut record, classic) = (record.downcast::<G>().unwrap().clone(), G::classic());
    let (seat, moves) = (record.position().to_move(), record.legal_moves());
    let score = |mv| {
        record.play(mv).unwrap();
        let score = minimax(&mut record, &classic, seat, 1, depth);
        record.undo();
        (score, mv.to_string())
    };
    let mut ranking: Vec<_> = moves.into_iter().map(score).collect();
    ranking.sort_by(|a, b| b.cmp(a));
    ranking
}

/// The game after up to `plies` random moves.
fn wander(game: &AnyGame, plies: usize, seed: u64) -> AnyRecord {
    let (mut record, mut rng) = (game.open("start").unwrap(), Rng::new(seed));
    for _ in 0..plies {
        let moves = record.legal_moves();
        record.play(&moves[rng.below(moves.len())]).unwrap();
        if record.outcome().is_some() {
            record.undo();
        }
    }
    record
}

fn choices(record: &AnyRecord, level: &str, count: usize) -> Vec<bestreply::Report<String>> {
    let mut agent = record.agent(&format!("{level}:hash=1").parse().unwrap(), 1).unwrap();
    (0..count).map(|_| agent.search(record, &Limits::default(), &mut |_| {}).unwrap()).collect()
}

/// `depths` are those of medium, hard and expert, and `cap` is any limit on them in a position.
fn check_levels<G: Playable>(
    depths: [u32; 3],
    pool_one_in: usize,
    cap: impl Fn(&AnyRecord) -> u32,
) {
    let game = bestreply_catalog::find(G::ID).unwrap();
    for (seed, plies) in [(1, 3), (2, 28), (3, 75)] {
        let record = wander(&game, plies, seed);
        let [medium, hard, expert] = depths.map(|depth| depth.min(cap(&record)));
        for (level, depth) in [("hard", hard), ("expert", expert)] {
            let (report, truth) =
                (choices(&record, level, 1).remove(0), ranking::<G>(&record, depth));
            assert_eq!((report.depth, report.score), (depth, truth[0].0), "{level} in {record:?}");
            assert!(truth.contains(&(truth[0].0, report.best_move)), "{level} in {record:?}");
        }
        let truth = ranking::<G>(&record, medium);
        let worst_in_pool = truth[truth.len().div_ceil(pool_one_in) - 1].0;
        for report in choices(&record, "medium", 30) {
            assert!(
                report.depth == medium && report.score >= worst_in_pool,
                "medium in {record:?}"
            );
            assert!(truth.contains(&(report.score, report.best_move)), "medium in {record:?}");
        }
    }
}

fn uncapped(_: &AnyRecord) -> u32 {
    u32::MAX
}

/// Caps the depth while the position's third or fourth field, the pieces in hand, is not 0.
fn while_placing(cap: u32, hands: usize) -> impl Fn(&AnyRecord) -> u32 {
    move |record| {
        if record.position().split(' ').skip(2).take(hands).any(|hand| hand != "0") {
            cap
        } else {
            u32::MAX
        }
    }
}

fn three_beyond(moves: usize) -> impl Fn(&AnyRecord) -> u32 {
    move |record| if record.legal_moves().len() > moves { 3 } else { u32::MAX }
}

macro_rules! level_tests {
    ($($name:ident: $game:ty, $depths:expr, $pool:expr, $cap:expr;)*) => {$(
        #[test]
        fn $name() {
            check_levels::<$game>($depths, $pool, $cap);
        }
    )*};
}

level_tests! {
    fanorona: bestreply_fanorona::Fanorona, [2, 4, 6], 2, uncapped;
    awale: bestreply_awale::Awale, [3, 6, 8], 2, uncapped;
    togyz_kumalak: bestreply_togyz_kumalak::TogyzKumalak, [3, 5, 7], 2, uncapped;
    alquerque: bestreply_alquerque::Alquerque, [2, 4, 6], 2, uncapped;
    seega: bestreply_seega::Seega, [2, 4, 5], 3, while_placing(2, 2);
    bagh_chal: bestreply_bagh_chal::BaghChal, [2, 4, 5], 3, while_placing(3, 1);
    aadu_puli: bestreply_aadu_puli::AaduPuli, [2, 4, 5], 3, while_placing(3, 1);
    nine_mens_morris: bestreply_nine_mens_morris::NineMensMorris, [2, 3, 4], 2, uncapped;
    morabaraba: bestreply_morabaraba::Morabaraba, [2, 3, 4], 2, uncapped;
    shax: bestreply_shax::Shax, [2, 3, 4], 2, while_placing(2, 2);
    surakarta: bestreply_surakarta::Surakarta, [2, 3, 4], 3, uncapped;
    tablut: bestreply_tablut::Tablut, [2, 3, 4], 3, three_beyond(55);
    hasami_shogi: bestreply_hasami_shogi::HasamiShogi, [2, 3, 4], 3, three_beyond(60);
    bao: bestreply_bao::Bao, [2, 3, 4], 2, uncapped;
}

fn share_of(record: &AnyRecord, level: &str, mv: &str) -> f64 {
    choices(record, level, 3000).iter().filter(|report| report.best_move == mv).count() as f64
        / 3000.0
}

#[test]
fn easy_is_tempted_by_a_capture_one_time_in_three() {
    let game = bestreply_catalog::find("bagh-chal").unwrap();
    let record = game.open("o...o/...../...../...../ox..o 1 19 0").unwrap();
    let expected = 1.0 / 3.0 + 2.0 / 3.0 / record.legal_moves().len() as f64;
    assert!((share_of(&record, "easy", "a1-c1") - expected).abs() < 0.03);
}

#[test]
fn in_surakarta_easy_is_tempted_one_time_in_two_and_only_by_a_safe_capture() {
    let game = bestreply_catalog::find("surakarta").unwrap();
    for (fourth_rank, tempted) in [(".o....", 0.5), (".o..o.", 0.0)] {
        let record =
            game.open(&format!("o...../....../{fourth_rank}/....../x...../.....x 0 0")).unwrap();
        let expected = tempted + (1.0 - tempted) / record.legal_moves().len() as f64;
        assert!((share_of(&record, "easy", "a2xb4") - expected).abs() < 0.03, "{fourth_rank}");
    }
}

#[test]
fn every_move_of_mediums_pool_keeps_a_chance() {
    let record = wander(&bestreply_catalog::find("awale").unwrap(), 3, 1);
    let truth = ranking::<bestreply_awale::Awale>(&record, 3);
    assert!(
        truth[..truth.len().div_ceil(2)]
            .iter()
            .all(|(_, mv)| share_of(&record, "medium", mv) > 0.0)
    );
}

#[test]
fn chinese_checkers_levels_bring_their_marbles_home() {
    let game = bestreply_catalog::find("chinese-checkers").unwrap();
    for (players, seed) in (2..=6).zip(1..) {
        for level in ["easy", "medium", "hard", "expert", "master:nodes=3000"] {
            let mut record = game.open(&format!("start{players}")).unwrap();
            let mut agent = record.agent(&level.parse().unwrap(), seed).unwrap();
            while record.outcome().is_none() {
                let report = agent.search(&record, &Limits::default(), &mut |_| {}).unwrap();
                record.play(&report.best_move).unwrap();
            }
            let rounds = record.moves().len() / players;
            assert!(rounds < 100, "{level} took {rounds} rounds with {players} players");
        }
    }
}

#[test]
fn chinese_checkers_master_takes_its_network_at_every_table() {
    let game = bestreply_catalog::find("chinese-checkers").unwrap();
    for players in [2, 3, 4, 6] {
        let mut record = game.open(&format!("start{players}")).unwrap();
        let specs = ["master:hash=1", "master:hash=1,eval=tuned", "master:hash=1,eval=learned"];
        let mut agents = specs.map(|spec| record.agent(&spec.parse().unwrap(), 1).unwrap());
        for ply in 0..16 * players {
            let [master, tuned, learned] = agents
                .each_mut()
                .map(|agent| agent.search(&record, &Limits::depth(1), &mut |_| {}).unwrap());
            if [0, 14 * players].contains(&ply) {
                assert_ne!(tuned.score, learned.score, "ply {ply} with {players} players");
            }
            assert_eq!(master.score, learned.score, "ply {ply} with {players} players");
            record.play(&master.best_move).unwrap();
        }
    }
}

#[test]
fn chinese_checkers_levels_slip_as_often_as_specified_and_only_forward() {
    let mut record = bestreply_catalog::find("chinese-checkers").unwrap().open("start3").unwrap();
    record.play_all("a4-e5 d13-e13 j13-i13").unwrap();
    let to_go = |record: &AnyRecord| {
        record
            .downcast::<bestreply_chinese_checkers::ChineseCheckers>()
            .unwrap()
            .position()
            .steps_to_go(0)
    };
    for (level, depth, rate) in
        [("easy", 1, 0.4), ("medium", 2, 0.2), ("hard", 3, 0.08), ("expert", 4, 0.0)]
    {
        let reports = choices(&record, level, 400);
        let best = reports.iter().map(|report| report.score).max().unwrap();
        let slips = reports.iter().filter(|report| report.score < best).count() as f64 / 400.0;
        assert!(slips <= rate * 1.4 && slips >= rate * 0.4, "{level} slipped on {slips} of moves");
        for report in reports {
            let mut next = record.clone();
            next.play(&report.best_move).unwrap();
            assert!(
                report.depth == depth && (report.score == best || to_go(&next) < to_go(&record))
            );
        }
    }
}

//! The solver's estimate and threads, and duplicate matches between card players.

use std::time::Instant;

use bestreply::{Limits, Rng};
use bestreply_bridge_dds::{
    Board, Boards, Deal, Mode, Play, Player, Seat, Setting, Solver, SolverPool, Strain, System,
    View, imps,
};

const EXPERT_BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/bridge/expert.pbn");
const MATCH_BOARDS: usize = 100;

pub fn estimate_error() {
    let (mut solver, mut rng) = (Solver::new(), Rng::new(1));
    let plays: Vec<Play> = (0..200)
        .map(|index| Play::new(Deal::random(13, &mut rng), Strain::ALL[index % 5], Seat::North))
        .collect();
    let exact: Vec<u8> = plays.iter().map(|play| solver.tricks(play)).collect();
    for lookahead in [1, 5, 6, 7, 8] {
        solver.set_lookahead(Some(lookahead));
        let started = Instant::now();
        let errors: Vec<u8> = plays
            .iter()
            .zip(&exact)
            .map(|(play, &exact)| solver.tricks(play).abs_diff(exact))
            .collect();
        let mean = errors.iter().copied().map(f64::from).sum::<f64>() / 200.0;
        let right = errors.iter().filter(|&&error| error == 0).count() / 2;
        println!(
            "{lookahead} tricks ahead: {mean:.2} tricks off, {right}% exact, {:.1} ms",
            started.elapsed().as_secs_f64() * 5.0
        );
    }
}

pub fn threads() {
    let mut rng = Rng::new(1);
    let deals: Vec<Deal> = (0..40).map(|_| Deal::random(13, &mut rng)).collect();
    let [one, two] = [1, 2].map(|threads| {
        let (pool, started) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Instant::now());
        pool.install(|| SolverPool::default().tables(&deals, || {}));
        started.elapsed().as_secs_f64()
    });
    println!("40 tables: {one:.2} s on one thread, {two:.2} s on two, {:.2}x", one / two);
}

struct Team {
    player: Player,
    reads_auction: bool,
}

/// Declarer's score when `teams[0]` declares against `teams[1]`.
fn play_board(board: &Board, teams: [&Team; 2]) -> Option<i32> {
    let (contract, declarer) = board.contract.zip(board.declarer)?;
    let plain = Setting::new(contract, declarer).with_vulnerability(board.vulnerability);
    let informed = plain.clone().with_auction(&board.auction, System::American).ok()?;
    let mut play = Play::new(board.deal, contract.bid.strain(), declarer.after(1));
    while play.tricks_left() > 0 {
        let team = teams[usize::from(!play.to_play().is_with(declarer))];
        let view = View::of(&play, if team.reads_auction { &informed } else { &plain }).ok()?;
        play.play(team.player.choose(&view, &Limits::default()).card).ok()?;
    }
    Some(plain.score(play.tricks_won(declarer)))
}

pub fn matches() {
    let Ok(file) = std::fs::read(EXPERT_BOARDS) else {
        return println!("skipped: {EXPERT_BOARDS} is absent");
    };
    let boards: Vec<Board> = Boards::new(file.as_slice()).flatten().take(MATCH_BOARDS).collect();
    let team = |mode, signals, reads_auction| Team {
        player: Player::new(1).unwrap().mode(mode).signals(signals),
        reads_auction,
    };
    let usual = team(Mode::OpenCards, true, true);
    let pairings = [
        ("auction read against ignored", &usual, &team(Mode::OpenCards, true, false)),
        ("realistic against open-cards", &team(Mode::Realistic, true, true), &usual),
        ("signals on against off", &usual, &team(Mode::OpenCards, false, true)),
    ];
    for (name, first, second) in pairings {
        let swing = |board| {
            Some(f64::from(imps(
                play_board(board, [first, second])? - play_board(board, [second, first])?,
            )))
        };
        let swings: Vec<f64> = boards.iter().filter_map(swing).collect();
        let count = swings.len() as f64;
        let mean = swings.iter().sum::<f64>() / count;
        let error = (swings.iter().map(|swing| (swing - mean).powi(2)).sum::<f64>()
            / (count * (count - 1.0)))
            .sqrt();
        println!(
            "{name}: {mean:+.2} ± {:.2} IMPs a board (95%), over {count} boards",
            1.96 * error
        );
    }
}

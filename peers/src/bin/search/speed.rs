//! Time to equal depth, against the fastest of the `minimax` crate's settings.

use std::time::Instant;

use bestreply::prelude::*;
use bestreply::{Feature, Playable};
use bestreply_benches::two_player_positions;
use bestreply_chinese_checkers::ChineseCheckers;
use bestreply_connect_four::ConnectFour;
use minimax::{IterativeOptions, Strategy};

use crate::minimax_peer;

/// The peer's scores beyond this are wins and losses, whose distances it counts in its own way.
const PEER_WIN: i32 = 32_000;
const FINALISTS: usize = 3;
/// Each search counts at its quickest of this many runs.
const RUNS: usize = 3;

/// The peer's time and score, from an empty table.
fn peer_search<G: Playable>(game: &G, depth: u32, options: IterativeOptions) -> (f64, i32) {
    let mut engine = minimax_peer::engine(G::classic(), options);
    engine.set_max_depth(depth as u8);
    let started = Instant::now();
    engine.choose_move(game);
    (started.elapsed().as_secs_f64(), i32::from(engine.root_value()).clamp(-PEER_WIN, PEER_WIN))
}

/// Settles a disagreement.
fn plain_score<G: Playable>(game: &G, depth: u32) -> i32 {
    let bare = Feature::ALL
        .iter()
        .fold(Options::default(), |options, &feature| options.feature(feature, false));
    let mut engine = AlphaBeta::with_options(G::classic(), bare).unwrap();
    engine.search(game, Limits::depth(depth)).unwrap().score.value()
}

/// Prints the comparison, and returns how many times faster we are.
pub fn compare<G: Playable>(positions: &[G], depth: u32) -> f64 {
    let run = |depth: u32, options| {
        positions.iter().map(|game| peer_search(game, depth, options)).collect::<Vec<_>>()
    };
    let total = |results: &[(f64, i32)]| results.iter().map(|result| result.0).sum::<f64>();
    let mut settings = minimax_peer::settings();
    settings.sort_by_cached_key(|setting| (total(&run(depth - 2, setting.1)) * 1e9) as u64);
    let finalists = settings
        .into_iter()
        .take(FINALISTS)
        .map(|setting| (total(&run(depth, setting.1)), setting));
    let (_, (setting, options)) = finalists.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();

    let mut engine = AlphaBeta::with_options(G::classic(), Options::default().exact()).unwrap();
    let mut own_search = |game: &G| {
        engine.reset(0);
        let started = Instant::now();
        let report = engine.search(game, Limits::depth(depth)).unwrap();
        (started.elapsed().as_secs_f64(), report.score.value().clamp(-PEER_WIN, PEER_WIN))
    };
    let quicker = |a: (f64, i32), b: (f64, i32)| if a.0 < b.0 { a } else { b };
    // The two take turns on each position, so that both meet the same machine.
    let race = |game: &G| {
        let runs = (0..RUNS).map(|_| (own_search(game), peer_search(game, depth, options)));
        runs.reduce(|a, b| (quicker(a.0, b.0), quicker(a.1, b.1))).unwrap()
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = positions.iter().map(race).unzip();
    let (seconds, mut equal) = (total(&ours), 0);
    for (game, (&(_, own), &(_, other))) in positions.iter().zip(ours.iter().zip(&theirs)) {
        if own == other {
            equal += 1;
        } else {
            println!(
                "{game}: ours {own}, minimax {other}, with no table or hook {}",
                plain_score(game, depth)
            );
        }
    }
    let speedup = total(&theirs) / seconds;
    println!(
        "{}, depth {depth}: ours {seconds:.3} s, minimax {:.3} s ({setting}), {speedup:.2}x; {equal} of {} scores equal",
        G::ID,
        total(&theirs),
        positions.len(),
    );
    speedup
}

pub fn connect_four() {
    compare(&two_player_positions::<ConnectFour>(2..10, 20), 14);
}

pub fn chinese_checkers() {
    compare(&two_player_positions::<ChineseCheckers>(10..50, 20), 6);
}

/// The games whose turns alternate, which is all that the peer can express.
pub fn traditional_games() {
    let speedups = [
        compare(&two_player_positions::<bestreply_awale::Awale>(6..40, 20), 14),
        compare(&two_player_positions::<bestreply_togyz_kumalak::TogyzKumalak>(6..40, 20), 10),
        compare(&two_player_positions::<bestreply_alquerque::Alquerque>(6..30, 20), 12),
        compare(&two_player_positions::<bestreply_bagh_chal::BaghChal>(6..70, 20), 10),
        compare(&two_player_positions::<bestreply_aadu_puli::AaduPuli>(6..50, 20), 10),
        compare(&two_player_positions::<bestreply_nine_mens_morris::NineMensMorris>(6..40, 20), 10),
        compare(&two_player_positions::<bestreply_morabaraba::Morabaraba>(6..40, 20), 10),
        compare(&two_player_positions::<bestreply_surakarta::Surakarta>(6..50, 20), 6),
        compare(&two_player_positions::<bestreply_tablut::Tablut>(2..20, 20), 5),
        compare(&two_player_positions::<bestreply_hasami_shogi::HasamiShogi>(6..40, 20), 5),
        compare(&two_player_positions::<bestreply_bao::Bao>(6..40, 20), 14),
    ];
    let mean = speedups.iter().product::<f64>().powf(1.0 / speedups.len() as f64);
    println!(
        "geometric mean {mean:.2}x, least {:.2}x",
        speedups.into_iter().fold(f64::MAX, f64::min)
    );
}

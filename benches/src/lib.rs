//! Positions and statistics that the benchmarks share.

pub mod problems;

use std::time::{Duration, Instant};

use bestreply::prelude::*;
use bestreply::{ParseError, Playable, Rng, random_playout};

/// Positions from `count` games of `medium` against itself, each after a number of `plies` drawn
/// from the range. Games that end sooner are passed over.
pub fn middle_games<G: Game>(
    start: &G,
    mut player: impl Agent<G>,
    plies: std::ops::Range<usize>,
    count: usize,
) -> Vec<G> {
    let mut rng = Rng::new(1);
    let play = |seed| {
        player.reset(seed);
        let mut record = Record::new(start.clone());
        for _ in 0..plies.start + rng.below(plies.len()) {
            record.play(player.search(&record, Limits::default()).ok()?.best_move).ok()?;
        }
        record.outcome().is_none().then(|| record.position().clone())
    };
    (0..).filter_map(play).take(count).collect()
}

/// [`middle_games`] of a two-player game.
pub fn two_player_positions<G: Playable>(plies: std::ops::Range<usize>, count: usize) -> Vec<G> {
    middle_games(
        &start::<G>("start"),
        AlphaBeta::new(G::classic()).level(Level::Medium, 0),
        plies,
        count,
    )
}

/// A position that is known to be well formed.
pub fn start<G: std::str::FromStr<Err = ParseError>>(name: &str) -> G {
    name.parse().expect("the benchmark's position is valid")
}

/// Millions of moves played a second in random games from `start`, over one second.
pub fn playout_rate<G: Game>(start: &G) -> f64 {
    let (mut rng, mut scratch, mut moves) = (Rng::new(1), Vec::new(), 0);
    let started = Instant::now();
    while started.elapsed() < Duration::from_secs(1) {
        for _ in 0..50 {
            moves +=
                u64::from(random_playout(&mut start.clone(), u32::MAX, &mut rng, &mut scratch));
        }
    }
    moves as f64 / started.elapsed().as_secs_f64() / 1e6
}

/// The value below which `fraction` of `values` lie.
pub fn quantile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() as f64 * fraction).ceil() as usize).clamp(1, values.len()) - 1]
}

/// Runs the named parts of a benchmark, or all of them if the command line names none.
pub fn run_parts(parts: &[(&str, fn())]) {
    let asked: Vec<String> = std::env::args().skip(1).collect();
    if let Some(unknown) = asked.iter().find(|name| parts.iter().all(|part| part.0 != *name)) {
        let names: Vec<_> = parts.iter().map(|part| part.0).collect();
        eprintln!("there is no part `{unknown}`; the parts are {}", names.join(", "));
        std::process::exit(2);
    }
    for (name, part) in
        parts.iter().filter(|part| asked.is_empty() || asked.iter().any(|name| name == part.0))
    {
        println!("## {name}");
        part();
    }
}

/// The mean of independent values, and its 95% interval, as text.
pub fn mean_with_interval(values: &[f64]) -> String {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let squares: f64 = values.iter().map(|each| (each - mean).powi(2)).sum();
    format!("{mean:+.3} ± {:.3}", 1.96 * (squares / (count * (count - 1.0))).sqrt())
}

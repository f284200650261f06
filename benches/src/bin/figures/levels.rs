//! How long `expert` makes a player wait.

use std::time::Instant;

use bestreply::{Dice, Limits, Rng};
use bestreply_benches::quantile;

const POSITIONS: usize = 2000;
const RANDOM_PLIES: usize = 4;

pub fn expert_latency() {
    for game in bestreply_catalog::games() {
        let (mut rng, mut times) = (Rng::new(1), Vec::new());
        let start = game.open("start").unwrap();
        let mut expert = start.agent(&"expert".parse().unwrap(), 1).unwrap();
        while times.len() < POSITIONS {
            let mut record = start.clone();
            let dice = Dice::new(times.len() as u64);
            while record.outcome().is_none() {
                if record.roll(dice).is_some() {
                    continue;
                }
                let (moves, started) = (record.legal_moves(), Instant::now());
                let mv = if record.moves().len() < RANDOM_PLIES {
                    moves[rng.below(moves.len())].clone()
                } else {
                    let report = expert.search(&record, &Limits::default(), &mut |_| {}).unwrap();
                    times.push(started.elapsed().as_secs_f64() * 1e3);
                    report.best_move
                };
                record.play(&mv).unwrap();
            }
        }
        println!("{}: 99% of moves within {:.2} ms", game.id, quantile(times, 0.99));
    }
}

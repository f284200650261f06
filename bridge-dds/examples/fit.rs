//! Refits the solver's two tables of weights from random deals, and overwrites them.
//!
//! `cargo run --release -p bestreply-bridge-dds --features fitting --example fit -- ordering`
//!
//! Then the same with `estimate`.

use bestreply_bridge_dds::{Deal, Play, Seat, Solver, Strain};
use bestreply_gametree::Rng;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solver");

/// A random deal after some tricks of random cards.
fn position(tricks_played: usize, rng: &mut Rng) -> Play {
    let mut play =
        Play::new(Deal::random(13, rng), Strain::ALL[rng.below(5)], Seat::ALL[rng.below(4)]);
    for _ in 0..4 * tricks_played {
        let legal: Vec<_> = play.legal().cards().collect();
        play.play(legal[rng.below(legal.len())]).expect("the card is legal");
    }
    play
}

fn main() -> std::io::Result<()> {
    let (mut solver, mut rng) = (Solver::new(), Rng::new(0xf17));
    match std::env::args().nth(1).as_deref() {
        Some("ordering") => {
            solver.begin_study();
            // Small endings teach enough to make whole deals affordable.
            for (tricks_played, deals) in [(6, 3000), (4, 2000), (2, 1000), (0, 2500)] {
                (0..deals).for_each(|_| _ = solver.tricks(&position(tricks_played, &mut rng)));
            }
            std::fs::write(format!("{FOLDER}/ordering.bin"), solver.end_study())
        }
        Some("estimate") => {
            let sample = |index: usize| {
                let play = position(
                    if index.is_multiple_of(200) { index / 200 % 5 } else { 5 + index % 5 },
                    &mut rng,
                );
                (play, solver.tricks(&play))
            };
            let samples: Vec<_> = (0..200_000).map(sample).collect();
            std::fs::write(format!("{FOLDER}/estimate.bin"), solver.fit_estimate(&samples))
        }
        _ => Err(std::io::Error::other("name the table to fit: ordering or estimate")),
    }
}

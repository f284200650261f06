//! Chess on another crate's board, to show the hooks on a game that they were not designed for.
//!
//! `cargo run --release -p bestreply-examples --example chess -- "FEN"` searches for a second.

mod evaluation;
mod rules;
#[cfg(test)]
mod tests;

use std::error::Error;

use bestreply::prelude::*;
use cozy_chess::util::display_uci_move;
use evaluation::Material;
use rules::Chess;

fn main() -> Result<(), Box<dyn Error>> {
    let game = match std::env::args().nth(1) {
        Some(fen) => Chess(fen.trim().parse().map_err(|error| format!("`{fen}`: {error}"))?),
        None => Chess::default(),
    };
    let report = AlphaBeta::new(Material).search(&game, Limits::millis(1000))?;
    for iteration in &report.statistics.iterations {
        println!("depth {:2}: {:9} nodes", iteration.depth, iteration.nodes);
    }
    println!("{} scores {}", display_uci_move(&game.0, report.best_move), report.score);
    Ok(())
}

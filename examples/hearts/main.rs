//! Hearts for four, with passing: a game of hidden hands with the whole command line.
//!
//! ```text
//! cargo run --release -p bestreply-examples --example hearts -- play hearts --level hard
//! cargo run --release -p bestreply-examples --example hearts -- match hearts expert thumb
//! ```

mod cards;
mod notation;
mod rules;
mod sight;
#[cfg(test)]
mod tests;
mod thumb;

use bestreply_cli::AnyGame;
use bestreply_sampling::Honest;

use rules::Hearts;
use thumb::Thumb;

fn hearts() -> AnyGame {
    AnyGame::hidden::<Hearts>().with_agent::<Hearts, _>("thumb", |_seed| Honest(Thumb))
}

fn main() -> std::process::ExitCode {
    bestreply_cli::main(&[hearts()])
}

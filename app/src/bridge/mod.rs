//! The `bridge` commands.

mod boards;
mod card;
mod display;
mod play;
mod rate;
mod solve;
mod table;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bestreply_cli::Common;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Command {
    /// Print the boards of a PBN or LIN file
    Read {
        /// The file, or - for standard input
        file: PathBuf,
    },
    /// Find every declarer's tricks in every strain, and the par
    Table(table::Table),
    /// Score every legal card, with all hands seen
    Solve(solve::Solve),
    /// Ask the card player for a card
    Card(card::CardCommand),
    /// Measure the card player against recorded play
    Rate(rate::Rate),
    /// Play a board in the terminal
    Play(play::PlayCommand),
}

impl Command {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        match self {
            Self::Read { file } => boards::read(&file, common),
            Self::Card(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Rate(command) => command.run(common),
            Self::Play(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Table(command) => command.run(common),
            Self::Solve(command) => command.run(common).map(|()| ExitCode::SUCCESS),
        }
    }
}

/// Sets the number of threads for the rest of the run.
fn use_threads(threads: Option<u16>) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build_global()?)
}

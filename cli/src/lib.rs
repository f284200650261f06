//! The `bestreply` command line, for any list of games.
//!
//! One call gives your own [`Playable`](bestreply::Playable) game `show`, `perft`, `best`,
//! `solve`, `play`, `match` and the rest:
//!
//! ```no_run
//! use bestreply_cli::AnyGame;
//! # use bestreply_connect_four::ConnectFour as MyGame;
//!
//! fn main() -> std::process::ExitCode {
//!     bestreply_cli::main(&[AnyGame::of::<MyGame>()])
//! }
//! ```
//!
//! [`AnyGame::with_agent`] adds an agent of your own, and [`AnyGame::hidden`] takes a game of
//! hidden hands. `examples/own_agent.rs` and `examples/hearts/` are whole programs.

mod analyse;
mod curve;
mod engine;
mod insight;
mod inspect;
mod ladder;
mod learn;
mod matches;
mod openings;
mod output;
mod play;
mod ratings;
mod saves;
mod setup;
mod tune;

use std::process::ExitCode;

use anyhow::Result;
pub use bestreply_anygame::AnyGame;
use clap::{Parser, Subcommand};
#[doc(hidden)]
pub use {
    output::{Common, despite_closed_pipe, exit_code},
    play::read_line,
};

/// Runs the command line on the program's arguments. Bad input gives exit status 2.
pub fn main(games: &[AnyGame]) -> ExitCode {
    /// Play, analyse and match board games
    #[derive(Parser)]
    struct Arguments {
        #[command(subcommand)]
        command: Command,
        #[command(flatten)]
        common: Common,
    }

    let Arguments { command, common } = Arguments::parse();
    exit_code(command.run(games, &common).map(|()| ExitCode::SUCCESS))
}

#[doc(hidden)]
#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the games
    Games,
    /// Print a game's rules and its optional rules
    Rules(inspect::Rules),
    /// Draw a position and list its legal moves
    Show(inspect::Show),
    /// Count the move sequences of a given length
    Perft(inspect::Perft),
    /// Find the best move
    Best(analyse::Best),
    /// Find the result of best play by both sides
    Solve(analyse::Solve),
    /// Play in the terminal against the AI, or watch it play itself
    Play(play::Play),
    /// Play agents against each other and rate them
    Match(Box<matches::MatchCommand>),
    /// Join the results files of one match, and rate them
    Merge(ratings::Merge),
    /// Rate a game's levels against each other
    Levels(ladder::Levels),
    /// Speak the Universal Game Interface on standard input and output
    Engine(engine::Engine),
    /// Fit an evaluation's weights from self-play
    Tune(tune::Tune),
    /// Learn a network by self-play
    Learn(Box<learn::Learn>),
    /// List random openings, for `match --openings`
    Openings(openings::OpeningsCommand),
}

impl Command {
    #[doc(hidden)]
    pub fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        match self {
            Self::Games => inspect::list_games(games, common),
            Self::Rules(command) => command.run(games, common),
            Self::Show(command) => command.run(games, common),
            Self::Perft(command) => command.run(games, common),
            Self::Best(command) => command.run(games, common),
            Self::Solve(command) => command.run(games, common),
            Self::Play(command) => command.run(games, common),
            Self::Merge(command) => command.run(common),
            Self::Levels(command) => command.run(games, common),
            Self::Engine(command) => command.run(games, common),
            Self::Tune(command) => command.run(games, common),
            Self::Learn(command) => command.run(games, common),
            Self::Openings(command) => command.run(games, common),
            Self::Match(command) => command.run(games, common),
        }
    }
}

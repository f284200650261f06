//! The `bestreply` command.

mod bridge;
mod serve;

use std::process::ExitCode;

use anyhow::Result;
use bestreply_cli::{Common, exit_code};
use clap::{Parser, Subcommand};

/// Play, analyse and match board games, and solve and play bridge deals
#[derive(Parser)]
#[command(name = "bestreply", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Board(Box<bestreply_cli::Command>),
    /// Read, solve and play bridge deals
    #[command(subcommand)]
    Bridge(Box<bridge::Command>),
    /// Play in a browser, alone or online
    Serve(serve::Serve),
}

fn run(Arguments { command, common }: Arguments) -> Result<ExitCode> {
    match command {
        Command::Board(command) => command.run(&bestreply_catalog::games(), &common)?,
        Command::Bridge(command) => return command.run(&common),
        Command::Serve(command) => command.run(&common)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    exit_code(run(Arguments::parse()))
}

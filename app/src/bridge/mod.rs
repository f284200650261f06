//! The `bridge` commands.

mod boards;
mod card;
mod deal;
mod display;
mod play;
mod rate;
mod record;
mod review;
mod simulate;
mod solve;
mod table;
mod typed;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bestreply_bridge_dds::SolverPool;
use bestreply_cli::Common;
use clap::{Args, Subcommand, value_parser};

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
    /// Deal random boards that fit constraints
    Deal(Box<deal::DealCommand>),
    /// Find the best lead or contract on deals that fit constraints
    Simulate(Box<simulate::Simulate>),
    /// Go through played boards, and mark each card that cost a trick
    Review(review::ReviewCommand),
    /// Write a hand record to print, as HTML
    Record(record::Record),
}

impl Command {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        match self {
            Self::Read { file } => boards::read(&file, common),
            Self::Card(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Rate(command) => command.run(common),
            Self::Play(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Deal(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Simulate(command) => command.run(common).map(|()| ExitCode::SUCCESS),
            Self::Review(command) => command.run(common),
            Self::Record(command) => command.run(common),
            Self::Table(command) => command.run(common),
            Self::Solve(command) => command.run(common).map(|()| ExitCode::SUCCESS),
        }
    }
}

/// Sets the number of threads for the rest of the run.
fn use_threads(threads: Option<u16>) -> Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build_global()?)
}

#[derive(Args)]
struct SolverFlags {
    /// The number of threads [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory for each thread's table, in MiB
    #[arg(long, visible_alias = "hash", value_name = "MIB", default_value_t = 96)]
    memory: usize,
}

impl SolverFlags {
    fn pool(&self) -> Result<SolverPool> {
        use_threads(self.threads)?;
        Ok(SolverPool::with_memory(self.memory)?)
    }
}

/// Enough boards to keep every thread busy, so that a file of any size streams.
fn next_batch<T>(boards: &mut dyn Iterator<Item = T>) -> Option<Vec<T>> {
    const FOR_EACH_THREAD: usize = 16;
    let batch: Vec<T> = boards.take(FOR_EACH_THREAD * rayon::current_num_threads()).collect();
    Some(batch).filter(|batch| !batch.is_empty())
}

//! `tune`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::write_atomically;
use bestreply_arena::{Openings, Tuner};
use clap::{Args, value_parser};
use serde_json::json;

use crate::Common;
use crate::setup::{Setup, find};

#[derive(Debug, Args)]
pub struct Tune {
    #[command(flatten)]
    setup: Setup,
    /// The weights file to write, for use as eval=FILE [default: standard output]
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Rounds of play and fitting
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    /// Games in each round
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u64).range(1..=1_000_000))]
    games: u64,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 2000)]
    nodes: u64,
}

impl Tune {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let Self { rounds, games: per_round, nodes, .. } = self;
        let (game, start, seed) =
            (find(games, &self.setup.game)?, self.setup.open(games)?, common.seed.unwrap_or(0));
        let place = match start.position() == game.open("start")?.position() {
            true => String::new(),
            false => format!(" --position \"{}\"", start.position()),
        };
        let tuner = Tuner::new(game, Openings::random(start))?
            .rounds(rounds)
            .games(per_round)
            .nodes(nodes)
            .seed(seed);
        if let Some(folder) = self.output.as_ref().and_then(|path| path.parent()) {
            ensure!(
                folder.as_os_str().is_empty() || folder.is_dir(),
                "there is no folder {}",
                folder.display()
            );
        }
        let bar = common.progress(Some(u64::from(rounds) * per_round));
        let weights = tuner.run(|| bar.inc(1))?;
        bar.finish_and_clear();

        let flags = format!("--rounds {rounds} --games {per_round} --nodes {nodes} --seed {seed}");
        let text = format!("# bestreply tune {}{place} {flags}\n{weights}", game.id);
        if let Some(path) = &self.output {
            write_atomically(path, &text)?;
        }
        let named: serde_json::Value =
            game.features.iter().copied().zip(weights.values().iter().copied()).collect();
        common.emit(json!({ "game": game.id, "weights": named }), text.trim_end())
    }
}

//! `tune`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use bestreply::Weights;
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::{MAX_WEIGHTS_BYTES, Output, read_text};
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
    /// Replace the output even if it is in use or holds something else
    #[arg(long)]
    force: bool,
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
        let holds_weights = |path: &Path| {
            read_text(path, MAX_WEIGHTS_BYTES)
                .is_ok_and(|text| Weights::parse(&text, game.id, game.features).is_ok())
        };
        let output = self.output.map(|path| {
            Output::new(path, format!("a weights file of {}", game.id), holds_weights)
                .force(self.force)
        });
        output.iter().try_for_each(Output::check)?;
        let bar = common.progress(Some(u64::from(rounds) * per_round));
        let weights = tuner.run(|| bar.inc(1))?;
        bar.finish_and_clear();

        let flags = format!("--rounds {rounds} --games {per_round} --nodes {nodes} --seed {seed}");
        let text = format!("# bestreply tune {}{place} {flags}\n{weights}", game.id);
        // If the file has been taken meanwhile, the weights are still printed.
        let written = output.iter().try_for_each(|output| output.write(&text));
        let named: serde_json::Value =
            game.features.iter().copied().zip(weights.values().iter().copied()).collect();
        let printed = common.emit(json!({ "game": game.id, "weights": named }), text.trim_end());
        written?;
        printed
    }
}

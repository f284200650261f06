//! The commands that need no search: `games`, `rules`, `show` and `perft`.

use std::time::Instant;

use anyhow::Result;
use bestreply_anygame::AnyGame;
use clap::Args;
use serde_json::json;

use crate::Common;
use crate::output::{ending_json, result_json, status, wrap};
use crate::setup::{Setup, find};

pub(crate) fn list_games(games: &[AnyGame], common: &Common) -> Result<()> {
    games.iter().try_for_each(|game| {
        let players: Vec<usize> = game.players.clone().collect();
        let options: Vec<&str> = game.options.iter().map(|option| option.0).collect();
        let range = match players[..] {
            [first, .., last] => format!("{first}-{last}"),
            _ => game.players.start().to_string(),
        };
        common.emit(
            json!({ "id": game.id, "players": players, "name": game.name, "rules": options }),
            format!("{:<18} {range:>3} players   {}", game.id, game.name),
        )
    })
}

#[derive(Debug, Args)]
pub struct Rules {
    /// The game's id; `games` lists them
    game: String,
}

impl Rules {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let game = find(games, &self.game)?;
        let options =
            game.options.iter().map(|(name, effect)| format!("\n--rule {name}: {effect}"));
        let text = format!("{}{}", game.rules, options.collect::<String>());
        common.emit(json!({ "id": game.id, "text": game.rules }), text)
    }
}

#[derive(Debug, Args)]
pub struct Show {
    #[command(flatten)]
    setup: Setup,
    /// With --json, add why the game ended and its final score
    #[arg(long)]
    ending: bool,
}

impl Show {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let record = &self.setup.open(games)?;
        let (position, legal) = (record.position(), record.legal_moves());
        let mut text = format!("{}\n{position}\n{}", common.board(record), status(record));
        if !legal.is_empty() {
            text = format!("{text}\n{}", wrap("Legal:", &legal));
        }
        let (to_move, result) = (record.to_move(), result_json(record));
        let mut json =
            json!({ "position": position, "to_move": to_move, "legal": legal, "result": result });
        if self.ending {
            json["ending"] = ending_json(record);
        }
        if let Some(weights) = record.chance_weights() {
            let words: Vec<_> = weights.iter().map(ToString::to_string).collect();
            text = format!("{text}\n{}", wrap("Weights:", &words));
            json["weights"] = weights.into();
        }
        common.emit(json, text)
    }
}

#[derive(Debug, Args)]
pub struct Perft {
    #[command(flatten)]
    setup: Setup,
    /// The length of the sequences, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=120))]
    depth: u32,
    /// Also give the count under each move
    #[arg(long)]
    divide: bool,
}

impl Perft {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let (record, started) = (self.setup.open(games)?, Instant::now());
        let counts = record.perft_by_move(self.depth);
        let nodes: u64 = if self.depth == 0 { 1 } else { counts.iter().map(|count| count.1).sum() };
        let seconds = started.elapsed().as_secs_f64();
        let mut json = json!({ "nodes": nodes, "depth": self.depth, "seconds": seconds });
        let mut text = String::new();
        if self.divide {
            text = counts.iter().map(|(mv, count)| format!("{mv:<12} {count}\n")).collect();
            json["moves"] = counts.into_iter().collect();
        }
        common.emit(json, format!("{text}{nodes} nodes at depth {} in {seconds:.3} s", self.depth))
    }
}

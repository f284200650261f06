//! The arguments that name a game and a position in it.

use anyhow::{Context, Result, anyhow};
use bestreply_anygame::{AnyGame, AnyRecord};
use clap::Args;

#[derive(Debug, Args)]
pub struct Setup {
    /// The game's id; `games` lists them
    pub(crate) game: String,
    #[command(flatten)]
    pub(crate) place: Place,
}

#[derive(Debug, Args)]
pub(crate) struct Place {
    /// A position in the game's notation [default: start]
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// Moves to play from there, separated by spaces
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    /// Turn on an optional rule; `rules GAME` lists them
    #[arg(long = "rule", value_name = "NAME")]
    rules: Vec<String>,
}

pub(crate) fn find<'a>(games: &'a [AnyGame], id: &str) -> Result<&'a AnyGame> {
    games.iter().find(|game| game.id.eq_ignore_ascii_case(id)).ok_or_else(|| {
        let ids: Vec<_> = games.iter().map(|game| game.id).collect();
        anyhow!("unknown game `{}`; the games are {}", id.escape_debug(), ids.join(", "))
    })
}

impl Setup {
    pub(crate) fn open(&self, games: &[AnyGame]) -> Result<AnyRecord> {
        self.place.open(find(games, &self.game)?)
    }
}

impl Place {
    pub(crate) fn is_given(&self) -> bool {
        self.position.is_some() || self.moves.is_some() || !self.rules.is_empty()
    }

    /// Whether it names no particular deal, so that a game of hidden hands is dealt afresh.
    pub(crate) fn is_a_start(&self) -> bool {
        let is_start = |position: &String| position.trim().to_lowercase().starts_with("start");
        self.moves.is_none() && self.position.as_ref().is_none_or(is_start)
    }

    /// The flags that were given, each after a space.
    pub(crate) fn flags(&self) -> String {
        let named = [("position", &self.position), ("moves", &self.moves)];
        let quoted = named
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} \"{}\"", value.as_ref()?)));
        quoted.chain(self.rules.iter().map(|rule| format!(" --rule {rule}"))).collect()
    }

    pub(crate) fn open(&self, game: &AnyGame) -> Result<AnyRecord> {
        let rules: String =
            self.rules.iter().map(|rule| format!(" +{}", rule.trim_start_matches('+'))).collect();
        let position = format!("{}{rules}", self.position.as_deref().unwrap_or("start"));
        let mut record =
            game.open(&position).with_context(|| format!("bad {} position", game.id))?;
        record.play_all(self.moves.as_deref().unwrap_or_default()).context("in --moves")?;
        Ok(record)
    }
}

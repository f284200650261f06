//! `engine`.

use anyhow::Result;
use bestreply_anygame::AnyGame;
use clap::Args;

use crate::setup::{Setup, find};
use crate::{Common, read_line};

#[derive(Debug, Args)]
pub struct Engine {
    #[command(flatten)]
    setup: Setup,
    /// Who plays
    #[arg(long, visible_alias = "level", default_value = "master")]
    agent: String,
}

impl Engine {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let game = (find(games, &self.setup.game)?, self.setup.open(games)?);
        let agent = game.1.parse_agent(&self.agent)?;
        let input = std::iter::from_fn(|| read_line().transpose());
        Ok(bestreply_arena::serve_ugi(
            game,
            agent,
            common.seed_or_random(),
            input,
            std::io::stdout(),
        )?)
    }
}

//! The files that a game in the terminal is saved to.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bestreply_anygame::files::{Output, read_text};
use bestreply_anygame::{AnyGame, AnyRecord, SavedGame};

const MAX_SAVE_BYTES: u64 = 4 << 20;

pub(crate) fn read_save(path: &Path) -> Result<SavedGame> {
    read_text(path, MAX_SAVE_BYTES)?.parse().with_context(|| path.display().to_string())
}

pub(crate) struct Saves<'a> {
    game: &'a AnyGame,
    /// What each file was last given, which may have moves that were taken back since.
    written: HashMap<PathBuf, SavedGame>,
}

impl<'a> Saves<'a> {
    pub(crate) fn new(game: &'a AnyGame) -> Self {
        Self { game, written: HashMap::new() }
    }

    /// Saves `game`, over an earlier stage of itself but over no other game.
    pub(crate) fn write(&mut self, path: &Path, game: SavedGame, force: bool) -> Result<()> {
        let leads_here = |earlier: AnyRecord| {
            earlier.start() == game.position && game.moves.starts_with(&earlier.moves())
        };
        let is_this_game = |path: &Path| {
            read_save(path).is_ok_and(|saved| {
                self.written.values().any(|written| *written == saved)
                    || saved.replay(self.game).is_ok_and(leads_here)
            })
        };
        Output::new(path, "a save of this game", is_this_game)
            .force(force)
            .write(game.to_string())?;
        self.written.insert(path.into(), game);
        Ok(())
    }
}

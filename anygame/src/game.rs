//! A game whose type has been erased.

use std::ops::RangeInclusive;
use std::sync::Arc;

use bestreply::{ParseError, Playable, SkipTurn};

use crate::AnyRecord;
use crate::build::{NoSkipping, Skipping};
use crate::own::Extras;

/// A [`Playable`] game, as an entry for a list of games.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_connect_four::ConnectFour;
///
/// let games = [AnyGame::of::<ConnectFour>()];
/// let chosen = games.iter().find(|game| game.id == "connect-four").expect("it is listed");
/// assert_eq!(chosen.open("start")?.legal_moves().len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnyGame {
    /// Its name on the command line.
    pub id: &'static str,
    /// Its name for people.
    pub name: &'static str,
    /// The numbers of players that it allows.
    pub players: RangeInclusive<usize>,
    /// Its rules, in Markdown.
    pub rules: &'static str,
    /// Each optional rule, and what it does.
    pub options: &'static [(&'static str, &'static str)],
    /// The names of the features that a weights file can weigh.
    pub features: &'static [&'static str],
    open: fn(&str) -> Result<AnyRecord, ParseError>,
    pub(crate) extras: Arc<Extras>,
}

impl AnyGame {
    /// The game `G`. With three or more players its levels use BRS+.
    pub fn of<G: Playable>() -> Self {
        Self::describe::<G>(AnyRecord::open::<G, NoSkipping>)
    }

    /// The game `G`, with Best-Reply Search as an algorithm and behind its levels.
    pub fn with_skipping<G: Playable + SkipTurn>() -> Self {
        Self::describe::<G>(AnyRecord::open::<G, Skipping>)
    }

    fn describe<G: Playable>(open: fn(&str) -> Result<AnyRecord, ParseError>) -> Self {
        let (rules, options, features) = (G::RULES, G::OPTIONS, G::FEATURES);
        Self {
            id: G::ID,
            name: G::NAME,
            players: G::PLAYERS,
            rules,
            options,
            features,
            open,
            extras: Arc::default(),
        }
    }

    /// Begins a game at `position`, which may be `start`.
    ///
    /// # Errors
    /// If the position is malformed or impossible.
    pub fn open(&self, position: &str) -> Result<AnyRecord, ParseError> {
        Ok((self.open)(position)?.with_extras(&self.extras))
    }
}

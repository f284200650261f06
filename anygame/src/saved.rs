//! The file of a saved game.

use std::fmt;
use std::str::FromStr;

use bestreply::ParseError;
use serde::{Deserialize, Serialize};

use crate::{AnyGame, AnyRecord};

const FORMAT: &str = "bestreply-game";
const VERSION: u32 = 1;

/// A game as it is stored: JSON, with a format name and a version. `Display` and `FromStr` write
/// and read it.
///
/// ```
/// use bestreply_anygame::{AnyGame, SavedGame};
/// use bestreply_connect_four::ConnectFour;
///
/// let game = AnyGame::of::<ConnectFour>();
/// let mut record = game.open("start")?;
/// record.play_all("4 4 5")?;
/// let json = SavedGame::new(&record, vec!["human".into(), "hard".into()]).to_string();
/// assert_eq!(json.parse::<SavedGame>()?.replay(&game)?.position(), record.position());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedGame {
    #[serde(flatten)]
    header: Header,
    /// The game's id.
    pub game: String,
    /// The first position.
    pub position: String,
    /// The moves played from it.
    pub moves: Vec<String>,
    /// Who sits in each seat: `human`, or an agent.
    pub players: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

impl SavedGame {
    /// The game so far, and its `players` by seat.
    pub fn new(record: &AnyRecord, players: Vec<String>) -> Self {
        Self {
            header: Header { format: FORMAT.into(), version: VERSION },
            game: record.game_id().into(),
            position: record.start(),
            moves: record.moves(),
            players,
        }
    }

    /// Plays the moves again.
    ///
    /// # Errors
    /// If this is not a game of `game`, or its position, a move or its number of players is wrong.
    pub fn replay(&self, game: &AnyGame) -> Result<AnyRecord, ParseError> {
        if !self.game.eq_ignore_ascii_case(game.id) {
            return Err(ParseError::expected(format!("a game of {}", game.id), &self.game));
        }
        let mut record = game.open(&self.position)?;
        record.play_all(&self.moves.join(" "))?;
        let (players, seats) = (self.players.len(), record.seats());
        if players != seats {
            return Err(ParseError::new(format!("{players} players are listed for {seats} seats")));
        }
        Ok(record)
    }
}

impl FromStr for SavedGame {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let malformed = |error| ParseError::new(format!("not a saved game: {error}"));
        // The header comes first, since a later version may have other fields.
        let Header { format, version } = serde_json::from_str(text).map_err(malformed)?;
        if !format.eq_ignore_ascii_case(FORMAT) {
            return Err(ParseError::expected(format!("the format `{FORMAT}`"), &format));
        }
        if version != VERSION {
            let problem =
                format!("the file has version {version}, and this release reads {VERSION}");
            return Err(ParseError::new(problem));
        }
        serde_json::from_str(text).map_err(malformed)
    }
}

impl fmt::Display for SavedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", serde_json::to_string_pretty(self).map_err(|_| fmt::Error)?)
    }
}

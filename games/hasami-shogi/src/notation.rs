//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::endings::winner;
use bestreply_games_common::{OnBoard, Pieces, Turn, playable_on_board, rook};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, ParseError};

use crate::rules::PIECES;
use crate::{Classic, HasamiShogi, eval};

const START: &str =
    "ooooooooo/........./........./........./........./........./........./........./xxxxxxxxx 0 0";
const LONG_GAME: &str = "long-game";

impl FromStr for HasamiShogi {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let long_game = fields.option(LONG_GAME);
        let pieces: Pieces<u128> = Self::layout().read(&mut fields, [PIECES; 2])?;
        let (turn, ()) = Turn::read(fields, Turn::QUIET_LIMIT, |_, _| Ok(()))?;
        let game = Self { pieces, turn, long_game };
        require(
            pieces.counts()[turn.other()] > game.too_few(),
            "the seat that has just moved had already lost",
        )?;
        Ok(game)
    }
}

impl fmt::Display for HasamiShogi {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            Self::layout().write(&self.pieces, 0),
            self.turn.seat(),
            self.turn.quiet()
        )?;
        if self.long_game { write!(f, " +{LONG_GAME}") } else { Ok(()) }
    }
}

playable_on_board! {
    HasamiShogi on rook::layout();

    const ID: &'static str = "hasami-shogi";
    const NAME: &'static str = "Hasami Shogi";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const OPTIONS: &'static [(&'static str, &'static str)] =
        &[(LONG_GAME, "Only a lone corner piece can be sealed in, and it takes eight pieces to win.")];

    fn diagram(&self) -> Diagram {
        Self::layout().diagram(&self.pieces, 0, 0)
    }

    fn ending(&self) -> Ending {
        let (seat, left) = (self.turn.seat(), self.pieces.counts());
        let taken = [PIECES - left[1], PIECES - left[0]];
        let ending = match winner(self) {
            Some(winner) if winner == seat => {
                Ending::by(seat, format!("began a turn {} pieces ahead", self.pieces.lead(seat)))
            }
            Some(winner) if left[seat] <= self.too_few() => {
                Ending::by(winner, format!("captured {} pieces", taken[winner]))
            }
            other => Self::layout().stuck_or_stalled(&self.pieces, self.turn, other.is_some()),
        };
        ending.with_scores("pieces captured", taken)
    }
}

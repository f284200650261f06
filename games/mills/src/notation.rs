//! Reading, writing and drawing positions.

use bestreply_games_common::{Layout, Turn};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, Outcome, ParseError};

use crate::{Position, Squares};

impl<const DIAGONALS: bool> Position<DIAGONALS> {
    /// Reads a game of `pieces` a side. `extra` reads any fields that follow the hands.
    ///
    /// # Errors
    /// If the position is malformed or impossible.
    pub fn read<T>(
        mut fields: Fields<'_>,
        most: i32,
        extra: impl FnOnce(&mut Fields<'_>) -> Result<T, ParseError>,
    ) -> Result<(Self, T), ParseError> {
        let pieces = Squares::<DIAGONALS>::layout().read(&mut fields, [most; 2])?;
        let (turn, (hands, extra)) = Turn::read(fields, Turn::QUIET_LIMIT, |fields, _| {
            let first = fields.number("seat 0's pieces in hand", most as u32)?;
            let second = fields.number("seat 1's pieces in hand", most as u32)?;
            Ok(((second << 8 | first) as u16, extra(fields)?))
        })?;
        let position = Self { pieces, turn, hands };
        Layout::check_counts([position.total(0), position.total(1)], [most; 2])?;
        require(
            position.total(0).max(position.total(1)) >= 3,
            "both seats have fewer than three pieces",
        )?;
        Ok((position, extra))
    }

    /// Writes the position, with `extra` after the hands.
    pub fn write(&self, extra: &str) -> String {
        let board = Squares::<DIAGONALS>::layout().write(&self.pieces, 0);
        format!(
            "{board} {} {} {}{extra} {}",
            self.turn.seat(),
            self.in_hand(0),
            self.in_hand(1),
            self.turn.quiet()
        )
    }

    /// Why the game ended here, where it `has_winner` or is drawn.
    pub fn ending(&self, has_winner: bool) -> Ending {
        let layout = Squares::<DIAGONALS>::layout();
        let ending = match self.win_by_captures().and_then(Outcome::winner) {
            Some(winner) => {
                let own = self.pieces.of(winner);
                Ending::by(1 - winner, "had fewer than three pieces left")
                    .with_cells(layout.cells(own & Squares::<DIAGONALS>::completions(own)))
            }
            None if self.empty() == 0 => Ending::new("The board was full"),
            None => layout.stuck_or_stalled(&self.pieces, self.turn, has_winner),
        };
        ending.with_scores("pieces left", [self.total(0), self.total(1)])
    }

    /// Draws the position.
    pub fn diagram(&self) -> Diagram {
        let diagram = Squares::<DIAGONALS>::layout().diagram(&self.pieces, 0, 0);
        match self.hands {
            0 => diagram,
            _ => diagram
                .with_tallies("in hand", [0, 1].map(|seat| (seat, self.in_hand(seat) as u32))),
        }
    }
}

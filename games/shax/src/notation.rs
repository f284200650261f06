//! Reading and writing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Game, ParseError};
use bestreply_mills::{Position, playable_mills};

use crate::Shax;

const START: &str = ".../.../.../....../.../.../... 0 12 12 - 0";
const PIECES: i32 = 12;

impl FromStr for Shax {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (position, first_mill) = Position::read(Fields::new(text, START), PIECES, |fields| {
            match fields.word("the seat that made the first mill")? {
                "0" => Ok(Some(0)),
                "1" => Ok(Some(1)),
                "-" => Ok(None),
                other => {
                    Err(ParseError::expected("the seat that made the first mill, or `-`", other))
                }
            }
        })?;
        let game = Self { position, first_mill };
        if game.is_placing() {
            require(
                position.total(0) + position.total(1) == 2 * PIECES,
                "no piece is removed while placing",
            )?;
            let in_turn = position.in_hand(0) + game.to_move() as i32 == position.in_hand(1);
            require(in_turn, "the pieces in hand do not fit the seat to move")?;
        } else {
            require(first_mill.is_none(), "the first mill is `-` once the board has been filled")?;
        }
        Ok(game)
    }
}

impl fmt::Display for Shax {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self.position.write(&self.first_mill.map_or(" -".into(), |seat| format!(" {seat}"))),
        )
    }
}

impl Shax {
    /// What the mover must do, in the turns that are unlike the others.
    fn advice(&self) -> Option<&'static str> {
        let position = &self.position;
        if self.is_placing() || self.outcome().is_some() {
            None
        } else if position.empty().count_ones() < 2 {
            Some("To make room, each side removes any one of the other side's pieces.")
        } else if !position.can_step(self.to_move()) {
            Some("The side to move is blocked, and must pass.")
        } else if !position.can_step(position.turn.other()) {
            Some("The other side is blocked: this move takes nothing, and must free it if it can.")
        } else {
            None
        }
    }
}

playable_mills!(Shax, noting advice {
    const ID: &'static str = "shax";
    const NAME: &'static str = "Shax";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
});

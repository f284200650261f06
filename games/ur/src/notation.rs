//! Reading and writing positions and moves.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::Bits;
use bestreply_gametree::ParseError;
use bestreply_gametree::notation::{Fields, require};

use crate::rules::{DICE, HOME, MIDDLE_ROW, PIECES, START, Side};
use crate::{Move, Ur};

impl FromStr for Ur {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, "0,0,0,0,0,0,0/0,0,0,0,0,0,0 0 -");
        let squares = fields.counts(2, PIECES.into())?;
        let (first, second) = squares.split_at(PIECES.into());
        let sides = [read_side(first, 0)?, read_side(second, 1)?];
        let seat = fields.number("the seat to move", 1)? as u8;
        let roll = match fields.word("the roll")? {
            "-" => None,
            word => Some(
                number(word, DICE)
                    .ok_or_else(|| ParseError::expected("the roll (0 to 4, or `-`)", word))?,
            ),
        };
        fields.finish()?;
        if let Some(square) = (sides[0].squares() & sides[1].squares() & MIDDLE_ROW).points().next()
        {
            return Err(ParseError::new(format!("both seats have a piece on square {square}")));
        }
        require(sides.iter().any(|side| side.home < PIECES), "both seats have every piece home")?;
        Ok(Self { sides, seat, roll })
    }
}

fn read_side(squares: &[u8], seat: usize) -> Result<Side, ParseError> {
    let mut side = Side::EMPTY;
    for &square in squares {
        require(square <= HOME, format_args!("there is no square {square}; home is {HOME}"))?;
        let is_free = side.squares() >> square & 1 == 0;
        require(is_free, format_args!("seat {seat} has two pieces on square {square}"))?;
        side.put(square);
    }
    Ok(side)
}

fn number(text: &str, most: u8) -> Option<u8> {
    text.parse().ok().filter(|&number| number <= most)
}

impl fmt::Display for Ur {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.sides.map(|side| {
            let squares = std::iter::repeat_n(START, side.waiting.into())
                .chain(side.squares().points())
                .chain(std::iter::repeat_n(HOME, side.home.into()));
            squares.map(|square| square.to_string()).collect::<Vec<_>>().join(",")
        });
        let roll = self.roll.map_or("-".into(), |roll| roll.to_string());
        write!(f, "{first}/{second} {} {roll}", self.seat)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mv = match text.strip_prefix(['r', 'R']) {
            Some(sum) => number(sum, DICE).map(Self::Roll),
            None if text.eq_ignore_ascii_case("pass") => Some(Self::Pass),
            None => number(text, HOME - 1).map(Self::From),
        };
        mv.ok_or_else(|| ParseError::expected("`r0` to `r4`, a square (0 to 14) or `pass`", text))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Roll(sum) => format!("r{sum}"),
            Self::From(square) => square.to_string(),
            Self::Pass => "pass".into(),
        })
    }
}

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Ur, Move);

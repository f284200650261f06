//! Reading, writing and drawing positions.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bestreply_gametree::notation::{Fields, require, write_board};
use bestreply_gametree::{
    BoardStyle, Cell, Content, Diagram, Ending, Evaluator, Game, ParseError, Playable, Seat,
};

use crate::rules::MOST_SEATS;
use crate::{Classic, Rolit, Square};

const RANKS: [usize; 8] = [8; 8];
const NOBODY: char = 'n';

/// The squares in reading order.
fn squares() -> impl Iterator<Item = Square> {
    (0..64).map(|place| Square(place ^ 56))
}

impl Rolit {
    /// A ball that is nobody's is drawn as that of the last seat, which is then not in the game.
    fn content(&self, Square(square): Square) -> Content {
        let holds = |squares: u64| squares >> square & 1 != 0;
        match self.balls.into_iter().position(holds) {
            Some(seat) => Content::Piece(seat, char::from(b'0' + seat as u8)),
            None if holds(self.occupied) => Content::Piece(MOST_SEATS - 1, NOBODY),
            None => Content::Empty,
        }
    }
}

impl FromStr for Rolit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(players) = text.trim().to_ascii_lowercase().strip_prefix("start") {
            let count = if players.is_empty() { Ok(2) } else { players.parse() };
            return Self::new(count.map_err(|_| ParseError::expected("start2 to start4", text))?);
        }
        let mut fields = Fields::new(text, "");
        let symbols = fields.board(&RANKS, "0123n.")?;
        let start = Self::new(fields.number("the number of players", 4)? as usize)?;
        let turn = fields.number("the seat to move", u32::from(start.seats) - 1)? as u8;
        fields.finish()?;

        let holding = |wanted: u8| -> u64 {
            let held = squares().zip(&symbols).filter(|&(_, &symbol)| symbol == wanted);
            held.map(|(Square(square), _)| 1 << square).sum()
        };
        let (balls, occupied) = (b"0123".map(holding), !holding(b'.'));
        let stray = (start.seats()..MOST_SEATS).find(|&seat| balls[seat] != 0);
        let reason = format!("seat {} has balls, but is not in the game", stray.unwrap_or(0));
        require(stray.is_none(), reason)?;
        require(occupied & start.occupied == start.occupied, "a middle square is empty")?;
        let unowned = start.occupied ^ start.balls.iter().sum::<u64>();
        let misplaced = holding(NOBODY as u8) & !unowned;
        require(misplaced == 0, "a ball that is nobody's stands where none started")?;
        Ok(Self { balls, occupied, turn, ..start })
    }
}

impl fmt::Display for Rolit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |square| match self.content(square) {
            Content::Piece(_, symbol) => symbol,
            _ => '.',
        };
        write!(f, "{} {} {}", write_board(&RANKS, squares().map(symbol)), self.seats, self.turn)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 8), self.0 / 8 + 1)
    }
}

impl FromStr for Square {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Ok(Self((rank - b'1') * 8 + (file - b'a'))),
            _ => Err(ParseError::expected("a square, a1 to h8", text)),
        }
    }
}

impl Playable for Rolit {
    const ID: &'static str = "rolit";
    const NAME: &'static str = "Rolit";
    const PLAYERS: RangeInclusive<usize> = 2..=MOST_SEATS;
    const RULES: &'static str = include_str!("../RULES.md");
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[
        include_bytes!("../learned-2.bin"),
        include_bytes!("../learned-3.bin"),
        include_bytes!("../learned-4.bin"),
    ];

    /// With more seats the networks are no stronger than the classic evaluation, and are slower.
    fn prefers_network(&self) -> bool {
        self.seats == 2
    }

    fn classic() -> impl Evaluator<Self> {
        Classic
    }

    fn diagram(&self) -> Diagram {
        let draw = |(place, square): (usize, Square)| {
            Cell::new(square.to_string(), 2 * (place % 8), place / 8, self.content(square))
        };
        let count = |seat: Seat| (seat, self.count(seat));
        Diagram::new(BoardStyle::Squares, squares().enumerate().map(draw))
            .with_tallies("balls", (0..self.seats()).map(count))
    }

    fn ending(&self) -> Ending {
        let counts = (0..self.seats()).map(|seat| self.count(seat) as i32);
        Ending::new("The board was full").with_scores("balls", counts)
    }
}

//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::notation::{Fields, require, write_board};
use bestreply_gametree::{
    BoardStyle, Cell, Content, Diagram, Ending, Evaluator, Game, ParseError, Playable, Seat,
};

use crate::board::{
    BOTTOM, COLUMNS, DIRECTIONS, LINES_THROUGH, ROWS, cell, completions, fours, has_four,
};
use crate::{Classic, Column, ConnectFour, eval};

const START: &str = "......./......./......./......./......./....... 0";
const SYMBOLS: [char; 2] = ['x', 'o'];

/// Columns and rows in reading order.
fn cells() -> impl Iterator<Item = (usize, usize)> {
    (0..ROWS).rev().flat_map(|row| (0..COLUMNS).map(move |column| (column, row)))
}

impl ConnectFour {
    /// The position after the given columns, such as `4453`. Spaces are allowed.
    ///
    /// # Errors
    /// If a move is not legal.
    pub fn after(columns: &str) -> Result<Self, ParseError> {
        let mut game = Self::default();
        for column in columns.chars().filter(|symbol| !symbol.is_whitespace()) {
            game.play(game.parse_move(&column.to_string())?);
        }
        Ok(game)
    }

    fn owner(&self, cell: u64) -> Option<Seat> {
        (self.all & cell != 0).then(|| self.to_move() ^ usize::from(self.own & cell == 0))
    }
}

impl FromStr for ConnectFour {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.trim_start().starts_with(|symbol: char| symbol.is_ascii_digit()) {
            return Self::after(text);
        }
        let mut fields = Fields::new(text, START);
        let points = fields.board(&[COLUMNS; ROWS], "xo.")?;
        let seat = fields.number("the seat to move", 1)?;
        fields.finish()?;

        let discs_of = |symbol: u8| -> u64 {
            let held = cells().zip(&points).filter(|&(_, &point)| point == symbol);
            held.map(|((column, row), _)| cell(column, row)).sum()
        };
        let (x, o) = (discs_of(b'x'), discs_of(b'o'));
        let (own, other, all) = if seat == 0 { (x, o, x | o) } else { (o, x, x | o) };
        require((all + BOTTOM) & all == 0, "a disc floats above an empty cell")?;
        let counts = format!("x has {} discs and o has {}", x.count_ones(), o.count_ones());
        let in_turn = x.count_ones() == o.count_ones() + seat;
        require(in_turn, format!("{counts}, so seat {seat} cannot be to move"))?;
        require(!has_four(own), "the seat to move already has four in a row")?;

        let lines_through = |discs: u64| -> i16 {
            (0..64)
                .filter(|bit| discs >> bit & 1 != 0)
                .map(|bit| i16::from(LINES_THROUGH[bit]))
                .sum()
        };
        Ok(Self {
            own,
            all,
            threats: [completions(own), completions(other)],
            lines: lines_through(own) - lines_through(other),
            plies: all.count_ones() as u8,
            won: has_four(other),
        })
    }
}

impl fmt::Display for ConnectFour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol =
            |(column, row)| self.owner(cell(column, row)).map_or('.', |seat| SYMBOLS[seat]);
        write!(f, "{} {}", write_board(&[COLUMNS; ROWS], cells().map(symbol)), self.to_move())
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

impl FromStr for Column {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = text.parse::<u8>().ok().filter(|number| (1..=7).contains(number));
        number.map(|n| Self(n - 1)).ok_or_else(|| ParseError::expected("a column, 1 to 7", text))
    }
}

impl Playable for ConnectFour {
    const ID: &'static str = "connect-four";
    const NAME: &'static str = "Connect Four";
    const RULES: &'static str = include_str!("../RULES.md");
    const FEATURES: &'static [&'static str] = &eval::FEATURES;
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];

    fn classic() -> impl Evaluator<Self> {
        Classic
    }

    #[inline(always)]
    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        eval::features(self, seat)
    }

    fn diagram(&self) -> Diagram {
        let draw = |(column, row): (usize, usize)| {
            let owner = self.owner(cell(column, row));
            let content = owner.map_or(Content::Empty, |seat| Content::Piece(seat, SYMBOLS[seat]));
            Cell::new((column + 1).to_string(), 2 * column, ROWS - 1 - row, content)
        };
        Diagram::new(BoardStyle::Columns, cells().map(draw))
    }

    fn ending(&self) -> Ending {
        if !self.won {
            return Ending::new("The board was full");
        }
        let discs = self.all ^ self.own;
        let line = |shift: usize| (0..4).map(move |step| fours(discs, shift) << (step * shift));
        let lines = DIRECTIONS.into_iter().flat_map(line).fold(0, |all, cells| all | cells);
        let winning =
            cells().enumerate().filter(|&(_, (column, row))| lines & cell(column, row) != 0);
        Ending::by(1 - self.to_move(), "made four in a row")
            .with_cells(winning.map(|(index, _)| index))
    }
}

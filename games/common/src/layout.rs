//! The names and places of a board's points, for notation and drawing.

use std::sync::OnceLock;

use bestreply_gametree::notation::{Fields, require, write_board};
use bestreply_gametree::{BoardStyle, Cell, Content, Diagram, ParseError};

use crate::learning::Mirror;
use crate::{Bits, Pieces};

/// A game whose moves name the points of one board.
pub trait OnBoard {
    /// That board.
    fn layout() -> &'static Layout;
}

/// One point of a [`Layout`].
#[derive(Clone, Debug)]
pub struct Point {
    /// Its bit in a set of points.
    pub bit: u8,
    /// Its file letter and rank number.
    pub name: String,
    /// Its column and row in a diagram.
    pub place: (usize, usize),
}

/// A board's points, in the order in which a position lists them.
#[derive(Clone, Debug)]
pub struct Layout {
    style: BoardStyle,
    rows: Vec<usize>,
    points: Vec<Point>,
    /// By bit: the index in `points`.
    places: [Option<u8>; 256],
    lines: Vec<(u8, u8)>,
    mirrors: OnceLock<Vec<Mirror>>,
}

impl Layout {
    /// A board of the given rows, from the top.
    pub fn new(style: BoardStyle, rows: Vec<Vec<Point>>) -> Self {
        let (points, mut places) = (rows.concat(), [None; 256]);
        (0..).zip(&points).for_each(|(place, point)| places[usize::from(point.bit)] = Some(place));
        Self {
            style,
            rows: rows.iter().map(Vec::len).collect(),
            points,
            places,
            lines: vec![],
            mirrors: OnceLock::new(),
        }
    }

    /// A rectangle in which `a1` is bit 0, and each rank has one spare bit after it.
    pub fn grid(style: BoardStyle, files: usize, ranks: usize) -> Self {
        let scale = if style == BoardStyle::Points { 2 } else { 1 };
        let point = |file: usize, rank: usize| Point {
            bit: (rank * (files + 1) + file) as u8,
            name: format!("{}{}", char::from(b'a' + file as u8), rank + 1),
            place: (2 * scale * file, scale * (ranks - 1 - rank)),
        };
        Self::new(
            style,
            (0..ranks)
                .rev()
                .map(|rank| (0..files).map(|file| point(file, rank)).collect())
                .collect(),
        )
    }

    /// Draws a line between each two points that are `joined`, given as bits with the lower first.
    #[must_use]
    pub fn with_lines(mut self, joined: impl Fn(u8, u8) -> bool) -> Self {
        let bits = || self.points.iter().map(|point| point.bit);
        let pairs = bits().flat_map(|a| bits().map(move |b| (a, b)));
        self.lines = pairs.filter(|&(a, b)| a < b && joined(a, b)).collect();
        self
    }

    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    /// One of the board's symmetries, of which the first exchanges left and right.
    pub fn mirror(&self, index: usize) -> Option<&Mirror> {
        self.mirrors.get_or_init(|| self.find_mirrors()).get(index)
    }

    /// The name of a point.
    pub fn name(&self, bit: u8) -> &str {
        self.places[usize::from(bit)].map_or("-", |place| &self.points[usize::from(place)].name)
    }

    /// The point with this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn bit(&self, name: &str) -> Result<u8, ParseError> {
        let point = self.points.iter().find(|point| point.name.eq_ignore_ascii_case(name));
        point
            .map(|point| point.bit)
            .ok_or_else(|| ParseError::expected("a point of the board", name))
    }

    /// Reads a board of `x`, `o` and `.`, on which each seat has at most `most` pieces.
    ///
    /// # Errors
    /// If it is malformed, or a seat has too many.
    pub fn read<B: Bits>(
        &self,
        fields: &mut Fields<'_>,
        most: [i32; 2],
    ) -> Result<Pieces<B>, ParseError> {
        let mut pieces = Pieces::default();
        for (bit, symbol) in self.read_symbols(fields, "xo.")? {
            pieces.toggle_if(symbol != b'.', usize::from(symbol == b'o'), bit);
        }
        Self::check_counts(pieces.counts(), most)?;
        Ok(pieces)
    }

    /// Reads a board as each point's bit and symbol.
    ///
    /// # Errors
    /// If it is malformed.
    pub fn read_symbols(
        &self,
        fields: &mut Fields<'_>,
        symbols: &str,
    ) -> Result<Vec<(u8, u8)>, ParseError> {
        Ok(self
            .points
            .iter()
            .map(|point| point.bit)
            .zip(fields.board(&self.rows, symbols)?)
            .collect())
    }

    /// Refuses more pieces than a seat starts with.
    ///
    /// # Errors
    /// If so.
    pub fn check_counts(counts: [i32; 2], most: [i32; 2]) -> Result<(), ParseError> {
        (0..2).try_for_each(|seat| {
            let (count, most) = (counts[seat], most[seat]);
            require(
                count <= most,
                format!("seat {seat} has {count} pieces, but starts with only {most}"),
            )
        })
    }

    /// Writes a board, with `K` on any point of `kings`.
    pub fn write<B: Bits>(&self, pieces: &Pieces<B>, kings: B) -> String {
        let symbol = |point: &Point| match content(pieces, kings, point.bit) {
            Content::Piece(_, symbol) => symbol,
            _ => '.',
        };
        write_board(&self.rows, self.points.iter().map(symbol))
    }

    /// The indices in a diagram of the points of `set`.
    pub fn cells<B: Bits>(&self, set: B) -> impl Iterator<Item = usize> {
        (0..self.points.len()).filter(move |&index| set.has(self.points[index].bit))
    }

    /// Draws a board, with the `special` points marked.
    pub fn diagram<B: Bits>(&self, pieces: &Pieces<B>, kings: B, special: B) -> Diagram {
        let cell = |&Point { bit, ref name, place: (x, y) }: &Point| {
            Cell::new(name, x, y, content(pieces, kings, bit)).special_if(special.has(bit))
        };
        let index =
            |bit: u8| self.points.iter().position(|point| point.bit == bit).unwrap_or_default();
        Diagram::new(self.style, self.points.iter().map(cell))
            .with_lines(self.lines.iter().map(|&(a, b)| (index(a), index(b))))
    }
}

fn content<B: Bits>(pieces: &Pieces<B>, kings: B, bit: u8) -> Content {
    match (0..2).find(|&seat| pieces.of(seat).has(bit)) {
        Some(seat) if kings.has(bit) => Content::Piece(seat, 'K'),
        Some(seat) => Content::Piece(seat, ['x', 'o'][seat]),
        None => Content::Empty,
    }
}

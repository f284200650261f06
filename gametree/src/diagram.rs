//! A board described for drawing.

use std::fmt;

use crate::Seat;

/// A board as cells on a grid of characters, and lines between them.
///
/// `Display` draws it for a terminal, and the alternate form (`{:#}`) adds colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagram {
    /// The kind of board.
    pub style: BoardStyle,
    /// Every place that can hold something.
    pub cells: Vec<Cell>,
    /// The straight lines of the board, as pairs of indices into `cells`.
    pub lines: Vec<(usize, usize)>,
    /// The curves that leave the board at one cell and come back at another, as in Surakarta.
    pub loops: Vec<(usize, usize)>,
    /// What else a player must know, such as the pieces in hand.
    pub notes: Vec<String>,
}

/// The kinds of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardStyle {
    /// Pieces stand on points, which lines join.
    #[default]
    Points,
    /// Pieces stand in squares.
    Squares,
    /// Marbles sit in holes.
    Holes,
    /// Discs drop down columns, and every cell has its column's name.
    Columns,
    /// Seeds lie in pits.
    Pits,
}

/// One place on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// Its name in the move notation.
    pub name: String,
    /// Its column, in characters from the left.
    pub x: u8,
    /// Its row, in characters from the top. A row is twice as tall as a column is wide.
    pub y: u8,
    /// What it holds.
    pub content: Content,
    /// Whether the rules single it out, as they do a throne or a house.
    pub special: bool,
}

/// What a [`Cell`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing.
    Empty,
    /// A seat's piece, and its symbol.
    Piece(Seat, char),
    /// A seat's pit, and the seeds in it.
    Seeds(Seat, u8),
}

impl Cell {
    /// An ordinary cell.
    pub fn new(name: impl Into<String>, x: usize, y: usize, content: Content) -> Self {
        let coordinate = |value: usize| u8::try_from(value).unwrap_or(u8::MAX);
        Self { name: name.into(), x: coordinate(x), y: coordinate(y), content, special: false }
    }

    /// Sets whether the rules single the cell out.
    #[must_use]
    pub fn special_if(self, special: bool) -> Self {
        Self { special, ..self }
    }
}

/// Characters by row and column, each with the seat whose colour it has.
type Canvas = Vec<Vec<(char, Option<Seat>)>>;

const MARGIN: usize = 4;
/// ANSI colours by seat: red, cyan, green, yellow, magenta, blue, white, grey.
const COLOURS: [u8; 8] = [91, 96, 92, 93, 95, 94, 97, 90];

impl Diagram {
    /// A board of `cells`, with no lines.
    pub fn new(style: BoardStyle, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { style, cells: cells.into_iter().collect(), ..Self::default() }
    }

    /// Adds lines, as pairs of indices into the cells.
    #[must_use]
    pub fn with_lines(mut self, lines: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.lines.extend(lines);
        self
    }

    /// Adds loops, as pairs of indices into the cells.
    #[must_use]
    pub fn with_loops(mut self, loops: impl IntoIterator<Item = (usize, usize)>) -> Self {
        self.loops.extend(loops);
        self
    }

    /// Adds a note under the board.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    fn canvas(&self) -> Canvas {
        let mut canvas = Canvas::new();
        for &(from, to) in &self.lines {
            if let (Some(from), Some(to)) = (self.cells.get(from), self.cells.get(to)) {
                draw_line(&mut canvas, from, to);
            }
        }
        for cell in &self.cells {
            let (x, y) = (usize::from(cell.x) + MARGIN, usize::from(cell.y));
            match cell.content {
                Content::Empty => {
                    put(&mut canvas, x, y, if cell.special { "+" } else { "·" }, None)
                }
                Content::Piece(seat, symbol) => {
                    put(&mut canvas, x, y, &symbol.to_string(), Some(seat));
                }
                Content::Seeds(seat, seeds) => {
                    let [open, close] = if cell.special { ['[', ']'] } else { ['(', ')'] };
                    put(&mut canvas, x - 2, y, &format!("{open}{seeds:2}{close}"), Some(seat));
                    put(&mut canvas, x - 1, y + 1, &format!("{:>2}", cell.name), None);
                }
            }
        }
        if self.style != BoardStyle::Pits {
            self.draw_coordinates(&mut canvas);
        }
        canvas
    }

    /// Writes rank numbers at the left, and file letters below if files are straight.
    fn draw_coordinates(&self, canvas: &mut Canvas) {
        let has_rank = |symbol: char| symbol.is_numeric() && self.style != BoardStyle::Columns;
        let file_of = |cell: &Cell| cell.name.trim_end_matches(has_rank).to_owned();
        let straight = self
            .cells
            .iter()
            .all(|a| self.cells.iter().all(|b| (file_of(a) == file_of(b)) == (a.x == b.x)));
        let bottom = canvas.len();
        for cell in &self.cells {
            let file = file_of(cell);
            put(canvas, 0, cell.y.into(), &format!("{:>2}", &cell.name[file.len()..]), None);
            if straight {
                put(canvas, usize::from(cell.x) + MARGIN, bottom, &file, None);
            }
        }
    }
}

fn put(canvas: &mut Canvas, x: usize, y: usize, text: &str, seat: Option<Seat>) {
    canvas.resize(canvas.len().max(y + 1), Vec::new());
    let row = &mut canvas[y];
    for (x, symbol) in (x..).zip(text.chars()) {
        row.resize(row.len().max(x + 1), (' ', None));
        row[x] = (symbol, seat);
    }
}

fn draw_line(canvas: &mut Canvas, from: &Cell, to: &Cell) {
    let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
    let (steps, stroke) = match (dx, dy) {
        (_, 0) => (dx.abs(), "─"),
        (0, _) => (dy.abs(), "│"),
        _ => (dy.abs(), if (dx > 0) == (dy > 0) { "╲" } else { "╱" }),
    };
    for step in 1..steps {
        let (x, y) = (i32::from(from.x) + dx * step / steps, i32::from(from.y) + dy * step / steps);
        put(canvas, x as usize + MARGIN, y as usize, stroke, None);
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.canvas() {
            for (symbol, seat) in row {
                match seat.filter(|_| f.alternate()) {
                    Some(seat) => write!(f, "\x1b[1;{}m{symbol}\x1b[0m", COLOURS[seat % 8])?,
                    None => write!(f, "{symbol}")?,
                }
            }
            writeln!(f)?;
        }
        if !self.loops.is_empty() {
            let name = |index: usize| self.cells.get(index).map_or("?", |cell| &cell.name);
            let loops = self.loops.iter().map(|&(a, b)| format!(" {}-{}", name(a), name(b)));
            writeln!(f, "Loops:{}", loops.collect::<String>())?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}

//! A board described for drawing.

mod terminal;

use crate::Seat;

/// A board as cells on a grid of characters, and lines between them.
///
/// `Display` draws it for a terminal, and the alternate form (`{:#}`) adds colour.
///
/// ```
/// use bestreply::{BoardStyle, Cell, Content, Diagram};
///
/// let left = Cell::new("a1", 0, 0, Content::Piece(0, 'x'));
/// let right = Cell::new("b1", 4, 0, Content::Empty);
/// let diagram = Diagram::new(BoardStyle::Points, [left, right]).with_lines([(0, 1)]);
/// assert!(diagram.to_string().contains("x───·"));
/// ```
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
    /// What each seat is called, where the sides differ.
    pub sides: Vec<String>,
    /// What the seats hold off the board.
    pub tallies: Vec<Tally>,
    /// What else a player must know.
    pub notes: Vec<String>,
    /// The dice that have been rolled and not yet played.
    pub dice: Vec<Die>,
}

/// A die as it fell.
///
/// ```
/// use bestreply::Diagram;
///
/// let diagram = Diagram::default().with_dice(6, [3, 5]);
/// assert_eq!(diagram.dice.iter().map(|die| die.shows).sum::<u8>(), 8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Die {
    /// How many ways it can fall. A die of two shows 0 or 1, and others count from 1.
    pub faces: u8,
    /// The number that it shows.
    pub shows: u8,
}

/// A number that belongs to a seat, such as its pieces in hand.
///
/// ```
/// use bestreply::Diagram;
///
/// let diagram = Diagram::default().with_tallies("in hand", [(0, 9), (1, 8)]);
/// assert_eq!((diagram.tallies[1].seat, diagram.tallies[1].count), (1, 8));
/// assert!(diagram.to_string().contains("8 in hand"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Whose it is.
    pub seat: Seat,
    /// The number.
    pub count: u32,
    /// The words that follow it, such as `in hand`.
    pub what: String,
}

/// The kinds of board, which tell a front end how to draw a [`Diagram`].
///
/// ```
/// use bestreply::{BoardStyle, Playable};
/// use bestreply_connect_four::ConnectFour;
///
/// assert_eq!(ConnectFour::default().diagram().style, BoardStyle::Columns);
/// ```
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
    /// Pieces race along squares, each of which is labelled with its name.
    Track,
}

/// One place on a board.
///
/// ```
/// use bestreply::{Cell, Content};
///
/// let throne = Cell::new("e5", 16, 8, Content::Piece(1, 'K')).special_if(true);
/// assert!(throne.special && throne.goal_of.is_none());
/// ```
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
    /// The seat that is racing to it.
    pub goal_of: Option<Seat>,
    /// The only seat that may use it, where each seat has a cell of this name.
    pub lane_of: Option<Seat>,
}

/// What a [`Cell`] holds.
///
/// ```
/// use bestreply::{Content, Playable};
/// use bestreply_connect_four::ConnectFour;
///
/// let cells = ConnectFour::after("445")?.diagram().cells;
/// let own_discs = cells.iter().filter(|cell| matches!(cell.content, Content::Piece(0, _)));
/// assert_eq!(own_discs.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Content {
    /// Nothing.
    Empty,
    /// A seat's piece, and its symbol.
    Piece(Seat, char),
    /// A seat's pit, and the seeds in it.
    Seeds(Seat, u8),
    /// A place for any number of a seat's pieces, and how many are there.
    Stack(Seat, u8),
}

impl Cell {
    /// An ordinary cell.
    pub fn new(name: impl Into<String>, x: usize, y: usize, content: Content) -> Self {
        let coordinate = |value: usize| u8::try_from(value).unwrap_or(u8::MAX);
        Self {
            name: name.into(),
            x: coordinate(x),
            y: coordinate(y),
            content,
            special: false,
            goal_of: None,
            lane_of: None,
        }
    }

    /// Sets whether the rules single the cell out.
    #[must_use]
    pub fn special_if(self, special: bool) -> Self {
        Self { special, ..self }
    }

    /// Sets the seat that is racing to the cell.
    #[must_use]
    pub fn with_goal_of(self, goal_of: Option<Seat>) -> Self {
        Self { goal_of, ..self }
    }

    /// Sets the only seat that may use the cell.
    #[must_use]
    pub fn with_lane_of(self, lane_of: Option<Seat>) -> Self {
        Self { lane_of, ..self }
    }
}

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

    /// Names the seats, in order.
    #[must_use]
    pub fn with_sides(self, sides: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { sides: sides.into_iter().map(Into::into).collect(), ..self }
    }

    /// Adds that each seat in `counts` has so many `what`, as in "9 in hand".
    #[must_use]
    pub fn with_tallies(
        mut self,
        what: &str,
        counts: impl IntoIterator<Item = (Seat, u32)>,
    ) -> Self {
        let tally = |(seat, count)| Tally { seat, count, what: what.into() };
        self.tallies.extend(counts.into_iter().map(tally));
        self
    }

    /// Adds dice of so many `faces`, one for each number that is `shown`.
    #[must_use]
    pub fn with_dice(mut self, faces: u8, shown: impl IntoIterator<Item = u8>) -> Self {
        self.dice.extend(shown.into_iter().map(|shows| Die { faces, shows }));
        self
    }

    /// Adds a note under the board.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

//! The rules, and the hooks that share what a good player knows.

use bestreply_gametree::{Dial, Game, Inputs, Level, MoveId, Outcome, Outlook, Plan, Seat, mix};

use crate::board::{self, BOARD, BOTTOM, LINES_THROUGH, ODD_ROWS, completions, has_four};

/// Central columns are usually better, so they are listed first.
const COLUMN_ORDER: [u8; 7] = [3, 2, 4, 1, 5, 0, 6];
const CELLS: u8 = 42;

/// A position of Connect Four. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    /// The discs of the seat to move.
    pub(crate) own: u64,
    pub(crate) all: u64,
    /// The cells that would complete a line, for the seat to move and for the other.
    pub(crate) threats: [u64; 2],
    /// The lines through the discs of the seat to move, less those through the other's.
    pub(crate) lines: i16,
    pub(crate) plies: u8,
    /// Whether the last move made four.
    pub(crate) won: bool,
}

/// A move: the column into which a disc is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Column(pub(crate) u8);

impl ConnectFour {
    /// The lowest empty cell of each column that has one.
    #[inline]
    pub(crate) fn playable(&self) -> u64 {
        (self.all + BOTTOM) & BOARD
    }

    #[inline]
    fn landing(&self, column: Column) -> u64 {
        self.playable() & board::column(column.0)
    }

    /// The cells where a disc does not let the opponent win at once.
    #[inline]
    fn safe_cells(&self) -> u64 {
        let dangers = self.threats[1] & !self.all;
        let forced = self.playable() & dangers;
        let candidates = if forced == 0 { self.playable() } else { forced };
        if forced & forced.wrapping_sub(1) != 0 { 0 } else { candidates & !(dangers >> 1) }
    }

    #[inline]
    fn list(cells: u64, moves: &mut Vec<Column>) {
        let (mut listed, mut count) = ([Column(0); 8], 0);
        for column in COLUMN_ORDER {
            listed[count] = Column(column);
            count += usize::from(cells & board::column(column) != 0);
        }
        moves.extend(listed);
        moves.truncate(moves.len() - listed.len() + count);
    }

    /// Whether the opponent avoids a loss just by answering every disc with one on top of it,
    /// which is possible when each column has an even number of empty cells.
    #[inline]
    fn loses_the_even_rows(&self) -> bool {
        self.playable() & !ODD_ROWS == 0 && !has_four(self.own | ODD_ROWS & !self.all)
    }
}

impl Game for ConnectFour {
    type Move = Column;

    #[inline]
    fn to_move(&self) -> Seat {
        usize::from(self.plies % 2)
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Column>) {
        Self::list(self.playable(), moves);
    }

    #[inline]
    fn play(&mut self, column: Column) {
        let disc = self.landing(column);
        *self = Self {
            own: self.own ^ self.all,
            all: self.all | disc,
            threats: [self.threats[1], completions(self.own | disc)],
            lines: -self.lines - i16::from(LINES_THROUGH[disc.trailing_zeros() as usize % 64]),
            plies: self.plies + 1,
            won: disc & self.threats[0] != 0,
        };
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.won {
            Some(Outcome::win(1 - self.to_move()))
        } else {
            (self.plies == CELLS).then_some(Outcome::DRAW)
        }
    }

    /// The sum tells each column's height and whose its discs are, so no two positions share a key.
    #[inline]
    fn key(&self) -> u64 {
        mix(self.own + self.all)
    }

    #[inline]
    fn move_id(column: Column) -> MoveId {
        column.0.into()
    }

    /// Moves that leave the most threats come first, then those that lie on the most lines.
    #[inline]
    fn priority(&self, column: Column) -> i32 {
        let disc = self.landing(column);
        let threats = completions(self.own | disc) & !(self.all | disc);
        let lines = LINES_THROUGH[disc.trailing_zeros() as usize % 64];
        16 * threats.count_ones() as i32 + i32::from(lines)
    }

    #[inline]
    fn outlook(&self) -> Outlook {
        if self.playable() & self.threats[0] != 0 {
            return Outlook::WinsIn(1);
        }
        if self.safe_cells() == 0 {
            return Outlook::LosesIn(2);
        }
        let empty = CELLS - self.plies;
        Outlook::Open {
            earliest_win: (empty >= 3 && !self.loses_the_even_rows()).then_some(3),
            earliest_loss: (empty >= 4).then_some(4),
        }
    }

    #[inline]
    fn viable_moves(&self, moves: &mut Vec<Column>) {
        let cells = self.safe_cells() | self.playable() & self.threats[0];
        Self::list(if cells == 0 { self.playable() } else { cells }, moves);
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        crate::inputs::write(self, inputs);
    }

    fn symmetry(&self, index: usize) -> Option<Self> {
        crate::inputs::symmetry(self, index)
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [3, 6, 10]).with_pool(2, 8)
    }

    fn dial(&self) -> Dial {
        Dial::new([3, 5, 8, 12, 16, 20, 26, 35, 48])
    }
}

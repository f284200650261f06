//! Drawing a diagram in characters.

use std::fmt;

use super::{BoardStyle, Cell, Content, Diagram, Tally};
use crate::Seat;

/// Characters by row and column, each with the seat whose colour it has.
type Canvas = Vec<Vec<(char, Option<Seat>)>>;

const MARGIN: usize = 4;
/// ANSI colours by seat: red, cyan, green, yellow, magenta, blue, white, grey.
const COLOURS: [u8; 8] = [91, 96, 92, 93, 95, 94, 97, 90];

impl Diagram {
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
                Content::Stack(seat, count) => {
                    put(&mut canvas, x - 1, y, &format!("({count})"), Some(seat));
                }
            }
            if self.style == BoardStyle::Track {
                let mark = if cell.special { "*" } else { "" };
                put(&mut canvas, x - 1, y + 1, &format!("{:>2}{mark}", cell.name), None);
            }
        }
        if !matches!(self.style, BoardStyle::Pits | BoardStyle::Track) {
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
        if !straight {
            put(canvas, 0, bottom, "Letters count each row from its left, starting at a.", None);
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
        for Tally { seat, count, what } in &self.tallies {
            let side = self.sides.get(*seat).map_or(String::new(), |side| format!(" ({side})"));
            writeln!(f, "Seat {seat}{side}: {count} {what}")?;
        }
        if !self.dice.is_empty() {
            let shown: Vec<_> = self.dice.iter().map(|die| die.shows.to_string()).collect();
            writeln!(f, "Dice: {}", shown.join(" "))?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))
    }
}

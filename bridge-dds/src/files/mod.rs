//! PBN and LIN files.

mod board;
mod export;
mod extras;
mod lin;
mod lines;
mod pbn;
mod rooms;
#[cfg(feature = "serde")]
mod stored;

use std::io::BufRead;

use thiserror::Error;

pub use board::Board;
pub use export::PbnWriter;
use lines::{Lines, MAX_LINES_AHEAD};

use crate::BridgeError;

/// A board that could not be read, or a [part](Board::warnings) of one. The rest still can be.
///
/// ```
/// use bestreply_bridge_dds::{Boards, ReadError};
///
/// let file = "[Deal \"N:A... A... Q... J...\"]\n\n[Deal \"N:A... K... Q... J...\"]\n";
/// let boards: Vec<_> = Boards::new(file.as_bytes()).collect();
/// assert!(matches!(boards[..], [Err(ReadError { line: 1, .. }), Ok(_)]));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The fault.
    pub cause: BridgeError,
    /// The record's own text, so that a program that rewrites a file need not drop it. LIN comes
    /// as a PBN `%` line. It is empty in a warning, and if the fault ended the reading.
    pub text: String,
}

impl ReadError {
    fn at(line: usize, cause: BridgeError) -> Self {
        Self { line, cause, text: String::new() }
    }
}

/// The boards of a PBN or LIN file, read one at a time, in any usual encoding or line ending.
///
/// A record with a sound deal gives a board, whose [`warnings`](Board::warnings) tell of any other
/// fault. A line, and a board's record, may each be up to 1 MiB.
///
/// ```
/// use bestreply_bridge_dds::Boards;
///
/// let file = "[Board \"1\"]\n[Deal \"N:A... K... Q... J...\"]\n";
/// let boards: Vec<_> = Boards::new(file.as_bytes()).collect::<Result<_, _>>()?;
/// assert_eq!(boards[0].name, "1");
/// # Ok::<(), bestreply_bridge_dds::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Boards<R> {
    lines: Lines<R>,
    reader: Option<Reader>,
}

#[derive(Debug)]
enum Reader {
    Pbn(Box<pbn::Reader>),
    Lin(Box<lin::Reader>),
}

impl Reader {
    /// The reader for the first line that belongs to either format. A title may come before it.
    fn choose(lines: &mut Lines<impl BufRead>) -> Self {
        while lines.peek(0).is_some_and(|line| line.text.trim().is_empty()) {
            lines.next();
        }
        for index in 0..MAX_LINES_AHEAD {
            let Some(line) = lines.peek(index) else { break };
            if line.text.trim_start().starts_with(['[', '{', ';']) {
                break;
            } else if !line.text.starts_with('%') && lin::is_lin(&line.text) {
                lines.take(index).for_each(drop);
                return Self::Lin(Box::default());
            }
        }
        Self::Pbn(Box::default())
    }
}

impl<R: BufRead> Boards<R> {
    /// Reads from `input`. The format is told from the contents.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), reader: None }
    }
}

/// Whether `input` is a PBN file: it begins as one does, and has a sound board near its start.
///
/// ```
/// use bestreply_bridge_dds::is_pbn;
///
/// assert!(is_pbn("[Deal \"N:A... K... Q... J...\"]\n".as_bytes()));
/// assert!(!is_pbn("Dear partner,".as_bytes()));
/// ```
pub fn is_pbn(input: impl BufRead) -> bool {
    const RECORDS_TRIED: usize = 100;
    let mut boards = Boards::new(input);
    let is_lin = matches!(Reader::choose(&mut boards.lines), Reader::Lin(_));
    let first = boards.lines.peek(0).map_or("", |line| line.text.trim_start());
    !is_lin
        && first.starts_with(['%', '[', '{', ';'])
        && boards.take(RECORDS_TRIED).any(|board| board.is_ok())
}

impl<R: BufRead> Iterator for Boards<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = match self.reader.get_or_insert_with(|| Reader::choose(&mut self.lines)) {
            Reader::Pbn(reader) => reader.next(&mut self.lines),
            Reader::Lin(reader) => reader.next(&mut self.lines),
        };
        record.or_else(|| self.lines.take_fault().map(Err))
    }
}

//! PBN and LIN files.

mod board;
mod lin;
mod lines;
mod pbn;
mod pbn_board;
mod write;

use std::collections::VecDeque;
use std::fmt::Debug;
use std::io::BufRead;

use thiserror::Error;

pub use board::Board;
use lines::Lines;

use crate::BridgeError;

/// A board that could not be read. Those after it still can be.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line of the fault, from 1.
    pub line: usize,
    /// The fault.
    pub cause: BridgeError,
    /// The record's own text if it is PBN, so that a program that rewrites a file need not drop it.
    pub text: String,
}

impl ReadError {
    fn at(line: usize, cause: BridgeError) -> Self {
        Self { line, cause, text: String::new() }
    }
}

/// The boards of a PBN or LIN file, read one at a time, in any usual encoding or line ending.
///
/// A line, and a board's record, may each be up to 1 MiB.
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
    format: Option<Box<dyn Format>>,
    ready: Ready,
    ended: bool,
}

type Ready = VecDeque<Result<Board, ReadError>>;

/// A reader of one format, which is fed lines and queues the boards that they complete.
trait Format: Debug + Send {
    /// An error here ends the reading.
    fn read_line(
        &mut self,
        number: usize,
        line: &str,
        ready: &mut Ready,
    ) -> Result<(), BridgeError>;
    fn finish(&mut self, ready: &mut Ready);
}

impl<R: BufRead> Boards<R> {
    /// Reads from `input`. The format is told from the contents.
    pub fn new(input: R) -> Self {
        Self { lines: Lines::new(input), format: None, ready: Ready::new(), ended: false }
    }

    fn read_line(&mut self, line: &str) -> Result<(), BridgeError> {
        if self.format.is_none() && line.trim().is_empty() {
            return Ok(());
        }
        let format = self.format.get_or_insert_with(|| match lin::is_lin(line) {
            true => Box::<lin::Reader>::default(),
            false => Box::<pbn::Reader>::default(),
        });
        format.read_line(self.lines.number(), line, &mut self.ready)
    }
}

impl<R: BufRead> Iterator for Boards<R> {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && !self.ended {
            let read = self.lines.next().map(|line| self.read_line(&line?));
            self.ended = read != Some(Ok(()));
            if self.ended {
                self.format.iter_mut().for_each(|format| format.finish(&mut self.ready));
            }
            if let Some(Err(cause)) = read {
                self.ready.push_back(Err(ReadError::at(self.lines.number(), cause)));
            }
        }
        self.ready.pop_front()
    }
}

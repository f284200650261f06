//! Portable Bridge Notation: finding where each record ends.
//!
//! The standard ends a record at an empty line. Real files have stray ones, and sometimes none, so
//! a record ends when one of its tags comes again: at the last empty line if that lies between,
//! and else there, if another deal or room follows.

mod auction;
mod board;
mod inheritance;
mod play;
mod record;
mod result;
mod section;
mod tokens;

use std::collections::HashMap;
use std::io::BufRead;

use super::lines::Lines;
use super::rooms::Rooms;
use super::{Board, ReadError};
use inheritance::Inheritance;
use record::Record;
use tokens::{Token, Tokens};

#[derive(Debug, Default)]
pub(super) struct Reader {
    tokens: Tokens,
    /// The tokens that are in no record yet, each with its line.
    pending: Vec<(usize, Token)>,
    /// The place among them of the first tag of each name, in lower case, and of the last gap.
    places: HashMap<String, usize>,
    last_empty_line: usize,
    inheritance: Inheritance,
    rooms: Rooms,
    /// The `%` lines and comments of a header, which go with the first board after it.
    opening: Vec<String>,
}

impl Reader {
    pub(super) fn next(
        &mut self,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<Result<Board, ReadError>> {
        loop {
            let (mut record, text) = self.next_record(lines)?;
            let is_header = record.is_header();
            if self.inheritance.apply(&mut record) {
                self.rooms.clear();
            }
            if is_header {
                self.opening.extend(record.into_comments());
                continue;
            }
            return Some(match board::read(record, &mut self.rooms) {
                Ok(mut board) => {
                    board.extras.opening.splice(..0, self.opening.drain(..));
                    Ok(board)
                }
                Err(error) => Err(ReadError { text, ..error }),
            });
        }
    }

    /// The next record and its text.
    fn next_record(&mut self, lines: &mut Lines<impl BufRead>) -> Option<(Record, String)> {
        while let Some((line, token)) = self.tokens.next(lines) {
            let end = match &token {
                Token::Tag(name, _) => self.end_before(&name.to_ascii_lowercase(), lines),
                Token::Embedding if !self.places.contains_key("deal") => {
                    self.split(self.pending.len());
                    None
                }
                _ => None,
            };
            self.push(line, token);
            if let Some(end) = end {
                return Some(self.split(end));
            }
        }
        let is_whole = !self.places.is_empty() && !self.tokens.is_over_limit();
        is_whole.then(|| self.split(self.pending.len()))
    }

    fn push(&mut self, line: usize, token: Token) {
        match &token {
            Token::Tag(name, _) => {
                self.places.entry(name.to_ascii_lowercase()).or_insert(self.pending.len());
            }
            Token::EmptyLine => self.last_empty_line = self.pending.len(),
            _ => {}
        }
        self.pending.push((line, token));
    }

    /// Where the pending record ends, if the tag `name` belongs to another.
    fn end_before(&self, name: &str, lines: &mut Lines<impl BufRead>) -> Option<usize> {
        let earlier = *self.places.get(name).filter(|_| name != "note")?;
        if earlier < self.last_empty_line {
            return Some(self.last_empty_line);
        }
        let has = |name: &str| self.places.contains_key(name);
        let begins_another = match name {
            "deal" => !has("board"),
            _ => {
                (has("deal") || (has("contract") && ["event", "board"].contains(&name)))
                    && (name == "room" || self.tokens.is_ahead(&["Deal", "Room"], lines))
            }
        };
        begins_another.then_some(self.pending.len())
    }

    /// Makes a record of the first `count` tokens.
    fn split(&mut self, count: usize) -> (Record, String) {
        let later = self.pending.split_off(count);
        let record = Record::new(std::mem::take(&mut self.pending));
        let text = self.tokens.take_text(later.first().map_or(usize::MAX, |token| token.0));
        self.places.clear();
        self.last_empty_line = 0;
        later.into_iter().for_each(|(line, token)| self.push(line, token));
        (record, text)
    }
}

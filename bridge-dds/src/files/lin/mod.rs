//! LIN, the format of Bridge Base Online: a stream of `key|value|` pairs.

mod board;
mod header;
mod link;
mod moves;

use std::collections::VecDeque;
use std::io::BufRead;

use super::lines::{Line, Lines, MAX_BYTES};
use super::rooms::Rooms;
use super::{Board, ReadError};
use crate::BridgeError;
use header::Header;

/// The keys that describe a board, and may come before or after its deal.
const DESCRIBING: [&str; 3] = ["sv", "ah", "pn"];
const PLAYING: [&str; 3] = ["mb", "pc", "mc"];
const PROSE: [&str; 3] = ["an", "nt", "at"];
const OTHER_KEYS: [&str; 7] = ["qx", "md", "vg", "rs", "st", "rh", "pg"];
/// Stands in for the key of text that has none.
const NO_KEY: &str = "";

pub(super) fn is_lin(line: &str) -> bool {
    first_key(line).is_some() || link::query(line).is_some()
}

fn first_key(line: &str) -> Option<String> {
    let (key, _) = line.trim_start().split_once('|')?;
    is_key(key).then(|| key.to_ascii_lowercase())
}

fn is_key(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|byte| byte.is_ascii_alphabetic())
}

#[derive(Debug)]
struct Pair {
    line: usize,
    key: String,
    value: String,
}

impl Pair {
    fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    /// The pairs that are in no board yet, and their size.
    pairs: Vec<Pair>,
    bytes: usize,
    /// A key whose value is still being read, the text since the last bar, and its last line.
    key: Option<String>,
    pending: String,
    line: usize,
    header: Header,
    rooms: Rooms,
    ready: VecDeque<Result<Board, ReadError>>,
}

impl Reader {
    pub(super) fn next(
        &mut self,
        lines: &mut Lines<impl BufRead>,
    ) -> Option<Result<Board, ReadError>> {
        while self.ready.is_empty() {
            let Some(line) = lines.next() else {
                self.finish();
                break;
            };
            self.read_line(&line);
            if self.bytes > MAX_BYTES {
                (self.pairs, self.key) = (Vec::new(), None);
                lines.refuse_record(line.number);
            }
        }
        self.ready.pop_front()
    }

    fn read_line(&mut self, line: &Line) {
        let in_prose = self.key.as_deref().is_some_and(|key| PROSE.contains(&key));
        if let Some(query) = link::query(&line.text).filter(|_| !in_prose) {
            return self.read_link(query, line);
        }
        let keys = [&DESCRIBING[..], &PLAYING, &PROSE, &OTHER_KEYS].concat();
        let begins_pair = first_key(&line.text).is_some_and(|key| keys.contains(&key.as_str()));
        // The line before lacked its last bar, or was no LIN at all.
        if begins_pair && !self.pending.trim().is_empty() {
            self.end_field();
        }
        if in_prose {
            self.pending.push(' ');
        }
        self.read_pairs(&line.text, line.number);
    }

    fn read_pairs(&mut self, text: &str, line: usize) {
        for piece in text.split_inclusive('|') {
            self.pending += piece;
            (self.bytes, self.line) = (self.bytes + piece.len(), line);
            if piece.ends_with('|') {
                self.end_field();
            }
        }
    }

    /// A link stands by itself, and ends with its line.
    fn read_link(&mut self, query: &str, line: &Line) {
        self.finish();
        let boards_before = self.ready.len();
        (self.header, self.rooms, self.line) = (Header::default(), Rooms::default(), line.number);
        let (lin, pairs) = link::read(query);
        self.read_pairs(&lin, line.number);
        self.end_last_field();
        pairs.into_iter().for_each(|(key, value)| self.push(key.into(), value));
        self.close_board(self.pairs.len());
        if self.ready.len() == boards_before {
            let cause = BridgeError::invalid("the link holds no deal (`lin=`, or `n=` and so on)");
            self.ready.push_back(Err(ReadError {
                line: line.number,
                cause,
                text: format!("% {}", line.text),
            }));
        }
    }

    fn finish(&mut self) {
        self.end_last_field();
        self.close_board(self.pairs.len());
    }

    fn end_last_field(&mut self) {
        self.end_field();
        self.key = None;
    }

    fn end_field(&mut self) {
        let has_bar = self.pending.ends_with('|');
        let field = std::mem::take(&mut self.pending).trim_end_matches('|').trim().to_owned();
        match self.key.take() {
            Some(key) => self.push(key, field),
            // A stray bar in chat would swap keys and values for good, but keys have two letters.
            None if is_key(&field) => self.key = Some(field.to_ascii_lowercase()),
            None if has_bar && !field.is_empty() => match self.pairs.last_mut() {
                Some(chat) if chat.is_any(&PROSE) => chat.value.extend(["|", &field]),
                _ => self.push(NO_KEY.into(), field),
            },
            None => {}
        }
    }

    fn push(&mut self, key: String, value: String) {
        let pair = Pair { line: self.line, key, value };
        let has = |keys: &[&str]| self.pairs.iter().any(|pair| pair.is_any(keys));
        match pair.key.as_str() {
            "vg" => {
                self.close_board(self.pairs.len());
                (self.header, self.rooms) = (Header::new(&pair.value), Rooms::default());
            }
            "rs" => self.header.set_results(&pair),
            // The names of both rooms come before the first board of a match.
            "pn" if self.pairs.is_empty() && self.header.is_match() => {
                self.header.set_players(&pair)
            }
            "md" | "qx" => {
                if has(&["md"]) || has(&PLAYING) || (pair.key == "qx" && has(&["qx"])) {
                    self.close_board(self.end_of_board(pair.line));
                }
                self.pairs.push(pair);
            }
            _ if pair.value.is_empty() || pair.is_any(&["st", "rh", "pg"]) => {}
            _ => self.pairs.push(pair),
        }
    }

    /// How many pairs are the pending board's, when the next begins on `line`. The `sv`, `ah` and
    /// `pn` that stand between the two may describe either.
    fn end_of_board(&self, line: usize) -> usize {
        let is_own = |pair: &Pair| pair.is_any(&PLAYING) || pair.is_any(&["md", "qx"]);
        let Some(last) = self.pairs.iter().rposition(is_own) else { return self.pairs.len() };
        let described_early = self.pairs[..last].iter().any(|pair| pair.is_any(&["sv", "ah"]));
        let mut described: Vec<&str> = Vec::new();
        for (at, pair) in self.pairs.iter().enumerate().filter(|pair| pair.1.is_any(&DESCRIBING)) {
            let is_repeated = described.contains(&pair.key.as_str());
            let is_next = match (pair.line == self.pairs[last].line, pair.line == line) {
                (true, false) => false,
                (false, true) => true,
                _ => described_early || pair.key == "pn" || self.pairs[last].is_any(&PLAYING),
            };
            if at > last && (is_repeated || is_next) {
                return at;
            } else if !is_repeated {
                described.push(&pair.key);
            }
        }
        self.pairs.len()
    }

    /// Makes a board of the first `count` pairs, if they hold one.
    fn close_board(&mut self, count: usize) {
        let pairs: Vec<_> = self.pairs.drain(..count).collect();
        self.bytes = 0;
        if pairs.iter().any(|pair| pair.key == "md" || pair.is_any(&["mb", "pc"])) {
            let board = board::read(&pairs, &mut self.header, &mut self.rooms);
            self.ready.push_back(
                board.map_err(|error| ReadError {
                    text: format!("% {}", as_written(&pairs)),
                    ..error
                }),
            );
        }
    }
}

fn as_written<'a>(pairs: impl IntoIterator<Item = &'a Pair>) -> String {
    let text: String =
        pairs.into_iter().map(|pair| format!("{}|{}|", pair.key, pair.value)).collect();
    text.replace(char::is_control, " ")
}

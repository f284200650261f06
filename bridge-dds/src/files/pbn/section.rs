//! The auction and the play as entries: each call or card, with what is written round it.

use super::record::{Field, Part, Record};
use crate::files::extras::comment;
use crate::files::{Board, ReadError};
use crate::{BridgeError, Seat};

/// In the order of their glyphs, which begin at `$1` for calls and `$7` for cards.
const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

#[derive(Debug, Default)]
pub(super) struct Entry<'a> {
    pub(super) line: usize,
    /// A call, a card, dashes, `+`, `*` or `^S`.
    pub(super) text: &'a str,
    /// The letters of the irregularities before it.
    marks: String,
    pub(super) references: Vec<String>,
    /// Its glyphs and suffixes.
    glyphs: Vec<&'a str>,
    comments: Vec<String>,
}

impl Entry<'_> {
    pub(super) fn is_marked(&self, letter: char) -> bool {
        self.marks.contains(letter)
    }

    /// Whether it holds the place of a call or card that is not given.
    pub(super) fn is_gap(&self) -> bool {
        self.text.chars().all(|symbol| "-+*".contains(symbol))
    }

    pub(super) fn fault(&self, cause: BridgeError) -> ReadError {
        ReadError::at(self.line, cause)
    }
}

/// The length of the token that begins `text`, which is not empty.
fn token_length(text: &str) -> usize {
    let run = |from: usize, wanted: fn(char) -> bool| {
        text[from..].find(|symbol| !wanted(symbol)).map_or(text.len(), |length| from + length)
    };
    match text.as_bytes()[0] {
        b'=' => text[1..].find('=').map_or(text.len(), |inside| inside + 2),
        b'$' => run(1, |symbol| symbol.is_ascii_digit()),
        b'!' | b'?' => run(1, |symbol| "!?".contains(symbol)).min(2),
        b'^' => text.ceil_char_boundary(2),
        b'*' | b'+' | b'}' => 1,
        _ => run(0, |symbol| !"=$!?^*+}".contains(symbol)),
    }
}

#[derive(Debug)]
pub(super) struct Section<'a> {
    pub(super) field: &'a Field,
    pub(super) entries: Vec<Entry<'a>>,
}

impl<'a> Section<'a> {
    /// Reads the table `full` if the record has it, and else the section `name`.
    pub(super) fn read(
        record: &'a Record,
        name: &str,
        full: &str,
        board: &mut Board,
    ) -> Option<Self> {
        let mut sections =
            [full, name].map(|name| record.field(name).map(Self::new)).into_iter().flatten();
        let (opening, section) = sections.next()?;
        section.keep_comments(opening, name, board);
        board.extras.comments.extend(sections.flat_map(|plain| plain.1.field.comments()));
        Some(section)
    }

    /// Also gives the comments before the first entry.
    fn new(field: &'a Field) -> (Vec<String>, Self) {
        let (mut before, mut entries, mut marks) = (Entry::default(), Vec::new(), String::new());
        for part in &field.parts {
            let (line, mut rest) = match part {
                Part::Word(line, word) => (*line, word.as_str()),
                Part::Comment(text) => {
                    entries.last_mut().unwrap_or(&mut before).comments.push(text.clone());
                    continue;
                }
            };
            while !rest.is_empty() {
                let text;
                (text, rest) = rest.split_at(token_length(rest));
                let last = entries.last_mut().unwrap_or(&mut before);
                match text.as_bytes() {
                    [b'=', ..] if text[1..].trim_end_matches('=').parse::<u32>().is_ok() => {
                        last.references.push(format!("={}=", text.trim_matches('=')));
                    }
                    [b'=' | b'$' | b'!' | b'?', ..] => last.glyphs.push(text),
                    [b'^', letter] if b"IRLirl".contains(letter) => {
                        marks.push(letter.to_ascii_uppercase().into());
                    }
                    // What is left of a comment within a comment.
                    b"}" => {}
                    _ => {
                        let marks = std::mem::take(&mut marks);
                        entries.push(Entry { line, text, marks, ..Entry::default() });
                    }
                }
            }
        }
        (before.comments, Self { field, entries })
    }

    fn keep_comments(&self, opening: Vec<String>, name: &str, board: &mut Board) {
        let (comments, is_play) = (&mut board.extras.comments, name == "Play");
        let whole = format!("the {}", name.to_ascii_lowercase());
        if !opening.is_empty() {
            comments.push(comment(&format!("Before {whole}:")));
            comments.extend(opening);
        }
        let mut count = 0;
        for entry in &self.entries {
            count += usize::from(!entry.is_gap());
            if entry.glyphs.is_empty() && entry.comments.is_empty() {
                continue;
            }
            let subject = match (entry.is_gap(), is_play) {
                (true, _) => whole.clone(),
                (false, true) => format!("the card {}", entry.text),
                (false, false) => format!("call {count}, {}", entry.text),
            };
            let glyph = |text: &&str| match SUFFIXES.iter().position(|suffix| suffix == text) {
                Some(index) => format!(" ${}", index + if is_play { 7 } else { 1 }),
                None => format!(" {text}"),
            };
            let glyphs: String = entry.glyphs.iter().map(glyph).collect();
            comments.push(comment(&format!("On {subject}:{glyphs}")));
            comments.extend_from_slice(&entry.comments);
        }
    }

    /// The seat of the first column, if the tag gives it.
    pub(super) fn first_seat(&self) -> Result<Option<Seat>, ReadError> {
        let seat = self.field.given().and_then(|value| value.split(';').next());
        let seat = seat.map(|seat| seat.trim_start_matches('^').parse()).transpose();
        seat.map_err(|cause| ReadError::at(self.field.line, cause))
    }

    /// The entries before any `*`.
    pub(super) fn before_end(&self) -> &[Entry<'a>] {
        self.entries.split(|entry| entry.text == "*").next().unwrap_or_default()
    }

    /// Refuses any call or card after the first `count` entries, where the section has ended.
    pub(super) fn check_end(&self, count: usize) -> Result<(), ReadError> {
        self.entries[count..].iter().find(|entry| !entry.is_gap()).map_or(Ok(()), |entry| {
            Err(entry.fault(BridgeError::expected("nothing after the section's end", entry.text)))
        })
    }

    pub(super) fn continues(&self) -> bool {
        self.before_end().iter().any(|entry| entry.text == "+")
    }

    /// Warns of a fault that cut the reading short, and keeps the whole section as a comment.
    pub(super) fn report(&self, read: Result<(), ReadError>, board: &mut Board) {
        if let Err(fault) = read {
            board.warnings.push(fault);
            board.extras.comments.push(self.field.as_written());
        }
    }
}

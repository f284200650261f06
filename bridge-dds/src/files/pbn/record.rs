//! One record's tags, each with the words and comments that follow it.

use std::collections::HashSet;

use super::tokens::Token;
use crate::BridgeError;
use crate::files::ReadError;
use crate::files::extras::{self, Extras, Tag, comment, is_table};

/// The tags whose content a board's fields replace, so that their comments need another place.
const SECTIONS: [&str; 8] = [
    "Auction",
    "Play",
    extras::FULL_AUCTION,
    extras::FULL_PLAY,
    extras::FULL_CONTRACT,
    extras::FULL_DECLARER,
    extras::FULL_RESULT,
    extras::BOARD_NAME,
];

#[derive(Debug)]
pub(super) enum Part {
    /// With its line.
    Word(usize, String),
    Comment(String),
}

#[derive(Debug, Default)]
pub(super) struct Field {
    pub(super) name: String,
    /// With its escapes.
    pub(super) value: String,
    pub(super) line: usize,
    pub(super) parts: Vec<Part>,
    /// The `Note` tags that follow it.
    pub(super) notes: Vec<Tag>,
    /// Whether it is left unread, and so must be kept as a comment.
    is_repeated: bool,
}

impl Field {
    pub(super) fn new(name: String, value: String, line: usize) -> Self {
        Self { name, value, line, ..Self::default() }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    pub(super) fn is_section(&self) -> bool {
        self.is("Auction") || self.is("Play") || is_table(&self.name)
    }

    /// The value, unless it says that it is unknown or does not apply.
    pub(super) fn given(&self) -> Option<&str> {
        let value = self.value.trim();
        let is_blank = ["", "?"].contains(&value) || (value == "-" && !self.is("Vulnerable"));
        (!is_blank).then_some(value)
    }

    /// The tag and its words, as a comment.
    pub(super) fn as_written(&self) -> String {
        let rows: String = self.lines().iter().map(|row| format!("\n{}", row.join(" "))).collect();
        comment(&format!("As written: {} \"{}\"{rows}", self.name, self.value))
    }

    fn lines(&self) -> Vec<Vec<String>> {
        let words = self.parts.iter().filter_map(|part| match part {
            Part::Word(line, word) => Some((line, word)),
            Part::Comment(_) => None,
        });
        let words: Vec<_> = words.collect();
        let lines = words.chunk_by(|a, b| a.0 == b.0);
        lines.map(|line| line.iter().map(|word| word.1.clone()).collect()).collect()
    }

    pub(super) fn comments(&self) -> Vec<String> {
        let comments = self.parts.iter().filter_map(|part| match part {
            Part::Comment(text) => Some(text.clone()),
            Part::Word(..) => None,
        });
        comments.collect()
    }

    /// The rows of a table, which import format may spread over lines in any way.
    fn rows(&self) -> Option<Vec<Vec<String>>> {
        let is_named = |column: &str| {
            column.strip_prefix(['+', '-']).unwrap_or(column).starts_with(char::is_alphanumeric)
        };
        let (lines, width) = (self.lines(), self.value.split(';').count());
        let cells = lines.concat();
        self.value.split(';').all(is_named).then(|| match cells.len() % width {
            0 => cells.chunks(width).map(<[_]>::to_vec).collect(),
            _ => lines,
        })
    }

    fn keep_in(self, extras: &mut Extras) {
        let (mut comments, lines) = (self.comments(), self.lines());
        let mut rows = Vec::new();
        if self.is_repeated {
            extras.comments.push(self.as_written());
            return extras.comments.extend(comments);
        } else if SECTIONS.iter().any(|name| self.is(name)) {
            // The auction and the play label their own comments.
            return extras.comments.extend(comments.into_iter().filter(|_| !self.is_section()));
        } else if is_table(&self.name) {
            if !comments.is_empty() {
                extras.comments.push(comment(&format!("On the {}:", self.name)));
                extras.comments.append(&mut comments);
            }
            let Some(cells) = self.rows() else { return extras.comments.push(self.as_written()) };
            rows = cells;
        } else if !lines.is_empty() && lines != [["}"]] {
            comments.push(comment_of(&lines));
        }
        extras.tags.push(Tag { name: self.name, value: self.value, comments, rows });
    }
}

fn comment_of(lines: &[Vec<String>]) -> String {
    comment(&lines.iter().map(|line| line.join(" ")).collect::<Vec<_>>().join("\n"))
}

#[derive(Debug, Default)]
pub(super) struct Record {
    /// The `%` lines, and whatever comes before the first tag.
    opening: Vec<String>,
    pub(super) fields: Vec<Field>,
    /// The notes that come before any auction or play.
    early_notes: Vec<Tag>,
    pub(super) warnings: Vec<ReadError>,
    /// The line of its first tag.
    pub(super) line: usize,
}

impl Record {
    pub(super) fn new(tokens: Vec<(usize, Token)>) -> Self {
        let first_tag = tokens.iter().find(|token| matches!(token.1, Token::Tag(..)));
        let mut record = Self { line: first_tag.map_or(1, |tag| tag.0), ..Self::default() };
        let (mut preamble, mut names) = (Field::default(), HashSet::new());
        // The field that takes notes, and whether the last tag was one.
        let (mut annotated, mut after_note) = (None::<usize>, false);
        for (line, token) in tokens {
            let notes =
                annotated.map_or(&mut record.early_notes, |at| &mut record.fields[at].notes);
            let part = match token {
                Token::Tag(name, value) if name.eq_ignore_ascii_case("Note") => {
                    after_note = value.contains(':');
                    if after_note {
                        notes.push(Tag { name: "Note".into(), value, ..Tag::default() });
                        continue;
                    }
                    Part::Comment(Field::new(name, value, line).as_written())
                }
                Token::Tag(name, value) => {
                    let is_repeated = !names.insert(name.to_ascii_lowercase());
                    let mut field = Field { is_repeated, ..Field::new(name, value, line) };
                    if field.is("Auction") || field.is("Play") {
                        record.replace_empty(&mut field);
                        annotated = Some(record.fields.len());
                    }
                    after_note = false;
                    record.push(field);
                    continue;
                }
                Token::Comment(text) if after_note => {
                    notes.last_mut().into_iter().for_each(|note| note.comments.push(text.clone()));
                    continue;
                }
                Token::Comment(text) => Part::Comment(text),
                Token::Word(word) => Part::Word(line, word),
                Token::Escape(text) => {
                    record.opening.push(text);
                    continue;
                }
                Token::Fault(cause) => {
                    record.warnings.push(ReadError::at(line, cause));
                    continue;
                }
                Token::EmptyLine | Token::Embedding => continue,
            };
            record.fields.last_mut().unwrap_or(&mut preamble).parts.push(part);
        }
        let title = preamble.lines();
        record.opening.extend((!title.is_empty()).then(|| comment_of(&title)));
        record.opening.extend(preamble.comments());
        record
    }

    /// Some programs announce a section with a bare tag, and give it later.
    fn replace_empty(&mut self, section: &mut Field) {
        let earlier = self.fields.iter().position(|field| field.is(&section.name));
        let is_bare = |field: &Field| field.parts.is_empty() && field.notes.is_empty();
        if let Some(at) = earlier.filter(|&at| is_bare(&self.fields[at])) {
            self.fields.remove(at);
            section.is_repeated = false;
        }
    }

    fn push(&mut self, field: Field) {
        if field.is_repeated {
            let message = format!("the {:.40} tag comes again, and the first counts", field.name);
            self.warnings.push(ReadError::at(field.line, BridgeError::invalid(message)));
        }
        self.fields.push(field);
    }

    pub(super) fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.is(name))
    }

    /// The first of these tags that has a value, and that value.
    pub(super) fn given(&self, names: &[&str]) -> Option<(&Field, &str)> {
        names.iter().filter_map(|name| self.field(name)).find_map(|tag| Some((tag, tag.given()?)))
    }

    /// Whether it is only there to set `##` values for the boards that follow.
    pub(super) fn is_header(&self) -> bool {
        self.fields.iter().any(|field| field.value.starts_with("##"))
            && !self.fields.iter().any(Field::is_section)
            && self.given(&["Board", "Deal", "Contract"]).is_none()
    }

    /// A header's `%` lines and comments, and as comments the tags that nothing inherits.
    pub(super) fn into_comments(mut self) -> Vec<String> {
        for field in &self.fields {
            self.opening.push(field.as_written());
            self.opening.extend(field.comments());
        }
        self.opening
    }

    pub(super) fn keep_in(self, extras: &mut Extras) {
        extras.opening = self.opening;
        extras.auction.notes = self.early_notes;
        for mut field in self.fields {
            let notes =
                if field.is("Play") { &mut extras.play.notes } else { &mut extras.auction.notes };
            notes.append(&mut field.notes);
            field.keep_in(extras);
        }
    }
}

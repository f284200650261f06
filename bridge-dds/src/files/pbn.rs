//! Splitting PBN text into records of tags.
//!
//! The standard ends a record at an empty line. Real files have stray ones, and sometimes none, so
//! a record ends when one of its tags comes again: at the last empty line if that lies between.

use std::collections::HashMap;

use super::lines::MAX_BYTES;
use super::{Format, ReadError, Ready, pbn_board};
use crate::BridgeError;

const RESULT_TABLE: &str = "optimumresulttable";
/// Without an empty line, only these tags begin another record.
const IDENTIFYING: [&str; 3] = ["event", "board", "deal"];

#[derive(Debug)]
pub(super) struct Tag {
    /// In lower case.
    pub(super) name: String,
    pub(super) value: String,
    pub(super) line: usize,
    /// The words after it, each with its line.
    pub(super) words: Vec<(usize, String)>,
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    tags: Vec<Tag>,
    /// The record's lines, each with its number and whether it is part of a table of results.
    text: Vec<(usize, String, bool)>,
    bytes: usize,
    faults: Vec<ReadError>,
    last_empty_line: usize,
    /// The line on which an unclosed comment began.
    open_comment: Option<usize>,
    /// The last value of each tag, for `#`, and the values that `##` made stick.
    previous: HashMap<String, String>,
    sticky: HashMap<String, String>,
}

impl Format for Reader {
    fn read_line(
        &mut self,
        number: usize,
        line: &str,
        ready: &mut Ready,
    ) -> Result<(), BridgeError> {
        if line.trim().is_empty() && self.open_comment.is_none() {
            self.last_empty_line = number;
        }
        let mut rest = if line.starts_with('%') && self.open_comment.is_none() { "" } else { line };
        let mut has_data = false;
        while !rest.trim().is_empty() {
            rest = rest.trim_start();
            if self.open_comment.is_some() {
                let Some((_, after)) = rest.split_once('}') else { break };
                (rest, self.open_comment) = (after, None);
            } else if let Some(after) = rest.strip_prefix('{') {
                (rest, self.open_comment) = (after, Some(number));
            } else if rest.starts_with(';') {
                break;
            } else if let Some(after) = rest.strip_prefix('[') {
                (rest, has_data) = (self.read_tag(number, after, ready), true);
            } else {
                let (word, after) = rest.split_at(
                    rest.find(|symbol: char| symbol.is_whitespace() || "{;[".contains(symbol))
                        .unwrap_or(rest.len()),
                );
                self.tags
                    .last_mut()
                    .into_iter()
                    .for_each(|tag| tag.words.push((number, word.into())));
                (rest, has_data) = (after, true);
            }
        }
        let in_table = has_data && !line.contains(['{', '}']) && line.matches('[').count() <= 1;
        self.text.push((
            number,
            line.into(),
            in_table && self.tags.last().is_some_and(|tag| tag.name == RESULT_TABLE),
        ));
        self.bytes += line.len() + 1;
        if self.bytes > MAX_BYTES {
            (self.tags, self.open_comment) = (Vec::new(), None);
            return Err(BridgeError::invalid("the record is over the limit of 1 MiB"));
        }
        Ok(())
    }

    fn finish(&mut self, ready: &mut Ready) {
        self.close_record(usize::MAX, ready);
        if let Some(line) = self.open_comment {
            ready.push_back(Err(ReadError::at(
                line,
                BridgeError::invalid("a comment begins here and never ends"),
            )));
        }
    }
}

impl Reader {
    /// Reads what follows a `[`, and returns the rest of the line.
    fn read_tag<'a>(&mut self, line: usize, text: &'a str, ready: &mut Ready) -> &'a str {
        let (name, quoted) = text.split_at(text.find(['"', ']']).unwrap_or(text.len()));
        let name = name.trim().to_ascii_lowercase();
        if let Some(earlier) = self.tags.iter().find(|tag| tag.name == name && name != "note") {
            if earlier.line < self.last_empty_line {
                self.close_record(self.last_empty_line, ready);
            } else if IDENTIFYING.contains(&name.as_str()) {
                self.close_record(line, ready);
            }
        }
        // Some programs leave quotes in a value unescaped, so it ends at a quote before a bracket.
        let closes =
            |&(at, _): &(usize, &str)| at > 0 && quoted[at + 1..].trim_start().starts_with(']');
        let end = quoted.match_indices('"').find(closes).filter(|_| quoted.starts_with('"'));
        let value =
            end.map_or("", |(at, _)| &quoted[1..at]).replace("\\\"", "\"").replace("\\\\", "\\");
        if end.is_none() {
            self.faults.push(ReadError::at(
                line,
                BridgeError::expected("a tag such as [Board \"1\"]", &format!("[{text}")),
            ));
        }
        self.tags.push(Tag { name, value: value.trim().into(), line, words: Vec::new() });
        end.and_then(|(at, _)| quoted[at..].split_once(']')).map_or("", |(_, after)| after)
    }

    /// Makes a board of everything before `end_line`.
    fn close_record(&mut self, end_line: usize, ready: &mut Ready) {
        let tags = self.tags.iter().take_while(|tag| tag.line < end_line).count();
        // Two records may share a line.
        let mut tags: Vec<Tag> =
            self.tags.drain(..if tags == 0 { self.tags.len() } else { tags }).collect();
        let lines: Vec<_> = self.text.extract_if(.., |line| line.0 < end_line).collect();
        let fault =
            self.faults.extract_if(.., |fault| fault.line < end_line).reduce(|first, _| first);
        self.bytes = self.text.iter().map(|line| line.1.len() + 1).sum();
        if tags.is_empty() {
            return;
        }
        self.inherit(&mut tags);
        let join = |with_table: bool| {
            let kept = lines.iter().filter(|line| with_table || !line.2);
            kept.map(|line| line.1.as_str())
                .collect::<Vec<_>>()
                .join("\n")
                .trim_matches('\n')
                .to_owned()
        };
        ready.push_back(match fault.map_or_else(|| pbn_board::read(&tags), Err) {
            Ok(board) => Ok(super::Board { text: join(false), ..board }),
            Err(error) => Err(ReadError { text: join(true), ..error }),
        });
    }

    fn inherit(&mut self, tags: &mut Vec<Tag>) {
        let line = tags[0].line;
        for tag in tags.iter_mut().filter(|tag| pbn_board::TAGS_READ.contains(&tag.name.as_str())) {
            if let Some(value) = tag.value.strip_prefix("##").map(String::from) {
                self.sticky.insert(tag.name.clone(), value.clone());
                tag.value = value;
            } else if tag.value == "#" {
                tag.value = self.previous.get(&tag.name).cloned().unwrap_or_default();
            }
            self.previous.insert(tag.name.clone(), tag.value.clone());
        }
        // The first of two like tags counts, so these apply only where the record has none.
        let inherited = self.sticky.iter().map(|(name, value)| Tag {
            name: name.clone(),
            value: value.clone(),
            line,
            words: Vec::new(),
        });
        tags.extend(inherited);
    }
}

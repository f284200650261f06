//! PBN text as tags, words and comments.

use std::io::BufRead;

use crate::BridgeError;
use crate::files::extras::{comment, escape, unescape};
use crate::files::lines::{Line, Lines, MAX_BYTES, MAX_LINES_AHEAD};

#[derive(Debug)]
pub(super) enum Token {
    /// A name, and a value with its escapes.
    Tag(String, String),
    /// Part of a section. A string keeps its quotes.
    Word(String),
    /// With its braces or semicolon.
    Comment(String),
    /// A line that begins with `%`.
    Escape(String),
    EmptyLine,
    /// `<PBN>`, which ends the text of an enclosing document.
    Embedding,
    /// How the token before broke the standard.
    Fault(BridgeError),
}

#[derive(Debug, Default)]
pub(super) struct Tokens {
    line: Line,
    /// How much of `line` has been read.
    at: usize,
    /// The lines read since `take_text`, and their size.
    text: Vec<Line>,
    bytes: usize,
    /// The line on which the last token began, and how much of that line was then left.
    start: (usize, usize),
    fault: Option<(usize, Token)>,
    /// A comment that runs past its line is known to have no end if it opens before this line.
    unclosed_before: usize,
}

/// Whether `text` begins with a tag of this name.
fn begins_tag(text: &str, name: &str) -> bool {
    let inside = text.trim_start().strip_prefix('[').unwrap_or_default().trim_start();
    inside.split_at_checked(name.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(name) && !rest.starts_with(is_name_character)
    })
}

fn is_name_character(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_'
}

/// The length of the string that begins `text`, with both its quotes.
fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let closes = |symbol| {
        let closes = symbol == '"' && !is_escaped;
        is_escaped = symbol == '\\' && !is_escaped;
        closes
    };
    text.strip_prefix('"')?.find(closes).map(|inside| inside + 2)
}

/// The place of the first quote that a bracket follows.
fn last_quote_of_tag(text: &str) -> Option<usize> {
    let mut quotes = text.match_indices('"').map(|(at, _)| at);
    quotes.find(|at| text[at + 1..].trim_start().starts_with(']'))
}

impl Tokens {
    /// The next token, and the line on which it begins.
    pub(super) fn next(&mut self, lines: &mut Lines<impl BufRead>) -> Option<(usize, Token)> {
        if let Some(fault) = self.fault.take() {
            return Some(fault);
        }
        if self.rest().trim_start().is_empty() {
            self.advance(lines)?;
            if self.rest().trim().is_empty() {
                return Some((self.line.number, Token::EmptyLine));
            } else if self.rest().starts_with('%') {
                return Some((self.line.number, Token::Escape(self.take(usize::MAX))));
            }
        }
        self.skip_spaces();
        self.start = (self.line.number, self.rest().len());
        let (number, rest) = (self.line.number, self.rest());
        let token = match rest.as_bytes()[0] {
            b'[' => self.tag(lines),
            b'{' => Token::Comment(self.comment(lines)),
            b';' => Token::Comment(self.take(usize::MAX)),
            _ if rest.starts_with("</PBN>") => self.skip_document(lines),
            _ => {
                let ends = |symbol: char| symbol.is_whitespace() || "{;[".contains(symbol);
                let length = string_length(rest).or_else(|| rest.find(ends));
                let word = self.take(length.unwrap_or(usize::MAX));
                if word.ends_with("<PBN>") { Token::Embedding } else { Token::Word(word) }
            }
        };
        Some((number, token))
    }

    /// Whether a tag with one of these names comes before the next empty line.
    pub(super) fn is_ahead(&self, names: &[&str], lines: &mut Lines<impl BufRead>) -> bool {
        const MAX_BYTES_AHEAD: usize = 1000;
        let is_named = |text: &str| names.iter().any(|name| begins_tag(text, name));
        let near = &self.rest()[..self.rest().floor_char_boundary(MAX_BYTES_AHEAD)];
        near.match_indices('[').any(|(at, _)| is_named(&near[at..]))
            || (0..MAX_LINES_AHEAD)
                .map_while(|index| {
                    let text = lines.peek(index)?.text.trim();
                    (!text.is_empty()).then(|| is_named(text))
                })
                .any(|found| found)
    }

    /// Hands over the text before `line`, or before the last token if that began on it.
    pub(super) fn take_text(&mut self, line: usize) -> String {
        let count = self.text.partition_point(|earlier| earlier.number < line);
        let mut taken: Vec<_> = self.text.drain(..count).map(|line| line.text).collect();
        self.bytes -= taken.iter().map(|text| text.len() + 1).sum::<usize>();
        if let Some(Line { text, .. }) = self.text.first_mut().filter(|_| line == self.start.0) {
            let length = text.len() - self.start.1;
            taken.push(text.drain(..length).collect());
            self.bytes -= length;
        }
        taken.join("\n").trim_matches('\n').into()
    }

    /// Whether the record passed the limit of size, which ended the reading.
    pub(super) fn is_over_limit(&self) -> bool {
        self.bytes > MAX_BYTES + 1
    }

    fn rest(&self) -> &str {
        &self.line.text[self.at..]
    }

    /// Up to `length` bytes of the line.
    fn take(&mut self, length: usize) -> String {
        let taken = self.rest().get(..length).unwrap_or(self.rest()).to_owned();
        self.at += taken.len();
        taken
    }

    fn skip_spaces(&mut self) {
        self.at = self.line.text.len() - self.rest().trim_start().len();
    }

    fn advance(&mut self, lines: &mut Lines<impl BufRead>) -> Option<()> {
        (self.line, self.at) = (lines.next()?, 0);
        self.bytes += self.line.text.len() + 1;
        self.text.push(self.line.clone());
        if self.is_over_limit() {
            lines.refuse_record(self.line.number);
        }
        Some(())
    }

    /// Skips spaces, and also line ends if the text after them begins as `wanted`.
    fn skip_to(&mut self, wanted: fn(char) -> bool, lines: &mut Lines<impl BufRead>) {
        if self.rest().trim_start().is_empty() {
            let starts = (0..MAX_LINES_AHEAD)
                .map_while(|index| Some(lines.peek(index)?.text.trim_start().chars().next()));
            let first = starts.enumerate().find_map(|(index, start)| Some((index, start?)));
            if let Some((index, _)) = first.filter(|&(_, start)| wanted(start)) {
                (0..=index).for_each(|_| _ = self.advance(lines));
            }
        }
        self.skip_spaces();
    }

    fn skip_document(&mut self, lines: &mut Lines<impl BufRead>) -> Token {
        while !self.rest().contains("<PBN>") {
            self.take(usize::MAX);
            if self.advance(lines).is_none() {
                return Token::EmptyLine;
            }
        }
        self.at += self.rest().find("<PBN>").unwrap_or(0) + "<PBN>".len();
        Token::EmptyLine
    }

    fn complain(&mut self, line: usize, message: String) {
        self.fault = Some((line, Token::Fault(BridgeError::invalid(message))));
    }

    fn tag(&mut self, lines: &mut Lines<impl BufRead>) -> Token {
        let number = self.line.number;
        self.at += 1;
        self.skip_to(is_name_character, lines);
        let name = self.take(self.rest().find(|c| !is_name_character(c)).unwrap_or(usize::MAX));
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
            let text = self.take(self.rest().find(']').map_or(usize::MAX, |at| at + 1));
            let text = format!("[{name}{text}");
            let cause = BridgeError::expected("a tag such as [Board \"1\"]", &text);
            self.fault = Some((number, Token::Fault(cause)));
            return Token::Comment(comment(&text));
        }
        self.skip_to(|start| start == '"', lines);
        let (value, fault) = self.value(lines);
        self.skip_to(|start| start == ']', lines);
        let is_closed = self.rest().starts_with(']');
        self.at += usize::from(is_closed);
        if let Some(fault) = fault.or((!is_closed).then_some("has no closing bracket")) {
            self.complain(number, format!("the {name:.40} tag {fault}"));
        }
        Token::Tag(name, value.replace(char::is_control, " "))
    }

    /// A tag's value, and what is wrong with the way it is written.
    fn value(&mut self, lines: &mut Lines<impl BufRead>) -> (String, Option<&'static str>) {
        let rest = self.rest();
        if !rest.starts_with('"') {
            let text = self.take(rest.find(']').unwrap_or(usize::MAX));
            let text = text.trim_matches(|symbol| " \t\"'“”".contains(symbol));
            return (escape(text), Some("needs straight double quotes round its value"));
        }
        let ends_tag = |&length: &usize| {
            matches!(rest[length..].trim_start().chars().next(), None | Some(']' | '['))
        };
        if let Some(length) = string_length(rest).filter(ends_tag) {
            return (self.take(length)[1..length - 1].into(), None);
        }
        self.at += 1;
        let mut text = String::new();
        // Mail programs wrap long lines.
        let is_wrapped = !self.rest().contains(']')
            && lines.peek(0).is_some_and(|next| {
                !next.text.contains('[') && last_quote_of_tag(&next.text).is_some()
            });
        if is_wrapped {
            text = self.take(usize::MAX) + " ";
            self.advance(lines);
        }
        // Many programs leave the quotes and backslashes in a value unescaped.
        let quote = last_quote_of_tag(self.rest());
        text += &self.take(quote.or_else(|| self.rest().find(']')).unwrap_or(usize::MAX));
        self.at += usize::from(quote.is_some());
        let fault = match quote {
            None => Some("has no closing quote"),
            Some(_) => is_wrapped.then_some("has a line break in its value"),
        };
        (escape(&unescape(&text)), fault)
    }

    fn comment(&mut self, lines: &mut Lines<impl BufRead>) -> String {
        let number = self.line.number;
        let is_closed = self.rest().contains('}') || self.closes_later(lines);
        let mut text = String::new();
        loop {
            if let Some(end) = self.rest().find('}') {
                return text + &self.take(end + 1);
            }
            text += &self.take(usize::MAX);
            let goes_on = lines.peek(0).is_some_and(|next| {
                is_closed || next.text.trim_start().starts_with(|start| !"[{".contains(start))
            });
            if !goes_on {
                self.complain(number, "a comment begins here and never ends".into());
                return comment(&text[1..]);
            }
            self.advance(lines);
            text.push('\n');
        }
    }

    /// Whether the open comment has an end of its own. One that would take in a deal and then the
    /// start of another comment has not: that brace is the other comment's.
    fn closes_later(&mut self, lines: &mut Lines<impl BufRead>) -> bool {
        if self.line.number < self.unclosed_before {
            return false;
        }
        let (mut index, mut bytes, mut deal, mut last_opening) = (0, 0, None, 0);
        while let Some(Line { number, text }) = lines.peek(index).filter(|_| bytes < MAX_BYTES) {
            let inside = text.split('}').next().unwrap_or_default();
            deal = begins_tag(inside, "Deal").then_some(*number).or(deal);
            if inside.contains('{') {
                if let Some(deal) = deal {
                    self.unclosed_before = deal;
                    return false;
                }
                last_opening = *number;
            }
            if inside.len() < text.len() {
                return true;
            }
            (index, bytes) = (index + 1, bytes + text.len() + 1);
        }
        self.unclosed_before = last_opening;
        false
    }
}

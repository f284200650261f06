//! Help with reading positions, for a game's `FromStr`.
//!
//! ```
//! use bestreply::notation::Fields;
//!
//! let mut fields = Fields::new("start +misere", "x../... 0");
//! assert_eq!(fields.board(&[3, 3], "xo.")?, b"x.....");
//! assert_eq!(fields.number("the seat to move", 1)?, 0);
//! assert!(fields.option("misere"));
//! fields.finish()?;
//! # Ok::<(), bestreply::ParseError>(())
//! ```

use std::collections::VecDeque;
use std::fmt::Display;

use thiserror::Error;

use crate::Playable;

/// Text that does not say what it should. The message names the cause.
///
/// ```
/// use bestreply::ParseError;
///
/// let error = ParseError::expected("a column", "z").at_line(3);
/// assert_eq!(error.to_string(), "line 3: expected a column, found `z`");
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct ParseError(String);

impl ParseError {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// An error that says what was `wanted`, and quotes the start of what was `found`.
    pub fn expected(wanted: impl Display, found: &str) -> Self {
        Self(format!("expected {wanted}, found {}", excerpt(found)))
    }

    /// Adds the line, counted from 1, on which the error lies.
    #[must_use]
    pub fn at_line(self, number: usize) -> Self {
        Self(format!("line {number}: {}", self.0))
    }
}

/// Refuses an impossible position, with `reason`, unless `holds`.
///
/// ```
/// use bestreply::notation::require;
///
/// let kings = 2;
/// let error = require(kings == 1, "there must be one king").unwrap_err();
/// assert_eq!(error.to_string(), "there must be one king");
/// ```
///
/// # Errors
/// If `holds` is false.
pub fn require(holds: bool, reason: impl Display) -> Result<(), ParseError> {
    if holds { Ok(()) } else { Err(ParseError(reason.to_string())) }
}

/// Quotes text for a message, cut short and with control characters escaped.
#[doc(hidden)]
pub fn excerpt(text: &str) -> String {
    const LIMIT: usize = 40;
    if text.is_empty() {
        return "nothing".into();
    }
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    let shown: String = text.chars().take(LIMIT).map(escape).collect();
    format!("`{shown}{}`", if text.chars().nth(LIMIT).is_some() { "…" } else { "" })
}

/// The lines of a text file that say something, numbered from 1. It drops a byte-order mark,
/// `#` comments, blank lines and outer spaces, and accepts any style of line ending.
///
/// ```
/// use bestreply::notation::content_lines;
///
/// let lines: Vec<_> = content_lines("# Openings\n\n4 4  # central\n").collect();
/// assert_eq!(lines, [(3, "4 4")]);
/// ```
pub fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let contents = lines
        .map(|line| line.split('#').next().unwrap_or(line).trim_start_matches('\u{feff}').trim());
    (1..).zip(contents).filter(|(_, content)| !content.is_empty())
}

/// The legal move that `text` names, as [`Playable::parse_move`] finds it by default.
///
/// ```
/// use bestreply::notation::legal_move;
/// use bestreply_connect_four::ConnectFour;
///
/// let game = ConnectFour::after("111111")?;
/// assert_eq!(legal_move(&game, "2")?.to_string(), "2");
/// assert!(legal_move(&game, "1").is_err()); // That column is full.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If there is none. The message lists the legal moves.
pub fn legal_move<G: Playable>(game: &G, text: &str) -> Result<G::Move, ParseError> {
    let mut moves = Vec::new();
    if game.outcome().is_none() {
        game.moves(&mut moves);
    }
    let names: Vec<String> = moves.iter().map(ToString::to_string).collect();
    find_move(&names, text.trim()).map(|index| moves[index])
}

fn find_move(names: &[String], text: &str) -> Result<usize, ParseError> {
    const SHOWN: usize = 30;
    if let Some(index) = names.iter().position(|name| name == text) {
        return Ok(index);
    }
    let mut alike = (0..names.len()).filter(|&index| names[index].eq_ignore_ascii_case(text));
    if let (Some(index), None) = (alike.next(), alike.next()) {
        return Ok(index);
    }
    let reason = match names.len() {
        0 => "the game is over".into(),
        1..=SHOWN => format!("the legal moves are {}", names.join(" ")),
        all => format!("the {all} legal moves begin {} …", names[..SHOWN].join(" ")),
    };
    Err(ParseError(format!("{} is not a legal move: {reason}", excerpt(text))))
}

/// The words of a position, to be taken in order, and the optional rules (`+NAME`) among them.
///
/// ```
/// use bestreply::notation::Fields;
///
/// let mut fields = Fields::new("4,0/2,6 1 +goal=7", "3,3/3,3 0");
/// assert_eq!(fields.counts(2, 2)?, [4, 0, 2, 6]);
/// assert_eq!(fields.number("the seat to move", 1)?, 1);
/// assert_eq!(fields.option_value("goal"), Some("7"));
/// fields.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Fields<'a> {
    words: VecDeque<&'a str>,
    options: Vec<&'a str>,
}

impl<'a> Fields<'a> {
    /// Splits `text`. If it is the word `start`, the fields are those of `start` instead.
    pub fn new(text: &'a str, start: &'a str) -> Self {
        let options = text.split_whitespace().filter_map(|word| word.strip_prefix('+')).collect();
        let mut words: VecDeque<_> =
            text.split_whitespace().filter(|word| !word.starts_with('+')).collect();
        if words.len() == 1 && words[0].eq_ignore_ascii_case("start") {
            words = start.split_whitespace().collect();
        }
        Self { words, options }
    }

    /// The next word, which a message would call `what`.
    ///
    /// # Errors
    /// If there is none.
    pub fn word(&mut self, what: &str) -> Result<&'a str, ParseError> {
        self.words.pop_front().ok_or_else(|| ParseError(format!("the position lacks {what}")))
    }

    /// The next word as a number.
    ///
    /// # Errors
    /// If it is not one from 0 to `max`.
    pub fn number(&mut self, what: &str, max: u32) -> Result<u32, ParseError> {
        let word = self.word(what)?;
        let number = word.parse().ok().filter(|&number| number <= max);
        number.ok_or_else(|| ParseError::expected(format!("{what} (0 to {max})"), word))
    }

    /// The next word as rows of points, separated by `/`. It returns each point's symbol in order.
    ///
    /// # Errors
    /// If the rows do not have the given `lengths`, or a point is none of the ASCII `symbols`.
    pub fn board(&mut self, lengths: &[usize], symbols: &str) -> Result<Vec<u8>, ParseError> {
        let mut points = Vec::new();
        for (index, (row, &length)) in self.rows(lengths.len())?.iter().zip(lengths).enumerate() {
            let wrong = || {
                let wanted = format!("{length} of `{symbols}` in the board's row {}", index + 1);
                ParseError::expected(wanted, row)
            };
            if row.len() != length {
                return Err(wrong());
            }
            for point in row.bytes() {
                let exact = symbols.bytes().find(|&symbol| symbol == point);
                let alike = || symbols.bytes().find(|symbol| symbol.eq_ignore_ascii_case(&point));
                points.push(exact.or_else(alike).ok_or_else(wrong)?);
            }
        }
        Ok(points)
    }

    /// The next word as `rows` rows of `length` counts, such as `4,4,4/4,4,4`, in order.
    ///
    /// # Errors
    /// If it has another shape, or a count is over 255.
    pub fn counts(&mut self, rows: usize, length: usize) -> Result<Vec<u8>, ParseError> {
        let mut counts = Vec::new();
        for (index, row) in self.rows(rows)?.into_iter().enumerate() {
            let parsed: Option<Vec<u8>> = row.split(',').map(|count| count.parse().ok()).collect();
            counts.extend(parsed.filter(|parsed| parsed.len() == length).ok_or_else(|| {
                let wanted =
                    format!("{length} counts of 0 to 255 in the board's row {}", index + 1);
                ParseError::expected(wanted, row)
            })?);
        }
        Ok(counts)
    }

    fn rows(&mut self, count: usize) -> Result<Vec<&'a str>, ParseError> {
        let word = self.word("a board")?;
        let rows: Vec<_> = word.split('/').collect();
        let wanted = format!("`start`, or a board of {count} rows separated by `/`");
        if rows.len() == count { Ok(rows) } else { Err(ParseError::expected(wanted, word)) }
    }

    /// Takes the optional rule `+NAME`, and answers whether it was there.
    pub fn option(&mut self, name: &str) -> bool {
        let before = self.options.len();
        self.options.retain(|option| !option.eq_ignore_ascii_case(name));
        self.options.len() < before
    }

    /// Takes the optional rule `+NAME=VALUE`, and returns its value.
    pub fn option_value(&mut self, name: &str) -> Option<&'a str> {
        let value_of = |option: &'a str| {
            option.split_once('=').filter(|(key, _)| key.eq_ignore_ascii_case(name))
        };
        let index = self.options.iter().position(|option| value_of(option).is_some())?;
        value_of(self.options.remove(index)).map(|(_, value)| value)
    }

    /// Checks that everything has been taken.
    ///
    /// # Errors
    /// If a word or an optional rule is left over.
    pub fn finish(self) -> Result<(), ParseError> {
        match (self.words.front(), self.options.first()) {
            (Some(word), _) => Err(ParseError::expected("the end of the position", word)),
            (_, Some(name)) => {
                Err(ParseError(format!("this game has no optional rule {}", excerpt(name))))
            }
            (None, None) => Ok(()),
        }
    }
}

/// Joins the symbols of a board's points into rows of the given `lengths`, separated by `/`.
///
/// ```
/// use bestreply::notation::write_board;
///
/// assert_eq!(write_board(&[3, 3], "x...o.".chars()), "x../.o.");
/// ```
pub fn write_board(lengths: &[usize], points: impl IntoIterator<Item = char>) -> String {
    let mut points = points.into_iter();
    let rows: Vec<String> = lengths.iter().map(|&n| points.by_ref().take(n).collect()).collect();
    rows.join("/")
}

#[cfg(feature = "serde")]
#[doc(hidden)]
pub use serde;

/// Implements serde's traits for types by way of their `Display` and `FromStr`, so that stored
/// positions are readable and are checked when they are loaded.
///
/// ```
/// # use std::{fmt, num::ParseIntError, str::FromStr};
/// struct Pit(u8); // With `Display` and `FromStr`.
/// # impl fmt::Display for Pit {
/// #     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result { self.0.fmt(f) }
/// # }
/// # impl FromStr for Pit {
/// #     type Err = ParseIntError;
/// #     fn from_str(text: &str) -> Result<Self, ParseIntError> { text.parse().map(Self) }
/// # }
/// bestreply_gametree::serde_as_notation!(Pit);
///
/// assert_eq!(serde_json::to_string(&Pit(4))?, r#""4""#);
/// assert!(serde_json::from_str::<Pit>(r#""four""#).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[cfg(feature = "serde")]
#[macro_export]
macro_rules! serde_as_notation {
    ($($type:ident),*) => {$(
        $crate::serde_as_notation!(@implement [] $type);
    )*};
    (<$parameter:ident: $bound:path> $type:ty) => {
        $crate::serde_as_notation!(@implement [$parameter: $bound] $type);
    };
    (@implement [$($generics:tt)*] $type:ty) => {
        const _: () = {
            use $crate::notation::serde::{self, Deserialize, Deserializer, Serialize, Serializer};
            impl<$($generics)*> Serialize for $type {
                fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    serializer.collect_str(self)
                }
            }
            impl<'de, $($generics)*> Deserialize<'de> for $type {
                fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
                }
            }
        };
    };
}

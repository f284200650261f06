//! Reading a constraint, such as `hcp=15-17,S=5-,cards=SA`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{ALL_POINTS, Constraint, SUITS};
use crate::{BridgeError, Card, Hand, Suit};

/// What may stand between shapes, or between cards.
const SEPARATORS: [char; 4] = ['+', '/', '|', ' '];
const MAX_BYTES: usize = 4096;

impl FromStr for Constraint {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        if text.len() > MAX_BYTES {
            return Err(BridgeError::invalid(format!("a constraint may have {MAX_BYTES} bytes")));
        }
        let (mut constraint, mut is_after_cards) = (Self::default(), false);
        for term in text.split(',').map(str::trim).filter(|term| !term.is_empty()) {
            let (key, value) = match term.split_once('=') {
                Some((key, value)) => (key.trim().to_ascii_lowercase(), value.trim()),
                // As in `cards=SA,HK`.
                None if is_after_cards && cards(term).is_some() => ("cards".into(), term),
                None if named_shape(term).is_some() => ("shape".into(), term),
                None => (String::new(), term),
            };
            constraint = constraint.with_term(&key, value, term)?;
            is_after_cards = key == "cards";
        }
        Ok(constraint)
    }
}

impl Constraint {
    fn with_term(self, key: &str, value: &str, term: &str) -> Result<Self, BridgeError> {
        let (narrowed, wanted) = match (key, key.parse().ok().and_then(Suit::from_letter)) {
            (_, Some(suit)) => (
                range(value, 13).map(|length| self.with_length(suit, length)),
                "a length from 0 to 13, as in `S=5`, `S=4-6`, `S=5-` or `S=-2`",
            ),
            ("hcp", _) => (
                range(value, ALL_POINTS).map(|points| self.with_points(points)),
                "points from 0 to 40, as in `hcp=10`, `hcp=15-17`, `hcp=12-` or `hcp=-7`",
            ),
            ("cards" | "hand", _) => (
                cards(value).map(|cards| self.with_cards(cards)),
                "different cards, as in `cards=SAK+HQ` or `cards=AK2.QJ4.T98.7654`",
            ),
            ("shape", _) => (
                shapes(value).map(|patterns| {
                    self.with_shape(|shape| patterns.iter().any(|pattern| pattern.fits(shape)))
                }),
                "shapes of 13 cards, as in `shape=balanced`, `shape=4441` or `shape=5(332)+x5xx`",
            ),
            _ => (None, "`hcp=`, `S=`, `H=`, `D=`, `C=`, `shape=`, `cards=` or `balanced`"),
        };
        narrowed.ok_or_else(|| BridgeError::expected(wanted, term))
    }
}

/// `5`, `4-6`, `-2`, or `5-`, which may also be `5+`.
fn range(text: &str, most: u8) -> Option<RangeInclusive<u8>> {
    let bound = |text: &str, open: u8| match text.trim() {
        "" => Some(open),
        digits => digits.parse().ok(),
    };
    let (low, high) = text
        .split_once(['-', '–'])
        .or(text.strip_suffix('+').map(|low| (low, "")))
        .unwrap_or((text, text));
    let has_bound = text.contains(|letter: char| letter.is_ascii_digit());
    let (low, high) = (bound(low, 0)?, bound(high, most)?);
    (has_bound && low <= high && high <= most).then_some(low..=high)
}

/// Ranks after the letter of their suit, or four suits between dots.
fn cards(text: &str) -> Option<Hand> {
    let holdings: Vec<&str> = text.split('.').map(|ranks| ranks.trim_matches('-')).collect();
    let lettered = match holdings.len() {
        4 => SUITS.iter().zip(holdings).map(|(suit, ranks)| format!("{suit}{ranks}")).collect(),
        _ => text.to_owned(),
    };
    let (mut hand, mut suit) = (Hand::default(), None);
    for letter in lettered.replace("10", "T").replace(SEPARATORS, "").chars() {
        match Suit::from_letter(letter) {
            Some(named) => suit = Some(named),
            None => {
                hand = hand | Card::with_symbol(suit?, letter).filter(|&c| !hand.contains(c))?
            }
        }
    }
    Some(hand).filter(|hand| !hand.is_empty())
}

enum Pattern {
    /// Lengths from spades down, where `None` is any. `free` marks those that may change places.
    Lengths {
        lengths: [Option<u8>; 4],
        free: [bool; 4],
    },
    /// No suit is shorter than two or longer than `longest`, and so many may be doubletons.
    Even {
        longest: u8,
        doubletons: usize,
    },
    Unbalanced,
}

const BALANCED: Pattern = Pattern::Even { longest: 5, doubletons: 1 };

impl Pattern {
    fn fits(&self, shape: [u8; 4]) -> bool {
        match *self {
            Self::Lengths { lengths, free } => {
                let fixed_fit =
                    (0..4).all(|suit| free[suit] || lengths[suit].is_none_or(|n| n == shape[suit]));
                let free_suits = || (0..4).filter(|&suit| free[suit]);
                let has_enough = |length: u8| {
                    free_suits().filter(|&suit| shape[suit] == length).count()
                        >= free_suits().filter(|&suit| lengths[suit] == Some(length)).count()
                };
                fixed_fit && free_suits().filter_map(|suit| lengths[suit]).all(has_enough)
            }
            Self::Even { longest, doubletons } => {
                shape.iter().all(|length| (2..=longest).contains(length))
                    && shape.iter().filter(|&&length| length == 2).count() <= doubletons
            }
            Self::Unbalanced => !BALANCED.fits(shape),
        }
    }
}

fn shapes(text: &str) -> Option<Vec<Pattern>> {
    let words = text.split(SEPARATORS).filter(|word| !word.is_empty());
    let patterns: Option<Vec<_>> = words.map(|word| named_shape(word).or(lengths(word))).collect();
    patterns.filter(|patterns| !patterns.is_empty())
}

fn named_shape(word: &str) -> Option<Pattern> {
    match word.to_ascii_lowercase().as_str() {
        "balanced" => Some(BALANCED),
        "semibalanced" | "semi-balanced" => Some(Pattern::Even { longest: 6, doubletons: 2 }),
        "unbalanced" => Some(Pattern::Unbalanced),
        _ => None,
    }
}

/// Four lengths, with at most one pair of brackets, that some hand has.
fn lengths(word: &str) -> Option<Pattern> {
    let (before, inside, after) = match word.split_once('(') {
        Some((before, rest)) => {
            rest.split_once(')').map(|(inside, after)| (before, inside, after))?
        }
        None => (word, "", ""),
    };
    let length = |letter: char| match letter {
        'x' | 'X' => Some(None),
        digit => digit.to_digit(10).map(|length| Some(length as u8)),
    };
    let lengths: Vec<_> =
        [before, inside, after].concat().chars().map(length).collect::<Option<_>>()?;
    let pattern = Pattern::Lengths {
        lengths: lengths.try_into().ok()?,
        free: std::array::from_fn(|suit| {
            (before.len()..before.len() + inside.len()).contains(&suit)
        }),
    };
    super::partitions().any(|shape| pattern.fits(shape)).then_some(pattern)
}

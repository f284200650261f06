//! Cards, and sets of them as bits.

use std::fmt;
use std::str::FromStr;

use bestreply::ParseError;

/// Bit `16 * suit + rank` is a card, with the two at rank 0.
pub type Cards = u64;

pub const CLUBS: Cards = 0x1fff;
pub const SPADES: Cards = CLUBS << 32;
pub const HEARTS: Cards = CLUBS << 48;
pub const DECK: Cards = CLUBS | CLUBS << 16 | SPADES | HEARTS;
pub const TWO_OF_CLUBS: Cards = 1;
pub const QUEEN_OF_SPADES: Cards = 1 << (32 + 10);
pub const PENALTIES: Cards = HEARTS | QUEEN_OF_SPADES;

const SUITS: &str = "CDSH";
const RANKS: &str = "23456789TJQKA";

/// A card, written as its suit and then its rank: `SQ`, `HT`, `C2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    pub fn bit(self) -> Cards {
        1 << self.0
    }

    pub fn rank(self) -> u8 {
        self.0 % 16
    }

    /// All the cards of its suit.
    pub fn suit(self) -> Cards {
        CLUBS << (self.0 / 16 * 16)
    }

    /// The lower cards of its suit.
    pub fn below(self) -> Cards {
        self.suit() & (self.bit() - 1)
    }
}

pub fn each(mut cards: Cards) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| Card(cards.trailing_zeros() as u8))?;
        cards &= cards - 1;
        Some(card)
    })
}

pub fn set_of(cards: &[Card]) -> Cards {
    cards.iter().fold(0, |set, card| set | card.bit())
}

pub fn spell(cards: impl IntoIterator<Item = Card>, separator: &str) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (suit, rank) = (usize::from(self.0 / 16), usize::from(self.rank()));
        write!(f, "{}{}", &SUITS[suit..=suit], &RANKS[rank..=rank])
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let found = each(DECK).find(|card| card.to_string().eq_ignore_ascii_case(text));
        found.ok_or_else(|| ParseError::expected("a card, such as SQ or HT", text))
    }
}

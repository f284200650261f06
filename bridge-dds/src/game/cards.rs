//! Suits, strains, cards and sets of cards.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};
use std::str::FromStr;

use crate::BridgeError;

const RANKS: &str = "AKQJT98765432";
const SUIT_BITS: u64 = 0x1fff;

/// A suit. `Display` gives its letter, and `{:#}` its name.
///
/// ```
/// use bestreply_bridge_dds::Suit;
///
/// assert_eq!(format!("{0}, {0:#}, {1}", Suit::Hearts, Suit::Hearts.symbol()), "H, hearts, ♥");
/// assert!(Suit::Spades > Suit::Clubs);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// The suits, lowest first.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Its pip, such as ♠.
    pub fn symbol(self) -> char {
        ['♣', '♦', '♥', '♠'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let named = |&suit: &Self| {
            [suit.symbol(), b"CDHS"[suit as usize].into()].contains(&letter.to_ascii_uppercase())
        };
        Self::ALL.into_iter().find(named)
    }
}

impl fmt::Display for Suit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = if f.alternate() {
            ["clubs", "diamonds", "hearts", "spades"]
        } else {
            ["C", "D", "H", "S"]
        };
        f.pad(names[*self as usize])
    }
}

/// The trump suit, or none.
///
/// ```
/// use bestreply_bridge_dds::{Strain, Suit};
///
/// assert_eq!("H".parse::<Strain>()?.trumps(), Some(Suit::Hearts));
/// assert_eq!("NT".parse::<Strain>()?.trumps(), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Strain {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
    NoTrump,
}

impl Strain {
    /// The strains in bidding order.
    pub const ALL: [Self; 5] =
        [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades, Self::NoTrump];

    /// The trump suit, if there is one.
    #[inline]
    pub fn trumps(self) -> Option<Suit> {
        Suit::ALL.get(self as usize).copied()
    }
}

impl From<Suit> for Strain {
    fn from(suit: Suit) -> Self {
        Self::ALL[suit as usize]
    }
}

impl fmt::Display for Strain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["C", "D", "H", "S", "NT"][*self as usize])
    }
}

impl FromStr for Strain {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let suit = text.parse().ok().and_then(Suit::from_letter).map(Self::from);
        let no_trump =
            ["N", "NT"].iter().any(|name| name.eq_ignore_ascii_case(text)).then_some(Self::NoTrump);
        suit.or(no_trump).ok_or_else(|| BridgeError::expected("a strain: C, D, H, S or NT", text))
    }
}

/// A card, written as its suit and then its rank: `SA`, `HT`. `{:#}` gives the suit as a pip.
///
/// ```
/// use bestreply_bridge_dds::{Card, Strain, Suit};
///
/// let (ace, two): (Card, Card) = ("SA".parse()?, "H2".parse()?);
/// assert_eq!((ace.suit(), ace.rank()), (Suit::Spades, 14));
/// assert!(two.beats(ace, Strain::Hearts) && !two.beats(ace, Strain::NoTrump));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Sixteen times the suit, plus the number of ranks above it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// The card of a rank from 2 to 14, the ace.
    pub fn new(suit: Suit, rank: u8) -> Option<Self> {
        (2..=14).contains(&rank).then(|| Self(16 * suit as u8 + 14 - rank))
    }

    /// Its suit.
    #[inline]
    pub fn suit(self) -> Suit {
        Suit::ALL[usize::from(self.0 / 16 % 4)]
    }

    /// Its rank, from 2 to 14, the ace.
    #[inline]
    pub fn rank(self) -> u8 {
        14 - self.0 % 16
    }

    /// Whether it takes a trick from the card that is winning it.
    #[inline]
    pub fn beats(self, winning: Self, strain: Strain) -> bool {
        if self.suit() == winning.suit() {
            self.0 < winning.0
        } else {
            Strain::from(self.suit()) == strain
        }
    }

    pub(crate) fn with_symbol(suit: Suit, rank: char) -> Option<Self> {
        RANKS.find(rank.to_ascii_uppercase()).map(|above| Self(16 * suit as u8 + above as u8))
    }

    pub(crate) fn rank_symbol(self) -> char {
        RANKS.as_bytes()[usize::from(self.0 % 16)].into()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suit =
            if f.alternate() { self.suit().symbol().to_string() } else { self.suit().to_string() };
        f.pad(&format!("{suit}{}", self.rank_symbol()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl FromStr for Card {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let card = match text.replace("10", "T").chars().collect::<Vec<_>>()[..] {
            [suit, rank] => Suit::from_letter(suit).and_then(|suit| Self::with_symbol(suit, rank)),
            _ => None,
        };
        card.ok_or_else(|| BridgeError::expected("a card such as SA or HT", text))
    }
}

/// A set of cards, written from spades down as `AKQ.432.T98.7654`. Combine sets with `|`, `&`, `-`.
///
/// ```
/// use bestreply_bridge_dds::{Card, Hand};
///
/// let hand: Hand = "AQ.2..".parse()?;
/// assert_eq!((hand.len(), hand.points()), (3, 6));
/// assert_eq!((hand - "SA".parse::<Card>()?).to_string(), "Q.2..");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(pub(crate) u64);

impl Hand {
    /// All 52 cards.
    pub const DECK: Self = Self(SUIT_BITS * 0x0001_0001_0001_0001);

    /// The number of cards.
    #[inline]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has `card`.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 != 0
    }

    /// Its cards of one suit.
    #[inline]
    #[must_use]
    pub fn suit(self, suit: Suit) -> Self {
        Self(self.0 & SUIT_BITS << (16 * suit as u32))
    }

    /// Its high-card points: 4 for an ace, down to 1 for a jack.
    #[inline]
    pub fn points(self) -> u32 {
        Suit::ALL.into_iter().map(|suit| self.points_in(suit)).sum()
    }

    #[inline]
    pub(crate) fn points_in(self, suit: Suit) -> u32 {
        /// By which of the four top cards are held, with the ace as the lowest bit.
        const POINTS: [u32; 16] = [0, 4, 3, 7, 2, 6, 5, 9, 1, 5, 4, 8, 3, 7, 6, 10];
        POINTS[(self.0 >> (16 * suit as u32) & 15) as usize]
    }

    /// Its cards, from spades to clubs and from the ace down.
    #[inline]
    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        let reversed = self.0.rotate_left(32);
        let mut rest = (reversed & 0xffff_0000_ffff) << 16 | reversed >> 16 & 0xffff_0000_ffff;
        std::iter::from_fn(move || {
            let card = (rest != 0).then(|| Card(rest.trailing_zeros() as u8 ^ 48));
            rest &= rest.wrapping_sub(1);
            card
        })
    }

    /// The ranks of one suit, highest first.
    pub fn ranks(self, suit: Suit) -> String {
        self.suit(suit).cards().map(Card::rank_symbol).collect()
    }
}

impl From<Card> for Hand {
    #[inline]
    fn from(card: Card) -> Self {
        Self(1 << card.0)
    }
}

impl FromIterator<Card> for Hand {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self(0), |hand, card| hand | card)
    }
}

impl<T: Into<Self>> BitOr<T> for Hand {
    type Output = Self;
    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl BitAnd for Hand {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for Hand {
    type Output = Self;
    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl FromStr for Hand {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let wrong =
            || BridgeError::expected("four suits of different cards, as in `AK.2..T9`", text);
        let holdings: Vec<&str> = text.trim().split('.').collect();
        if holdings.len() != Suit::ALL.len() {
            return Err(wrong());
        }
        let mut hand = Self::default();
        for (suit, ranks) in Suit::ALL.into_iter().rev().zip(holdings) {
            for rank in ranks.trim_matches('-').replace("10", "T").chars() {
                let card = Card::with_symbol(suit, rank).filter(|&card| !hand.contains(card));
                hand = hand | card.ok_or_else(wrong)?;
            }
        }
        Ok(hand)
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Suit::ALL.iter().rev().map(|&suit| self.ranks(suit)).collect::<Vec<_>>().join("."))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hand_reads_as_people_write_it() {
        for text in ["AKT.2..T9", " akt.2.-.109\r\n", "TKA.2..9T"] {
            assert_eq!(text.parse::<Hand>().unwrap().to_string(), "AKT.2..T9");
        }
        for text in ["", "AK.2.T9", "AK.2..T9.", "AKA...", "A1...", "é..."] {
            assert!(text.parse::<Hand>().is_err(), "{text}");
        }
    }
}

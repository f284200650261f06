//! DDS's numbers for suits, seats and cards, its strings and its lists.

use bestreply_bridge_dds::{Card, Hand, Seat, Strain, Suit, Vulnerability};

use crate::List;
use crate::fault::{Fault, Result};

const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
pub(crate) const STRAINS: [Strain; 5] =
    [Strain::Spades, Strain::Hearts, Strain::Diamonds, Strain::Clubs, Strain::NoTrump];

pub(crate) fn nth<T: Copy>(items: &[T], number: i32) -> Option<T> {
    items.get(usize::try_from(number).ok()?).copied()
}

pub(crate) fn seat(number: i32) -> Option<Seat> {
    nth(&Seat::ALL, number)
}

pub(crate) fn vulnerability(number: i32) -> Option<Vulnerability> {
    use Vulnerability::{All, EastWest, None, NorthSouth};
    nth(&[None, All, NorthSouth, EastWest], number)
}

pub(crate) fn card(suit: i32, rank: i32) -> Option<Card> {
    Card::new(nth(&SUITS, suit)?, rank.try_into().ok()?)
}

pub(crate) fn strain_number(strain: Strain) -> usize {
    strain.trumps().map_or(4, |suit| 3 - suit as usize)
}

pub(crate) fn hand(holdings: [u32; 4]) -> Hand {
    let cards = SUITS.into_iter().zip(holdings).flat_map(|(suit, holding)| {
        let ranks = (2..=14).filter(move |rank| holding >> rank & 1 != 0);
        ranks.filter_map(move |rank| Card::new(suit, rank))
    });
    cards.collect()
}

/// The holding of cards of one suit.
pub(crate) fn holding(cards: Hand) -> i32 {
    cards.cards().map(|card| 1 << card.rank()).sum()
}

/// As much of `text` as fits, and zeros after it.
pub(crate) fn c_string<const SIZE: usize>(text: &str) -> [u8; SIZE] {
    let mut bytes = [0; SIZE];
    bytes[..SIZE - 1].iter_mut().zip(text.bytes()).for_each(|(byte, letter)| *byte = letter);
    bytes
}

impl<T> List<T> {
    /// The items that are in use, unless the count is out of range.
    pub(crate) fn used(&self, too_many: Fault) -> Result<&[T]> {
        let count = usize::try_from(self.count).map_err(|_| Fault::Unknown)?;
        self.items.get(..count).ok_or(too_many)
    }

    /// Stores each success in its place, and returns the first fault.
    pub(crate) fn fill(&mut self, results: Vec<Result<T>>) -> Result {
        self.count = results.len() as i32;
        let stored = results.into_iter().zip(&mut self.items).map(|(result, item)| {
            *item = result?;
            Ok(())
        });
        stored.fold(Ok(()), Result::and)
    }
}

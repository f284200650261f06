//! What is asked of one hand.

mod notation;

use std::ops::RangeInclusive;

use crate::{Hand, Suit};

/// The high-card points of the deck.
pub(super) const ALL_POINTS: u8 = 40;
/// The order of the lengths in a shape.
pub(super) const SUITS: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];

/// The points, shape and cards that a hand of thirteen must have. The default allows any hand.
///
/// It is written as a list of terms, all of which must hold:
///
/// | Term | Means |
/// |---|---|
/// | `hcp=15-17`, `hcp=12-`, `hcp=-7`, `hcp=10` | High-card points: between, at least, at most, exactly |
/// | `S=5-` | The length of a suit, in the same way |
/// | `balanced`, `semibalanced`, `unbalanced` | 4333, 4432 or 5332; those, 5422 or 6322; not balanced |
/// | `shape=5(332)+x5xx` | One of these shapes, from spades down. `x` is any length, and lengths in brackets come in any order. |
/// | `cards=SA`, `cards=SAK+HQ`, `cards=AK2.QJ4.T98.7654` | Cards that it holds |
///
/// ```
/// use bestreply_bridge_dds::{Constraint, Suit};
///
/// let opener = Constraint::default().with_points(12..=21).with_length(Suit::Spades, 5..=13);
/// assert_eq!("hcp=12-21,S=5-".parse(), Ok(opener));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Constraint {
    pub(super) points: RangeInclusive<u8>,
    pub(super) cards: Hand,
    /// By spades and hearts held: a bit for each number of diamonds that may go with them.
    diamonds: [[u16; 14]; 14],
}

/// The 560 ways to write 13 as a sum of four: the shapes of a hand, and the splits of a suit.
pub(super) fn partitions() -> impl Iterator<Item = [u8; 4]> {
    (0..=13).flat_map(|a| {
        (0..=13 - a).flat_map(move |b| (0..=13 - a - b).map(move |c| [a, b, c, 13 - a - b - c]))
    })
}

fn shape_of(hand: Hand) -> [u8; 4] {
    SUITS.map(|suit| hand.suit(suit).len() as u8)
}

impl Default for Constraint {
    fn default() -> Self {
        let mut any = Self { points: 0..=ALL_POINTS, cards: Hand(0), diamonds: [[0; 14]; 14] };
        for [spades, hearts, diamonds, _] in partitions() {
            any.diamonds[usize::from(spades)][usize::from(hearts)] |= 1 << diamonds;
        }
        any
    }
}

impl Constraint {
    /// Narrows its high-card points.
    pub fn with_points(self, points: RangeInclusive<u8>) -> Self {
        let (low, high) = points.into_inner();
        Self { points: low.max(*self.points.start())..=high.min(*self.points.end()), ..self }
    }

    /// Narrows the length of a suit.
    pub fn with_length(self, suit: Suit, length: RangeInclusive<u8>) -> Self {
        self.with_shape(|shape| length.contains(&shape[3 - suit as usize]))
    }

    /// Narrows its shape to those that `allows` accepts. It is given the lengths from spades down.
    pub fn with_shape(mut self, allows: impl Fn([u8; 4]) -> bool) -> Self {
        for [spades, hearts, diamonds, _] in partitions().filter(|&shape| !allows(shape)) {
            self.diamonds[usize::from(spades)][usize::from(hearts)] &= !(1 << diamonds);
        }
        self
    }

    /// Adds cards that it must hold.
    pub fn with_cards(mut self, cards: Hand) -> Self {
        self.cards = self.cards | cards;
        let given = shape_of(self.cards);
        self.with_shape(|shape| (0..4).all(|suit| shape[suit] >= given[suit]))
    }

    /// The cards that it must hold.
    pub fn cards(&self) -> Hand {
        self.cards
    }

    /// Whether `hand` has thirteen cards, and fits.
    pub fn allows(&self, hand: Hand) -> bool {
        hand.len() == 13
            && self.allows_shape(shape_of(hand))
            && self.points.contains(&(hand.points() as u8))
            && (self.cards - hand).is_empty()
    }

    pub(super) fn allows_shape(&self, [spades, hearts, diamonds, _]: [u8; 4]) -> bool {
        self.diamonds_with(spades, hearts) >> diamonds & 1 != 0
    }

    /// A bit for each number of diamonds that may go with these majors.
    pub(super) fn diamonds_with(&self, spades: u8, hearts: u8) -> u16 {
        self.diamonds[usize::from(spades)][usize::from(hearts)]
    }

    pub(super) fn limits_points(&self) -> bool {
        self.points != (0..=ALL_POINTS)
    }
}

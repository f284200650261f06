//! Four hands.

use std::fmt;
use std::ops::Index;
use std::str::FromStr;

use bestreply_gametree::Rng;

use crate::{BridgeError, Card, Hand, Seat, Suit};

/// Four hands of one size, from 1 to 13 cards, with no card twice. Index it by [`Seat`].
///
/// It is written as in PBN: `N:AKQ.432.T98.7654 …`, clockwise from the seat named.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Deal, Hand, Seat, Suit};
///
/// let ending: Deal = "N:AQ.2.. 73.A.. 54.3.. K6.4..".parse()?;
/// assert_eq!(ending[Seat::West].ranks(Suit::Spades), "K6");
/// assert_eq!(Deal::random(13, &mut Rng::new(1)).cards(), Hand::DECK);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Deal(pub(crate) [Hand; 4]);

impl Deal {
    /// The deal with these hands, from North clockwise.
    ///
    /// # Errors
    /// If a card occurs twice, or the hands are empty or uneven.
    pub fn new(hands: [Hand; 4]) -> Result<Self, BridgeError> {
        check_hands(&hands.map(Some))?;
        Ok(Self(hands))
    }

    /// A random deal of `cards` a hand, which is clamped to 1 to 13.
    pub fn random(cards: usize, rng: &mut Rng) -> Self {
        let (mut deck, cards): (Vec<Card>, _) = (Hand::DECK.cards().collect(), cards.clamp(1, 13));
        rng.shuffle(&mut deck);
        Self(std::array::from_fn(|seat| deck[seat * cards..][..cards].iter().copied().collect()))
    }

    /// The cards in each hand.
    pub fn size(&self) -> usize {
        self.0[0].len()
    }

    /// All its cards.
    pub fn cards(&self) -> Hand {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }

    /// Reads a deal in which any hand may be `-`, unknown. The hands come from North clockwise.
    ///
    /// # Errors
    /// If it is malformed, a card occurs twice, or the known hands are empty or uneven.
    pub fn parse_partial(text: &str) -> Result<[Option<Hand>; 4], BridgeError> {
        let wrong =
            || BridgeError::expected("a seat, a colon and four hands, as in `N:AK.2.. …`", text);
        let (first, rest) = text.split_once(':').ok_or_else(wrong)?;
        let (first, words): (Seat, Vec<&str>) = (first.parse()?, rest.split_whitespace().collect());
        if words.len() != 4 {
            return Err(wrong());
        }
        let mut hands = [None; 4];
        for (place, word) in words.into_iter().enumerate().filter(|&(_, word)| word != "-") {
            let seat = first.after(place);
            let suits: Vec<&str> = word.split('.').collect();
            if suits.len() != 4 {
                return Err(BridgeError::expected(
                    &format!("four suits, separated by dots, for {seat:#}"),
                    word,
                ));
            }
            let mut hand = Hand::default();
            for (suit, ranks) in Suit::ALL.into_iter().rev().zip(suits) {
                hand = add_ranks(hand, seat, suit, ranks.trim_matches('-'))?;
            }
            hands[seat as usize] = Some(hand);
        }
        check_hands(&hands)?;
        Ok(hands)
    }

    /// The deal whose hands are all given, but for perhaps one of thirteen cards.
    pub(crate) fn complete(hands: [Option<Hand>; 4]) -> Result<Self, BridgeError> {
        check_hands(&hands)?;
        let rest = hands.iter().flatten().fold(Hand::DECK, |rest, &hand| rest - hand);
        match Seat::ALL.into_iter().find(|&seat| hands[seat as usize].is_none()) {
            Some(seat) if rest.len() != 13 => {
                Err(BridgeError::invalid(format!("the hand of {seat:#} is missing")))
            }
            _ => Self::new(hands.map(|hand| hand.unwrap_or(rest))),
        }
    }
}

pub(crate) fn add_ranks(
    hand: Hand,
    seat: Seat,
    suit: Suit,
    ranks: &str,
) -> Result<Hand, BridgeError> {
    ranks.replace("10", "T").chars().try_fold(hand, |hand, rank| {
        match Card::with_symbol(suit, rank) {
            Some(card) if hand.contains(card) => Err(BridgeError::Duplicate(card, seat, seat)),
            Some(card) => Ok(hand | card),
            None => Err(BridgeError::expected(
                &format!("ranks from AKQJT98765432 in the {suit:#} of {seat:#}"),
                ranks,
            )),
        }
    })
}

fn check_hands(hands: &[Option<Hand>; 4]) -> Result<(), BridgeError> {
    let known: Vec<(Seat, Hand)> = Seat::ALL
        .into_iter()
        .zip(hands)
        .filter_map(|(seat, hand)| Some((seat, (*hand)?)))
        .collect();
    let pairs = || {
        known
            .iter()
            .enumerate()
            .flat_map(|(index, a)| known[index + 1..].iter().map(move |b| (*a, *b)))
    };
    if let Some((card, a, b)) =
        pairs().find_map(|(a, b)| Some(((a.1 & b.1).cards().next()?, a.0, b.0)))
    {
        return Err(BridgeError::Duplicate(card, a, b));
    }
    if let Some((a, b)) = pairs().find(|(a, b)| a.1.len() != b.1.len()) {
        return Err(BridgeError::Uneven(a.0, a.1.len(), b.0, b.1.len()));
    }
    match known.first() {
        Some((_, hand)) if (1..=13).contains(&hand.len()) => Ok(()),
        _ => Err(BridgeError::invalid("a hand has 1 to 13 cards")),
    }
}

impl Index<Seat> for Deal {
    type Output = Hand;

    fn index(&self, seat: Seat) -> &Hand {
        &self.0[seat as usize]
    }
}

impl FromStr for Deal {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        Self::complete(Self::parse_partial(text)?)
    }
}

impl fmt::Display for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N:{} {} {} {}", self.0[0], self.0[1], self.0[2], self.0[3])
    }
}

impl fmt::Debug for Deal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

//! What can be wrong with a deal, an auction or a play.

use bestreply_gametree::ParseError;
use thiserror::Error;

use crate::{Call, Card, Seat, Suit};

/// Something that cannot happen at a bridge table, or text that says nothing.
///
/// ```
/// use bestreply_bridge_dds::{BridgeError, Deal};
///
/// let error = "N:A... A... Q... J...".parse::<Deal>().unwrap_err();
/// assert!(matches!(error, BridgeError::Duplicate(..)));
/// assert_eq!(error.to_string(), "SA is dealt twice, to North and to East");
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum BridgeError {
    /// Malformed text, or a setting out of range.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// A card is dealt to two seats, or twice to one.
    #[error("{0} is dealt twice, to {1:#} and to {2:#}")]
    Duplicate(Card, Seat, Seat),
    /// A seat has a number of cards, and another seat a different number.
    #[error("the hands are uneven: {0:#} has {1} cards and {2:#} has {3}")]
    Uneven(Seat, usize, Seat, usize),
    /// A seat plays a card that it does not hold.
    #[error("{0:#} is to play and does not hold {1}")]
    NotHeld(Seat, Card),
    /// A seat plays a card although it could follow the suit led.
    #[error("{0:#} revokes with {1}: {2:#} were led and {0:#} has one")]
    Revoke(Seat, Card, Suit),
    /// A seat makes a call that is not allowed, for the reason given.
    #[error("{0:#} cannot call {1}: {2}")]
    IllegalCall(Seat, Call, &'static str),
    /// There is no card left to play.
    #[error("every card has been played")]
    PlayIsOver,
}

impl BridgeError {
    pub(crate) fn expected(wanted: &str, found: &str) -> Self {
        ParseError::expected(wanted, found).into()
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        ParseError::new(message).into()
    }
}

//! Calls, and the rules of the auction.

use std::fmt;
use std::str::FromStr;

use crate::{Bid, BridgeError, Contract, Doubling, Seat};

/// One turn of the auction, written `Pass`, `X`, `XX` or as its bid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Call {
    Pass,
    Double,
    Redouble,
    Bid(Bid),
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pass => f.pad("Pass"),
            Self::Double => f.pad("X"),
            Self::Redouble => f.pad("XX"),
            Self::Bid(bid) => bid.fmt(f),
        }
    }
}

impl FromStr for Call {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        match text.to_ascii_uppercase().as_str() {
            "P" | "PASS" => Ok(Self::Pass),
            "X" | "D" | "DBL" => Ok(Self::Double),
            "XX" | "R" | "RDBL" => Ok(Self::Redouble),
            _ => text
                .parse()
                .map(Self::Bid)
                .map_err(|_| BridgeError::expected("a call such as 1S, 3NT, P, X or XX", text)),
        }
    }
}

/// A legal sequence of calls, finished or not.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Auction {
    dealer: Seat,
    calls: Vec<Call>,
}

impl Auction {
    /// An auction with no calls yet.
    pub fn new(dealer: Seat) -> Self {
        Self { dealer, calls: Vec::new() }
    }

    /// Reads calls that are separated by spaces, such as `1S P 4S P P P`. `AP` is all pass.
    ///
    /// # Errors
    /// At the first call that is malformed or illegal.
    pub fn parse(dealer: Seat, text: &str) -> Result<Self, BridgeError> {
        let mut auction = Self::new(dealer);
        text.split_whitespace().try_for_each(|word| auction.push_word(word))?;
        Ok(auction)
    }

    pub(crate) fn push_word(&mut self, word: &str) -> Result<(), BridgeError> {
        if !word.eq_ignore_ascii_case("AP") {
            return self.push(word.trim_end_matches(['!', '?']).parse()?);
        }
        while !self.is_over() {
            self.calls.push(Call::Pass);
        }
        Ok(())
    }

    /// The seat that called first.
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// Each call, with the seat that made it.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (Seat, Call)> + ExactSizeIterator {
        self.calls.iter().enumerate().map(|(index, &call)| (self.dealer.after(index), call))
    }

    /// Whether three passes have followed a call.
    pub fn is_over(&self) -> bool {
        self.calls.len() >= 4 && self.calls.ends_with(&[Call::Pass; 3])
    }

    /// Adds the next seat's call.
    ///
    /// # Errors
    /// If it is not legal. The auction is then unchanged.
    pub fn push(&mut self, call: Call) -> Result<(), BridgeError> {
        let seat = self.dealer.after(self.calls.len());
        let by_opponent =
            self.calls().rfind(|&(_, call)| call != Call::Pass).filter(|(by, _)| !by.is_with(seat));
        let reason = match (call, by_opponent) {
            _ if self.is_over() => "the auction is over",
            (Call::Bid(bid), _) if self.contract().is_some_and(|(last, _)| bid <= last.bid) => {
                "it is not high enough"
            }
            (Call::Pass | Call::Bid(_), _)
            | (Call::Double, Some((_, Call::Bid(_))))
            | (Call::Redouble, Some((_, Call::Double))) => {
                self.calls.push(call);
                return Ok(());
            }
            (Call::Double, _) => "there is no undoubled bid of the opponents",
            (Call::Redouble, _) => "there is no double by the opponents",
        };
        Err(BridgeError::IllegalCall(seat, call, reason))
    }

    /// The contract and its declarer, as they stand; `None` if nobody has bid.
    pub fn contract(&self) -> Option<(Contract, Seat)> {
        let bids = || {
            self.calls().filter_map(|(seat, call)| {
                if let Call::Bid(bid) = call { Some((seat, bid)) } else { None }
            })
        };
        let (bidder, bid) = bids().next_back()?;
        let (declarer, _) =
            bids().find(|(seat, named)| seat.is_with(bidder) && named.strain() == bid.strain())?;
        let doubling = match self.calls.iter().rfind(|&&call| call != Call::Pass) {
            Some(Call::Double) => Doubling::Doubled,
            Some(Call::Redouble) => Doubling::Redoubled,
            _ => Doubling::Undoubled,
        };
        Some((Contract { bid, doubling }, declarer))
    }
}

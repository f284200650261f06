//! Calls, and the rules of the auction.

use std::fmt;
use std::str::FromStr;

use crate::{Bid, BridgeError, Contract, Doubling, Seat};

/// A legal auction has at most 319 calls, but irregular ones could go on for ever.
const MAX_CALLS: usize = 1000;

/// One turn of the auction, written `Pass`, `X`, `XX` or as its bid.
///
/// ```
/// use bestreply_bridge_dds::Call;
///
/// assert_eq!("X".parse::<Call>()?, Call::Double);
/// assert_eq!("1NT".parse::<Call>()?, Call::Bid("1NT".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// One that is read from a file may hold an insufficient bid, or a call out of turn, that the
/// opponents accepted.
///
/// ```
/// use bestreply_bridge_dds::{Auction, Call, Seat};
///
/// let mut auction = Auction::parse(Seat::North, "1S P 4S P P")?;
/// assert!(auction.push("2H".parse()?).is_err()); // It is too low.
/// auction.push(Call::Pass)?;
/// assert!(auction.is_over());
/// assert_eq!(auction.contract(), Some(("4S".parse()?, Seat::North)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Auction {
    dealer: Seat,
    calls: Vec<(Seat, Call)>,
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
        while !self.is_closed() {
            self.calls.push((self.to_call(), Call::Pass));
        }
        Ok(())
    }

    /// The seat whose turn came first.
    pub fn dealer(&self) -> Seat {
        self.dealer
    }

    /// Each call, with the seat that made it.
    pub fn calls(&self) -> impl DoubleEndedIterator<Item = (Seat, Call)> + ExactSizeIterator {
        self.calls.iter().copied()
    }

    /// The seat whose turn it is.
    pub(crate) fn to_call(&self) -> Seat {
        self.calls.last().map_or(self.dealer, |(seat, _)| seat.after(1))
    }

    /// Each call, with the seats that it skipped and whether it is an insufficient bid.
    pub(crate) fn irregularities(&self) -> impl Iterator<Item = (Call, usize, bool)> {
        let (mut due, mut last_bid) = (self.dealer, None);
        self.calls().map(move |(seat, call)| {
            let skipped = seat.places_from(std::mem::replace(&mut due, seat.after(1)));
            let is_insufficient = match call {
                Call::Bid(bid) => last_bid.replace(bid) >= Some(bid),
                _ => false,
            };
            (call, skipped, is_insufficient)
        })
    }

    /// Whether every call was sufficient and in turn.
    pub(crate) fn is_regular(&self) -> bool {
        self.irregularities().all(|(_, skipped, is_insufficient)| skipped == 0 && !is_insufficient)
    }

    /// Whether the turn has gone round with nothing but passes.
    pub fn is_over(&self) -> bool {
        let last_action = self.calls.iter().rposition(|&(_, call)| call != Call::Pass);
        let since = self.calls.get(last_action.unwrap_or(0)..).unwrap_or_default();
        let turns = since.windows(2).map(|pair| 1 + pair[1].0.places_from(pair[0].0.after(1)));
        turns.sum::<usize>() >= 3
    }

    /// Whether it is over, and no seat that was skipped at the end can still claim its turn.
    fn is_closed(&self) -> bool {
        self.calls.last_chunk::<4>().is_some_and(|last| {
            (1..4).all(|place| last[place] == (last[0].0.after(place), Call::Pass))
        })
    }

    /// Adds the next seat's call.
    ///
    /// # Errors
    /// If it is not legal. The auction is then unchanged.
    pub fn push(&mut self, call: Call) -> Result<(), BridgeError> {
        self.push_by(self.to_call(), call, false)
    }

    /// Adds a call by any seat, which may be a bid that is not high enough if that `is_accepted`.
    pub(crate) fn push_by(
        &mut self,
        seat: Seat,
        call: Call,
        is_accepted: bool,
    ) -> Result<(), BridgeError> {
        let by_opponent =
            self.calls().rfind(|&(_, call)| call != Call::Pass).filter(|(by, _)| !by.is_with(seat));
        let reason = match (call, by_opponent) {
            _ if self.is_closed() => "the auction is over",
            _ if self.calls.len() >= MAX_CALLS => "the auction is over the limit of 1,000 calls",
            (Call::Bid(bid), _)
                if !is_accepted && self.contract().is_some_and(|(last, _)| bid <= last.bid) =>
            {
                "it is not high enough"
            }
            (Call::Pass | Call::Bid(_), _)
            | (Call::Double, Some((_, Call::Bid(_))))
            | (Call::Redouble, Some((_, Call::Double))) => {
                self.calls.push((seat, call));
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
        let doubling = match self.calls().map(|(_, call)| call).rfind(|&call| call != Call::Pass) {
            Some(Call::Double) => Doubling::Doubled,
            Some(Call::Redouble) => Doubling::Redoubled,
            _ => Doubling::Undoubled,
        };
        Some((Contract { bid, doubling }, declarer))
    }
}

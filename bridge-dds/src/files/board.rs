//! One record of a file.

use crate::{Auction, Contract, Deal, Play, Seat, Vulnerability};

/// A deal, with whatever the file says of how it was bid and played. Each room of a match has one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Board {
    /// Its number or name; empty if the file gives none.
    pub name: String,
    /// The line on which its record begins.
    pub line: usize,
    /// The dealer: as given, or else by the auction or the board's number, or else North.
    pub dealer: Seat,
    /// The vulnerability: as given, or else by the board's number, or else none.
    pub vulnerability: Vulnerability,
    /// The hands.
    pub deal: Deal,
    /// The calls, which may be none.
    pub auction: Auction,
    /// The contract, unless there is none or it is not given.
    pub contract: Option<Contract>,
    /// Whether all four passed.
    pub passed_out: bool,
    /// The declarer.
    pub declarer: Option<Seat>,
    /// The play, up to the first card that is missing. It is `None` without contract or declarer.
    pub play: Option<Play>,
    /// Declarer's tricks, as recorded or claimed.
    pub result: Option<u8>,
    /// Its PBN text, without any table of results; empty if it came from LIN.
    pub(super) text: String,
}

impl Board {
    /// A board with no calls or cards, whose dealer and vulnerability follow from its `name`.
    pub fn new(name: &str, deal: Deal) -> Self {
        let number = name.parse::<u32>().ok();
        let dealer = number.map_or(Seat::North, Seat::dealer_of);
        Self {
            name: name.into(),
            line: 1,
            dealer,
            vulnerability: number.map(Vulnerability::of_board).unwrap_or_default(),
            deal,
            auction: Auction::new(dealer),
            contract: None,
            passed_out: false,
            declarer: None,
            play: None,
            result: None,
            text: String::new(),
        }
    }

    /// Fills in from a finished auction what was not given, and readies the play.
    pub(super) fn settle_contract(&mut self) {
        let bid = self.auction.contract().filter(|_| self.auction.is_over() && !self.passed_out);
        self.passed_out |= self.auction.is_over() && bid.is_none() && self.contract.is_none();
        self.contract = self.contract.or(bid.map(|bid| bid.0));
        self.declarer = self.declarer.or(bid.map(|bid| bid.1)).filter(|_| !self.passed_out);
        let begin = |(contract, declarer): (Contract, Seat)| {
            Play::new(self.deal, contract.bid.strain(), declarer.after(1))
        };
        self.play = self.contract.zip(self.declarer).map(begin);
    }
}

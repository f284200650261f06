//! One record of a file.

use super::ReadError;
use super::extras::Extras;
use crate::{Auction, BridgeError, Card, Contract, Deal, Play, Seat, Strain, Vulnerability};

/// A deal, with whatever the file says of how it was bid and played. Each room of a match has one.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Board, Deal, Seat, Vulnerability};
///
/// let board = Board::new("2", Deal::random(13, &mut Rng::new(1)));
/// assert_eq!((board.dealer, board.vulnerability), (Seat::East, Vulnerability::NorthSouth));
/// assert_eq!(board.contract, None);
/// ```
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
    /// The contract's strain, or that of an ending, which need have no contract.
    pub strain: Option<Strain>,
    /// The play, up to the first card that is missing or against the rules. The opening lead may
    /// be out of turn. It is `None` unless the strain and the leader are known.
    pub play: Option<Play>,
    /// Declarer's tricks, as recorded or claimed.
    pub result: Option<u8>,
    /// The parts of its record that were left out or guessed at, each with its line.
    pub warnings: Vec<ReadError>,
    pub(super) extras: Box<Extras>,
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
            strain: None,
            warnings: Vec::new(),
            extras: Box::default(),
        }
    }

    /// Every card played, in order, with its seat. Unlike [`play`](Self::play), this goes on past
    /// a revoke or a lead out of turn that the file marks as having stood.
    pub fn cards(&self) -> impl Iterator<Item = (Seat, Card)> {
        self.play.iter().flat_map(|play| {
            let unplayed = |&(seat, card): &(Seat, Card)| play.hand(seat).contains(card);
            play.history().chain(self.extras.irregular_play.iter().copied().filter(unplayed))
        })
    }

    pub(super) fn is_ending(&self) -> bool {
        self.deal.size() < 13
    }

    pub(super) fn warn(&mut self, line: usize, cause: BridgeError) {
        self.warnings.push(ReadError::at(line, cause));
    }

    /// What `read` holds, or else a warning.
    pub(super) fn accept<T>(&mut self, line: usize, read: Result<T, BridgeError>) -> Option<T> {
        read.map_err(|cause| self.warn(line, cause)).ok()
    }

    /// The contract and declarer of the auction, if it is finished.
    pub(super) fn contract_bid(&self) -> Option<(Contract, Seat)> {
        self.auction.contract().filter(|_| self.auction.is_over())
    }

    /// Fills in from a finished auction what was not given, and readies the play.
    pub(super) fn settle_contract(&mut self) {
        let bid = self.contract_bid().filter(|_| !self.passed_out);
        self.passed_out |= self.auction.is_over() && bid.is_none() && self.contract.is_none();
        self.contract = self.contract.or(bid.map(|bid| bid.0));
        self.declarer = self.declarer.or(bid.map(|bid| bid.1)).filter(|_| !self.passed_out);
        let strain = self.contract.map(|contract| contract.bid.strain());
        self.strain = strain.or(self.strain).filter(|_| !self.passed_out);
        let begin = |(strain, declarer): (_, Seat)| Play::new(self.deal, strain, declarer.after(1));
        self.play = self.strain.zip(self.declarer).map(begin);
    }

    /// Declarer's tricks, if every card was played by the rules.
    pub(super) fn tricks_played_out(&self) -> Option<u8> {
        Some(self.play.filter(|play| play.tricks_left() == 0)?.tricks_won(self.declarer?))
    }
}

//! Par as DDS reckons it.
//!
//! [`TrickTable::par`] solves the whole auction. DDS has two quicker rules, which now and then give
//! another score and often list other contracts. A program that swaps libraries must see no change,
//! so those rules are followed here, slips included.

mod dealer;
mod formats;
mod sides;

use bestreply_bridge_dds::{Bid, Contract, Doubling, Seat, Strain, TrickTable, Vulnerability};

pub(crate) use formats::{dealer_text, lines, sides_text};

use crate::fault::{Fault, Result};
use crate::{ParResults, TableResults, encoding};

pub(crate) fn for_dealer(table: &TableResults, dealer: i32, vulnerability: i32) -> Result<Par> {
    let dealer = encoding::seat(dealer).ok_or(Fault::Unknown)?;
    Ok(dealer::par(&Board::new(table, vulnerability)?, dealer))
}

/// For North-South to open, and for East-West, each with its own side's score.
pub(crate) fn for_sides(table: &TableResults, vulnerability: i32) -> Result<[Par; 2]> {
    Ok(sides::pars(&Board::new(table, vulnerability)?))
}

pub(crate) fn for_sides_as_lines(table: &TableResults, vulnerability: i32) -> Result<ParResults> {
    for_sides(table, vulnerability).map(|pars| lines(&pars))
}

/// A score of 0 is a board passed out.
#[derive(Default)]
pub(crate) struct Par {
    score: i32,
    contracts: Vec<ParContract>,
}

#[derive(Clone, Copy)]
struct ParContract {
    bid: Bid,
    declarer: Seat,
    /// Whether declarer's partner does as well.
    either_seat: bool,
    /// Overtricks, or undertricks if negative.
    result: i32,
    /// Whether DDS shows it as doubled.
    starred: bool,
}

impl ParContract {
    /// The highest bid in its strain that makes, or else the sacrifice.
    fn highest_bid(&self) -> Bid {
        bid_for(i32::from(self.bid.tricks()) + self.result.max(0), self.bid.strain())
            .unwrap_or(self.bid)
    }
}

fn bid_for(tricks: i32, strain: Strain) -> Option<Bid> {
    Bid::new((tricks - 6).try_into().ok()?, strain)
}

/// The tricks of the lowest bid in `strain` above `bid`, which are 14 if there is none.
fn tricks_to_outbid(bid: Bid, strain: Strain) -> i32 {
    i32::from(bid.tricks()) + i32::from(strain <= bid.strain())
}

/// A side is named by North or East.
fn opponents(side: Seat) -> Seat {
    if side == Seat::North { Seat::East } else { Seat::North }
}

struct Board {
    table: TrickTable,
    vulnerability: Vulnerability,
}

impl Board {
    fn new(table: &TableResults, vulnerability: i32) -> Result<Self> {
        let entries = std::array::from_fn(|at| {
            let row = table.tricks[encoding::strain_number(Strain::ALL[at / 4])];
            row[at % 4].try_into().unwrap_or(u8::MAX)
        });
        let parts = TrickTable::new(entries).zip(encoding::vulnerability(vulnerability));
        parts.map(|(table, vulnerability)| Self { table, vulnerability }).ok_or(Fault::Unknown)
    }

    fn tricks(&self, seat: Seat, strain: Strain) -> i32 {
        self.table.tricks(strain, seat).into()
    }

    fn side_tricks(&self, side: Seat, strain: Strain) -> i32 {
        self.tricks(side, strain).max(self.tricks(side.partner(), strain))
    }

    /// The highest bid in `strain` that `side` makes.
    fn best_bid(&self, side: Seat, strain: Strain) -> Option<Bid> {
        bid_for(self.side_tricks(side, strain), strain)
    }

    /// What `side` scores for making `bid` exactly.
    fn reward(&self, side: Seat, bid: Bid) -> i32 {
        Contract::from(bid).score(bid.tricks(), self.vulnerability.covers(side))
    }

    /// What `side` pays for going so many down, doubled.
    fn penalty(&self, side: Seat, down: i32) -> i32 {
        let Some(bid) = Bid::new(7, Strain::NoTrump).filter(|_| down > 0) else { return 0 };
        let tricks = (13 - down).max(0) as u8;
        -Contract { bid, doubling: Doubling::Doubled }
            .score(tricks, self.vulnerability.covers(side))
    }

    /// `bid`, played by whichever of `side` takes more tricks.
    fn contract(&self, side: Seat, bid: Bid) -> ParContract {
        let [first, second] = [side, side.partner()].map(|seat| self.tricks(seat, bid.strain()));
        let result = first.max(second) - i32::from(bid.tricks());
        let declarer = if first >= second { side } else { side.partner() };
        ParContract { bid, declarer, either_seat: first == second, result, starred: result < 0 }
    }

    /// `bid`, lowered for as long as it scores the same and `is_safe` so many levels lower.
    fn lowered(&self, side: Seat, bid: Bid, is_safe: impl Fn(i32) -> bool) -> ParContract {
        let score = |lower: Bid| Contract::from(lower).score(bid.tricks(), false);
        let lower = (1..).map_while(|levels| {
            let lower = bid_for(i32::from(bid.tricks()) - levels, bid.strain())?;
            (score(lower) == score(bid) && is_safe(levels)).then_some(lower)
        });
        self.contract(side, lower.last().unwrap_or(bid))
    }
}

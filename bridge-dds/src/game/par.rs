//! The double-dummy table, and the par that follows from it.

use crate::{Bid, Contract, Doubling, Seat, Strain, Vulnerability};

/// The tricks that each declarer takes in each strain, with best play on all sides.
///
/// ```
/// use bestreply_bridge_dds::{Seat, Solver, Strain};
///
/// let table = Solver::new().table(&"N:AK... .AK.. 32... .32..".parse()?);
/// assert_eq!(table.tricks(Strain::Spades, Seat::North), 2);
/// assert_eq!(table.tricks(Strain::NoTrump, Seat::North), 0); // East cashes two hearts.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrickTable(pub(crate) [[u8; 4]; 5]);

/// The result of an auction in which everyone sees every card. [`TrickTable::par`] finds it.
///
/// ```
/// use bestreply_bridge_dds::{Seat, Solver, Vulnerability};
///
/// // North holds every spade, so nothing stops a grand slam.
/// let deal = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432".parse()?;
/// let par = Solver::new().table(&deal).par(Seat::North, Vulnerability::None);
/// assert_eq!(par.score_ns, 1510);
/// assert!(par.contracts.contains(&("7S".parse()?, Seat::North)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Par {
    /// The score for North and South.
    pub score_ns: i32,
    /// The contracts that reach it, each with its declarer and at the lowest level that shuts the
    /// other side out. Sacrifices are doubled. There are none if the deal is passed out.
    pub contracts: Vec<(Contract, Seat)>,
}

impl TrickTable {
    /// The table of these 20 numbers, in the order of [`entries`](Self::entries), if none is over 13.
    pub fn new(entries: [u8; 20]) -> Option<Self> {
        let table =
            std::array::from_fn(|strain| std::array::from_fn(|seat| entries[4 * strain + seat]));
        entries.iter().all(|&tricks| tricks <= 13).then_some(Self(table))
    }

    /// The tricks of one declarer.
    pub fn tricks(&self, strain: Strain, declarer: Seat) -> u8 {
        self.0[strain as usize][declarer as usize]
    }

    /// All 20: clubs up to no trump, each for North, East, South and West.
    pub fn entries(&self) -> &[u8] {
        self.0.as_flattened()
    }

    /// The par. The seats bid in turn from the dealer, and the bidder declares, so a contract that
    /// both sides can make goes to the seat that can bid it first.
    pub fn par(&self, dealer: Seat, vulnerability: Vulnerability) -> Par {
        let auction = OpenAuction::solve(self, vulnerability);
        let score_ns = auction.value(0, 0, (0..4).map(|place| dealer.after(place)));
        let mut endings = auction.endings(dealer, score_ns);
        if endings.iter().any(|ending| auction.shuts_out(ending)) {
            endings.retain(|ending| auction.shuts_out(ending));
        }
        let mut contracts: Vec<(Contract, Seat)> = Vec::new();
        for &Offer { contract, declarer, .. } in endings {
            let same_side = contracts.first().is_none_or(|first| first.1.is_with(declarer));
            let is_new = contracts.iter().all(|(other, seat)| {
                (other.bid.strain(), *seat) != (contract.bid.strain(), declarer)
            });
            if same_side && is_new {
                contracts.push((contract, declarer));
            }
        }
        Par { score_ns, contracts }
    }
}

const BIDS: usize = 35;

/// A bid by one seat. Scores here are North and South's.
struct Offer {
    /// The bid's place among all bids, from 0.
    rank: usize,
    contract: Contract,
    declarer: Seat,
    /// The score if it is left to play, doubled if it fails.
    score: i32,
    /// The score with best bidding after it.
    value: i32,
}

/// An auction with all cards in view, solved from the highest bid down.
struct OpenAuction {
    /// Highest first.
    offers: Vec<Offer>,
    /// By rank and seat: the best value that the seat gets by a bid of that rank or higher.
    best: [[Option<i32>; 4]; BIDS + 1],
}

/// Turns North and South's score into that of the side of `seat`, and back.
fn for_side(seat: Seat, score: i32) -> i32 {
    if seat.is_with(Seat::North) { score } else { -score }
}

fn better_for(seat: Seat, score: i32, other: Option<i32>) -> i32 {
    other.filter(|&other| for_side(seat, other) > for_side(seat, score)).unwrap_or(score)
}

impl OpenAuction {
    fn solve(table: &TrickTable, vulnerability: Vulnerability) -> Self {
        let mut auction = Self { offers: Vec::new(), best: [[None; 4]; BIDS + 1] };
        for (rank, bid) in (0..BIDS).rev().zip(Bid::all().rev()) {
            for declarer in Seat::ALL.into_iter().rev() {
                let tricks = table.tricks(bid.strain(), declarer);
                let doubling =
                    if tricks < bid.tricks() { Doubling::Doubled } else { Doubling::Undoubled };
                let contract = Contract { bid, doubling };
                let score =
                    for_side(declarer, contract.score(tricks, vulnerability.covers(declarer)));
                let value = auction.value(rank + 1, score, (1..4).map(|n| declarer.after(n)));
                let higher = auction.best[rank + 1][declarer as usize];
                auction.best[rank][declarer as usize] = Some(better_for(declarer, value, higher));
                auction.offers.push(Offer { rank, contract, declarer, score, value });
            }
        }
        auction
    }

    /// The result when each of `seats` in turn may bid from `rank` up, or else `if_passed` stands.
    fn value(
        &self,
        rank: usize,
        if_passed: i32,
        seats: impl DoubleEndedIterator<Item = Seat>,
    ) -> i32 {
        seats
            .rfold(if_passed, |later, seat| better_for(seat, later, self.best[rank][seat as usize]))
    }

    /// The final contracts of the auctions in which no seat gives anything away, lowest first.
    fn endings(&self, dealer: Seat, par: i32) -> Vec<&Offer> {
        // By seat: the lowest rank at which such an auction has given it a turn.
        let mut may_bid_from = [BIDS; 4];
        let pass_round = |may_bid_from: &mut [usize; 4], rank: usize, if_passed, seats: &[Seat]| {
            (0..seats.len()).all(|turn| {
                let lowest = &mut may_bid_from[seats[turn] as usize];
                *lowest = rank.min(*lowest);
                self.value(rank, if_passed, seats[turn + 1..].iter().copied()) == par
            })
        };
        pass_round(&mut may_bid_from, 0, 0, &[0, 1, 2, 3].map(|place| dealer.after(place)));
        let mut endings = Vec::new();
        for offer in self.offers.iter().rev().filter(|offer| offer.value == par) {
            let others = [1, 2, 3].map(|place| offer.declarer.after(place));
            if may_bid_from[offer.declarer as usize] <= offer.rank
                && pass_round(&mut may_bid_from, offer.rank + 1, offer.score, &others)
            {
                endings.push(offer);
            }
        }
        endings
    }

    /// Whether no higher bid would pay the other side, even if it were left to play.
    fn shuts_out(&self, ending: &Offer) -> bool {
        let higher = self.offers.iter().take_while(|offer| offer.rank > ending.rank);
        higher.filter(|offer| !offer.declarer.is_with(ending.declarer)).all(|offer| {
            better_for(offer.declarer, ending.score, Some(offer.score)) == ending.score
        })
    }
}

//! `SidesPar`'s rule: the sides take turns, and each makes the bid that would be best if it stood.

use std::cmp::Reverse;

use bestreply_bridge_dds::{Bid, Seat, Strain};

use super::{Board, Par, ParContract, bid_for, opponents, tricks_to_outbid};

const OPENERS: [Seat; 2] = [Seat::North, Seat::East];

pub(super) fn pars(board: &Board) -> [Par; 2] {
    let endings = OPENERS.map(|opener| equal_endings(board, opener));
    // For both openers, DDS prices a sacrifice for the side that pays when North-South open.
    let north_gains = endings[0].first().is_some_and(|ending| ending.score_for(Seat::North) > 0);
    let savers = if north_gains { Seat::East } else { Seat::North };
    let mut pars = [0, 1].map(|view| par(board, OPENERS[view], &endings[view], savers));

    // If each side gets the contract by opening, what the other could outbid is left out.
    let highest_own = |view: usize| {
        let own = pars[view].contracts.iter().filter(|own| own.declarer.is_with(OPENERS[view]));
        own.map(ParContract::highest_bid).max()
    };
    if let (Some(north), Some(east)) = (highest_own(0), highest_own(1)) {
        pars[0].contracts.retain(|contract| contract.highest_bid() >= east);
        pars[1].contracts.retain(|contract| contract.highest_bid() >= north);
    }
    pars
}

/// A bid, and its side's score if it stands.
#[derive(Clone, Copy)]
struct Offer {
    side: Seat,
    bid: Bid,
    score: i32,
}

impl Offer {
    fn score_for(&self, side: Seat) -> i32 {
        if side == self.side { self.score } else { -self.score }
    }
}

/// The last bid of the auction, and of each that scores the same without the strains found so far.
fn equal_endings(board: &Board, opener: Seat) -> Vec<Offer> {
    let (mut strains, mut endings) = (Strain::ALL.to_vec(), Vec::<Offer>::new());
    while let Some(ending) = auction(board, opener, &strains)
        && endings.iter().all(|first| first.score_for(opener) == ending.score_for(opener))
    {
        strains.retain(|&strain| strain != ending.bid.strain());
        endings.push(ending);
    }
    endings
}

fn auction(board: &Board, opener: Seat, strains: &[Strain]) -> Option<Offer> {
    let opening = |side| best_offer(board, side, None, strains);
    let first = opening(opener).or_else(|| opening(opponents(opener)));
    let reply = |last: &Offer| best_offer(board, opponents(last.side), Some(*last), strains);
    std::iter::successors(first, reply).last()
}

/// The best bid for `side`, if any is better than letting `last` stand.
fn best_offer(board: &Board, side: Seat, last: Option<Offer>, strains: &[Strain]) -> Option<Offer> {
    let offer = |&strain: &Strain| {
        let making = board.best_bid(side, strain).filter(|&bid| last.is_none_or(|l| bid > l.bid));
        if let Some(bid) = making {
            return Some(Offer { side, bid, score: board.reward(side, bid) });
        }
        let to_bid = tricks_to_outbid(last?.bid, strain);
        let penalty = board.penalty(side, to_bid - board.side_tricks(side, strain));
        Some(Offer { side, bid: bid_for(to_bid, strain)?, score: -penalty })
    };
    // Of equal scores, it takes the highest sacrifice, or the contract in the highest strain.
    let preference = |offer: &Offer| {
        (offer.score, (offer.score < 0).then_some(offer.bid.level()), offer.bid.strain())
    };
    let best = strains.iter().filter_map(offer).max_by_key(preference);
    best.filter(|best| best.score > last.map_or(0, |last| last.score_for(side)))
}

fn par(board: &Board, opener: Seat, endings: &[Offer], savers: Seat) -> Par {
    let Some(first) = endings.first() else { return Par::default() };
    let mut contracts = Vec::new();
    if first.score < 0 {
        contracts.extend(endings.iter().map(|save| board.contract(save.side, save.bid)));
        contracts.sort_by_key(|contract| Reverse(contract.bid.strain()));
    } else {
        contracts.extend(endings.iter().map(|making| lowest_safe(board, opener, making, savers)));
    }
    Par { score: first.score_for(opener), contracts }
}

/// The contract at the lowest level that leaves the other side no paying sacrifice.
fn lowest_safe(board: &Board, opener: Seat, making: &Offer, savers: Seat) -> ParContract {
    let Offer { side, bid, score } = *making;
    let their_tricks = |strain| board.side_tricks(opponents(side), strain);
    let by_outbidding =
        Strain::ALL.map(|strain| tricks_to_outbid(bid, strain) - their_tricks(strain));
    let by_bidding_it_first =
        (opener != side).then(|| i32::from(bid.tricks()) - their_tricks(bid.strain()));
    let down = by_outbidding.into_iter().chain(by_bidding_it_first).min().unwrap_or(0);
    board.lowered(side, bid, |levels| board.penalty(savers, down - levels) > score)
}

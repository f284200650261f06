//! `DealerPar`'s rule: the side with the highest contract chooses what to bid, and the other side
//! then passes or sacrifices.

use std::cmp::Reverse;

use bestreply_bridge_dds::{Bid, Seat, Strain};

use super::{Board, Par, ParContract, bid_for, opponents, tricks_to_outbid};

/// The score is North and South's.
pub(super) fn par(board: &Board, dealer: Seat) -> Par {
    let turns = [0, 1, 2, 3].map(|place| dealer.after(place));
    let bids = turns.iter().flat_map(|&seat| {
        Strain::ALL.map(|strain| Some((bid_for(board.tricks(seat, strain), strain)?, seat)))
    });
    let Some((_, highest_bidder)) = bids.flatten().min_by_key(|&(bid, _)| Reverse(bid)) else {
        return Par::default();
    };
    let owner = Seat::ALL[highest_bidder as usize % 2];
    let mut par = Contest { board, turns, owner, savers: opponents(owner) }.par();
    par.score *= if owner == Seat::North { 1 } else { -1 };
    par
}

struct Contest<'a> {
    board: &'a Board,
    turns: [Seat; 4],
    /// The side that can bid the highest contract that makes, or can bid it first.
    owner: Seat,
    savers: Seat,
}

impl Contest<'_> {
    /// The score is the owner's.
    fn par(&self) -> Par {
        let reward = |bid: Bid| self.board.reward(self.owner, bid);
        let penalty = |down: i32| self.board.penalty(self.savers, down);
        let (contested, safe): (Vec<_>, Vec<_>) = (self.candidates().into_iter())
            .map(|bid| (bid, self.fewest_down(bid)))
            .partition(|&(bid, down)| down.is_some_and(|down| penalty(down) < reward(bid)));
        let best_safe = safe.iter().map(|&(bid, _)| reward(bid)).max().unwrap_or(0);
        if let Some(&(bid, Some(down))) = contested.first()
            && penalty(down) >= best_safe
        {
            let saves = Strain::ALL.into_iter().filter(|&s| self.down(bid, s) == Some(down));
            let contracts = saves.filter_map(|strain| self.save(bid, strain, down)).collect();
            return Par { score: penalty(down), contracts };
        }
        let best = safe.into_iter().filter(|&(bid, _)| reward(bid) == best_safe);
        let contracts = best.map(|(bid, down)| {
            let is_safe = |levels| down.is_none_or(|down| penalty(down - levels) > best_safe);
            self.board.lowered(self.owner, bid, is_safe)
        });
        Par { score: best_safe, contracts: contracts.collect() }
    }

    /// The owner's best bid in each strain, from the highest down to the last that scores most.
    fn candidates(&self) -> Vec<Bid> {
        let best_bid = |strain| self.board.best_bid(self.owner, strain);
        let mut bids: Vec<_> = Strain::ALL.into_iter().filter_map(best_bid).collect();
        bids.sort_by_key(|&bid| Reverse(bid));
        let dearest = bids.iter().copied().max_by_key(|&bid| self.board.reward(self.owner, bid));
        bids.retain(|&bid| Some(bid) >= dearest);
        bids
    }

    fn fewest_down(&self, bid: Bid) -> Option<i32> {
        Strain::ALL.into_iter().filter_map(|strain| self.down(bid, strain)).min()
    }

    /// The undertricks of the cheapest sacrifice in `strain` against `bid`.
    fn down(&self, bid: Bid, strain: Strain) -> Option<i32> {
        let tricks = self.board.side_tricks(self.savers, strain);
        let down = match strain == bid.strain() {
            true => self.saves_in_own_strain(bid).iter().map(|save| save.down).min()?,
            false => tricks_to_outbid(bid, strain) - tricks,
        };
        // Counting from the better seat's tricks, DDS misses a grand slam bid first by the worse.
        (tricks + down <= 13).then_some(down)
    }

    /// A saver who speaks before any seat that makes `bid` can bid it. A later one must go higher.
    fn saves_in_own_strain(&self, bid: Bid) -> Vec<Save> {
        let (tricks, mut to_bid) =
            (|seat| self.board.tricks(seat, bid.strain()), bid.tricks().into());
        let mut saves = Vec::new();
        for seat in self.turns {
            if seat.is_with(self.savers) {
                saves.push(Save { seat, to_bid, down: to_bid - tricks(seat) });
            } else if tricks(seat) == bid.tricks().into() {
                to_bid = tricks_to_outbid(bid, bid.strain());
            }
        }
        saves
    }

    fn save(&self, bid: Bid, strain: Strain, down: i32) -> Option<ParContract> {
        let by_side = |tricks| Some(self.board.contract(self.savers, bid_for(tricks, strain)?));
        if strain != bid.strain() {
            return by_side(tricks_to_outbid(bid, strain));
        }
        let mut saves = self.saves_in_own_strain(bid).into_iter().filter(|save| save.down == down);
        let first = saves.next()?;
        if saves.any(|second| second.to_bid == first.to_bid) {
            return by_side(first.to_bid);
        }
        let (bid, declarer) = (bid_for(first.to_bid, strain)?, first.seat);
        Some(ParContract { bid, declarer, either_seat: false, result: -down, starred: false })
    }
}

struct Save {
    seat: Seat,
    /// The tricks that it must bid for.
    to_bid: i32,
    down: i32,
}

//! The double-dummy table, and the par that follows from it.

use crate::{Bid, Contract, Doubling, Seat, Strain, Vulnerability};

/// The tricks that each declarer takes in each strain, with best play on all sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TrickTable(pub(crate) [[u8; 4]; 5]);

/// The result of an auction in which everyone sees every card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

    /// The par. The dealer matters when both sides can make the same contract.
    pub fn par(&self, dealer: Seat, vulnerability: Vulnerability) -> Par {
        let played = |bid: Bid, declarer: Seat| {
            let tricks = self.tricks(bid.strain(), declarer);
            let doubling =
                if tricks < bid.tricks() { Doubling::Doubled } else { Doubling::Undoubled };
            let contract = Contract { bid, doubling };
            (contract, contract.score(tricks, vulnerability.covers(declarer)))
        };
        // By side: the most that it can get by a bid above the one in hand.
        let mut by_outbidding = [None::<i32>; 2];
        // By side: the most that such a bid would score if it were left to play.
        let mut by_playing = [i32::MIN; 2];
        let mut standing = Vec::new();
        for bid in Bid::all().rev() {
            let (above, played_above) = (by_outbidding, by_playing);
            for declarer in Seat::ALL.into_iter().rev() {
                let ((contract, score), side) = (played(bid, declarer), declarer as usize % 2);
                let secured = above[1 - side].map_or(score, |theirs| score.min(-theirs));
                by_outbidding[side] = by_outbidding[side].max(Some(secured));
                by_playing[side] = by_playing[side].max(score);
                if secured == score && played_above[1 - side] <= -score {
                    standing.push((contract, declarer, if side == 0 { score } else { -score }));
                }
            }
        }
        // Each seat in turn opens, or passes and lets the next decide.
        let score_ns = (0..4).rev().map(|place| dealer.after(place) as usize % 2).fold(
            0,
            |if_passed, side| {
                let if_opened = by_outbidding[side].unwrap_or(0);
                if side == 0 { if_passed.max(if_opened) } else { if_passed.min(-if_opened) }
            },
        );
        let mut contracts: Vec<(Contract, Seat)> = Vec::new();
        for &(contract, declarer, _) in standing.iter().rev().filter(|entry| entry.2 == score_ns) {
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

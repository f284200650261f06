//! What an auction suggests beyond its ranges: the contract reached, silence, and suit quality.
//!
//! A network fitted to tournament records gives, for each seat, a factor for every value of its
//! points and lengths and of its side's.

use std::ops::Range;
use std::sync::LazyLock;

use super::network::{Inputs, Network, Row};
use crate::{Auction, Bid, Call, Contract, Seat, Shown, Strain, Suit, System};

/// Each point, or card, outside the range shown multiplies the likelihood by this, down to a floor.
const PER_POINT: f64 = 0.3;
const PER_CARD: f64 = 0.06;
const FLOOR: f64 = 1e-4;
/// The records mix many systems, and the caller has named one, so its ranges count again: by the
/// square root of their factor, down to this.
const SYSTEM_FLOOR: f64 = 0.1;
/// The records are of experts, who enter an auction on less than most players do. So the log-odds
/// of a side that only passed count for this much.
const SILENCE: f32 = 0.6;

/// Outputs are the steps in log-odds from one value to the next.
pub(super) const POINTS: Range<usize> = 0..24;
pub(super) const SIDE_POINTS: Range<usize> = 24..58;
pub(super) const LENGTH: Range<usize> = 58..66;
pub(super) const SUIT_POINTS: Range<usize> = 66..76;
pub(super) const FIT: Range<usize> = 76..87;
pub(super) const OUTPUTS: usize = FIT.end;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("calls.bin")));

/// Factors of likelihood, by the values in one seat's original hand and in its side's two.
#[derive(Clone, Debug)]
pub(in crate::player) struct Odds {
    pub(super) points: [f64; 41],
    pub(super) lengths: [[f64; 14]; 4],
    pub(super) suit_points: [[f64; 11]; 4],
    pub(super) side_points: [f64; 41],
    pub(super) fits: [[f64; 14]; 4],
}

fn taper<const N: usize>([low, high]: [u8; 2], factor: f64) -> [f64; N] {
    let misses = |value: usize| {
        usize::from(low).saturating_sub(value).max(value.saturating_sub(high.into()))
    };
    std::array::from_fn(|value| {
        (0..misses(value)).fold(1.0, |chance, _| chance * factor).max(FLOOR)
    })
}

impl Odds {
    /// From the ranges alone.
    pub(in crate::player) fn of_ranges(shown: Shown) -> Self {
        Self {
            points: taper(shown.points, PER_POINT),
            lengths: shown.lengths.map(|range| taper(range, PER_CARD)),
            suit_points: [[1.0; 11]; 4],
            side_points: [1.0; 41],
            fits: [[1.0; 14]; 4],
        }
    }

    pub(in crate::player) fn of_auction(bidding: &Bidding, seat: Seat) -> Self {
        let mut odds = Self::of_ranges(bidding.shown[seat as usize]);
        for factor in odds.points.iter_mut().chain(odds.lengths.as_flattened_mut()) {
            *factor *= factor.sqrt().max(SYSTEM_FLOOR);
        }
        let units = |suit: Option<Suit>| NETWORK.units(&bidding.inputs(seat, suit));
        let is_silent =
            bidding.calls.iter().all(|call| !call.0.is_with(seat) || call.1 == Call::Pass);
        let credence = if is_silent { SILENCE } else { 1.0 };
        let weigh = |factors: &mut [f64], units: &Row, steps: Range<usize>| {
            let mut log_odds = 0.0;
            for (factor, step) in factors[1..].iter_mut().zip(steps.start..) {
                log_odds += if step < steps.end { NETWORK.output(units, step) } else { 0.0 };
                *factor *= f64::from(credence * log_odds).exp();
            }
        };
        let of_points = units(None);
        weigh(&mut odds.points, &of_points, POINTS);
        weigh(&mut odds.side_points, &of_points, SIDE_POINTS);
        for suit in Suit::ALL {
            let of_suit = units(Some(suit));
            weigh(&mut odds.lengths[suit as usize], &of_suit, LENGTH);
            weigh(&mut odds.suit_points[suit as usize], &of_suit, SUIT_POINTS);
            weigh(&mut odds.fits[suit as usize], &of_suit, FIT);
        }
        odds
    }
}

/// A finished auction, and the ranges read from it.
pub(in crate::player) struct Bidding {
    calls: Vec<(Seat, Call)>,
    pub(in crate::player) shown: [Shown; 4],
    pub(in crate::player) contract: Contract,
    pub(in crate::player) declarer: Seat,
}

/// A call other than a pass.
#[derive(Clone, Copy)]
struct Action {
    /// Places to the left of the seat in question.
    place: usize,
    /// The bid made, or doubled.
    bid: Bid,
    doubles: bool,
    jump: u8,
}

fn rank_of(bid: Bid) -> usize {
    usize::from(bid.level() - 1) * 5 + bid.strain() as usize
}

impl Bidding {
    /// It is `None` unless the auction has reached a contract, with no irregular call.
    pub(in crate::player) fn read(auction: &Auction, system: System) -> Option<Self> {
        if !auction.is_regular() {
            return None;
        }
        let ((contract, declarer), shown) =
            (auction.contract()?, super::bidding::read(auction, system));
        Some(Self { calls: auction.calls().collect(), shown, contract, declarer })
    }

    fn actions(&self, seat: Seat) -> Vec<Action> {
        let mut last: Option<Bid> = None;
        let action = |&(by, call): &(Seat, Call)| {
            let place = by.places_from(seat);
            match call {
                Call::Pass => None,
                Call::Bid(bid) => {
                    let below = last.replace(bid).map_or(0, |last| rank_of(last) + 1);
                    let jump = ((rank_of(bid) - below) / 5) as u8;
                    Some(Action { place, bid, doubles: false, jump })
                }
                _ => last.map(|bid| Action { place, bid, doubles: true, jump: 0 }),
            }
        };
        self.calls.iter().filter_map(action).collect()
    }

    /// Describes the auction for a question about one suit of `seat`, or else about its points.
    pub(super) fn inputs(&self, seat: Seat, suit: Option<Suit>) -> Inputs {
        let (mut inputs, actions) = (Inputs::after(OUTPUTS), self.actions(seat));
        let shown = |place: usize| self.shown[seat.after(place) as usize];
        let by = |place: usize| actions.iter().filter(move |action| action.place == place);
        let role = seat.places_from(self.declarer);
        let topic = suit.map_or(4, |suit| suit as usize);
        let name = |action: Option<&Action>| match action {
            None => 0,
            Some(action) if action.doubles => 1,
            Some(action) => (2 + rank_of(action.bid)).min(21),
        };

        inputs.push(topic * 4 + role, 19);
        inputs.push(role % 2 * 35 + rank_of(self.contract.bid), 69);
        inputs.push(role % 2 * 3 + self.contract.doubling as usize, 5);
        inputs.push(actions.first().map_or(0, |opening| opening.place), 3);
        let calls = self.calls.iter().filter(|call| call.0 == seat);
        inputs.push(calls.take_while(|call| call.1 == Call::Pass).count(), 2);
        for place in [0, 2] {
            inputs.push(shown(place).points[0], 20);
            inputs.push(shown(place).points[1], 22);
            inputs.push(by(place).count(), 5);
            inputs.push(by(place).filter(|action| action.doubles).count(), 2);
            inputs.push(by(place).filter(|action| action.jump > 0).count(), 2);
            inputs.push(topic * 22 + name(by(place).next()), 109);
            inputs.push(topic * 22 + name(by(place).nth(1)), 109);
            inputs.push(name(by(place).next_back()), 21);
        }
        inputs.push(by(1).count() + by(3).count(), 5);

        let strain = suit.map_or(Strain::NoTrump, Strain::from);
        let names_it = |action: &&Action| !action.doubles && action.bid.strain() == strain;
        let is_contract = usize::from(self.contract.bid.strain() == strain);
        let in_no_trump = usize::from(self.contract.bid.strain() == Strain::NoTrump);
        inputs.push((in_no_trump * 2 + is_contract) * 4 + role, 15);
        inputs.push(actions.iter().find(names_it).map_or(4, |action| action.place), 4);
        for place in [0, 2] {
            let range = suit.map_or([0, 13], |suit| shown(place).lengths[suit as usize]);
            inputs.push(range[0], 7);
            inputs.push(range[1], 6);
            inputs.push(by(place).filter(names_it).count(), 3);
            inputs.push(by(place).position(|action| names_it(&action)).map_or(0, |nth| nth + 1), 4);
            let first = by(place).find(names_it);
            inputs.push(first.map_or(0, |first| first.bid.level() * 3 + first.jump.min(2)), 17);
            inputs.push(by(place).rfind(names_it).map_or(0, |last| last.bid.level()), 6);
            let doubled = by(place).find(|action| action.doubles && action.bid.strain() == strain);
            inputs.push(doubled.map_or(0, |action| action.bid.level()), 4);
            inputs.push(by(place).any(|action| action.bid.strain() == Strain::NoTrump), 1);
        }
        for place in [1, 3] {
            inputs.push(by(place).rfind(names_it).map_or(0, |last| last.bid.level()), 4);
        }
        inputs
    }
}

//! A plain Standard American auction for a random deal.
//!
//! This is no bidder. It sees both hands, names their contract by points and fit, and leads up to
//! it with the usual first calls. It gives up on any deal that would need more.

use std::cmp::Reverse;

use bestreply_bridge_dds::Strain::NoTrump;
use bestreply_bridge_dds::Suit::{Clubs, Diamonds, Hearts, Spades};
use bestreply_bridge_dds::{Auction, Bid, Call, Deal, Hand, Seat, Strain, Suit};

const MAJORS: [Suit; 2] = [Hearts, Spades];
const FIT: usize = 8;

/// The points for one hand to open or respond, and for two to invite or bid each contract.
const OPENING: u32 = 12;
const RESPONSE: u32 = 6;
const INVITATION: u32 = 23;
const GAME: u32 = 25;
const MINOR_GAME: u32 = 29;
const SLAM: u32 = 33;
const GRAND_SLAM: u32 = 37;

/// The auction, if one side would bid the deal simply and the other would keep quiet.
pub(crate) fn natural_auction(deal: &Deal, dealer: Seat) -> Option<Auction> {
    let passes = (0..4).find(|&place| deal[dealer.after(place)].points() >= OPENING)?;
    let opener = dealer.after(passes);
    if [1, 3].into_iter().any(|place| would_compete(deal[opener.after(place)])) {
        return None;
    }
    let bids = Pair { opener: deal[opener], responder: deal[opener.partner()] }.bids()?;
    let rounds = bids.into_iter().flat_map(|bid| [Call::Bid(bid), Call::Pass]);
    let mut auction = Auction::new(dealer);
    for call in std::iter::repeat_n(Call::Pass, passes).chain(rounds).chain([Call::Pass; 2]) {
        auction.push(call).ok()?;
    }
    Some(auction)
}

fn length(hand: Hand, suit: Suit) -> usize {
    hand.suit(suit).len()
}

/// Of two long suits the higher is bid first, and of two four-card suits the lower.
fn longest(hand: Hand, suits: impl IntoIterator<Item = Suit>) -> Option<Suit> {
    let order = |&suit: &Suit| {
        let cards = length(hand, suit);
        (cards, (cards > 4).then_some(suit), Reverse(suit))
    };
    suits.into_iter().filter(|&suit| length(hand, suit) >= 4).max_by_key(order)
}

fn is_balanced(hand: Hand) -> bool {
    let lengths = Suit::ALL.map(|suit| length(hand, suit));
    lengths.iter().map(|&cards| 3usize.saturating_sub(cards)).sum::<usize>() <= 1
}

fn would_compete(hand: Hand) -> bool {
    match Suit::ALL.map(|suit| length(hand, suit)).into_iter().max() {
        Some(7..) => true,
        Some(6) => hand.points() >= 7,
        Some(5) => hand.points() >= 10,
        _ => hand.points() >= 13,
    }
}

/// The cheapest bid in `strain` over `last`, raised by `jump` levels.
fn over(last: Bid, strain: impl Into<Strain>, jump: u8) -> Option<Bid> {
    let strain = strain.into();
    Bid::new(last.level() + u8::from(strain <= last.strain()) + jump, strain)
}

struct Pair {
    opener: Hand,
    responder: Hand,
}

impl Pair {
    /// The bids of opener and responder in turn. The last is the contract.
    fn bids(&self) -> Option<Vec<Bid>> {
        let (opening, contract) = (self.opening()?, self.contract()?);
        let mut bids = match opening.strain().trumps() {
            None => self.after_no_trump(opening)?,
            Some(suit) => self.after_suit(opening, suit)?,
        };
        let is_named = bids.iter().any(|bid| bid.strain() == contract.strain());
        if bids.last() != Some(&contract) {
            bids.push(contract);
        }
        (is_named || contract.strain() == NoTrump).then_some(bids)
    }

    fn points(&self) -> u32 {
        self.opener.points() + self.responder.points()
    }

    fn fit(&self, suits: [Suit; 2]) -> Option<Suit> {
        let cards = |&suit: &Suit| length(self.opener | self.responder, suit);
        suits.into_iter().max_by_key(cards).filter(|suit| cards(suit) >= FIT)
    }

    fn contract(&self) -> Option<Bid> {
        let is_flat = is_balanced(self.opener) && is_balanced(self.responder);
        let prefers_no_trump = is_flat || (INVITATION..MINOR_GAME).contains(&self.points());
        let minor = self.fit([Clubs, Diamonds]).filter(|_| !prefers_no_trump);
        let trumps = self.fit(MAJORS).or(minor);
        // Each trump past the eighth is worth a point.
        let extra = trumps.map_or(0, |suit| length(self.opener | self.responder, suit) - FIT);
        let level = match (self.points() + extra as u32, trumps) {
            (GRAND_SLAM.., _) => 7,
            (SLAM.., _) => 6,
            (MINOR_GAME.., Some(Clubs | Diamonds)) => 5,
            (GAME.., Some(Hearts | Spades)) => 4,
            (GAME.., None) | (INVITATION.., Some(_)) => 3,
            (INVITATION.., None) | (_, Some(_)) => 2,
            (_, None) => 1,
        };
        Bid::new(level, trumps.map_or(NoTrump, Strain::from))
    }

    fn opening(&self) -> Option<Bid> {
        let hand = self.opener;
        match (hand.points(), is_balanced(hand)) {
            (15..=17, true) => Bid::new(1, NoTrump),
            (20..=21, true) => Bid::new(2, NoTrump),
            (22.., _) => None,
            _ => {
                let long = longest(hand, Suit::ALL).filter(|&suit| length(hand, suit) >= 5);
                let has_diamonds = length(hand, Diamonds) >= 4 || length(hand, Clubs) < 3;
                Bid::new(1, long.unwrap_or(if has_diamonds { Diamonds } else { Clubs }).into())
            }
        }
    }

    /// A transfer, Stayman, or neither.
    fn after_no_trump(&self, opening: Bid) -> Option<Vec<Bid>> {
        let next = |suit: Suit| over(opening, suit, 0);
        match longest(self.responder, MAJORS) {
            Some(major) if length(self.responder, major) >= 5 => {
                let transfer = if major == Hearts { Diamonds } else { Hearts };
                let mut bids = vec![opening, next(transfer)?, next(major)?];
                if length(self.responder, major) == 5 && (GAME..SLAM).contains(&self.points()) {
                    bids.push(Bid::new(3, NoTrump)?);
                }
                Some(bids)
            }
            Some(_) if self.points() >= INVITATION => {
                let answer = longest(self.opener, MAJORS).unwrap_or(Diamonds);
                Some(vec![opening, next(Clubs)?, next(answer)?])
            }
            _ => Some(vec![opening]),
        }
    }

    fn after_suit(&self, opening: Bid, opened: Suit) -> Option<Vec<Bid>> {
        let response = self.response(opening, opened)?;
        let rebid = self.rebid(opened, response);
        // A new suit is forcing, so the auction cannot do without a rebid.
        let is_forcing = ![opening.strain(), NoTrump].contains(&response.strain());
        (rebid.is_some() || !is_forcing)
            .then(|| [opening, response].into_iter().chain(rebid).collect())
    }

    fn response(&self, opening: Bid, opened: Suit) -> Option<Bid> {
        let (hand, support) = (self.responder, length(self.responder, opened));
        let is_raise = MAJORS.contains(&opened) && support >= 3;
        let others = Suit::ALL.into_iter().filter(|&suit| suit != opened);
        let at_one_level = longest(hand, others.clone().filter(|&suit| suit > opened));
        match hand.points() {
            points if points < RESPONSE => None,
            ..=9 if is_raise => over(opening, opened, 0),
            ..=11 if is_raise => over(opening, opened, 1),
            ..=10 => over(opening, at_one_level.map_or(NoTrump, Strain::from), 0),
            _ => over(opening, longest(hand, others)?, 0),
        }
    }

    /// Opener's second bid, unless the response leaves nothing to describe.
    fn rebid(&self, opened: Suit, response: Bid) -> Option<Bid> {
        let (hand, answered) = (self.opener, response.strain().trumps());
        let jump_with = |points| u8::from(hand.points() >= points);
        let is_biddable = |&suit: &Suit| {
            let is_reverse =
                suit > opened && (response.level() > 1 || response.strain() > suit.into());
            suit != opened && (!is_reverse || hand.points() >= 16)
        };
        let second = longest(hand, Suit::ALL.into_iter().filter(is_biddable));
        let new_suit = second.and_then(|suit| over(response, suit, 0));
        match answered {
            Some(suit) if suit == opened => None,
            Some(suit) if length(hand, suit) >= 4 => over(response, suit, jump_with(16)),
            _ if length(hand, opened) >= 6 => over(response, opened, jump_with(16)),
            _ if new_suit.is_some_and(|bid| bid.level() == 1) => new_suit,
            None if is_balanced(hand) => None,
            Some(_) if is_balanced(hand) => over(response, NoTrump, jump_with(18)),
            _ => over(response, second.unwrap_or(opened), 0),
        }
    }
}

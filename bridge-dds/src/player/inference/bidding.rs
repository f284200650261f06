//! What the calls of a natural auction show.
//!
//! A call that fits no rule here shows nothing, and the sampler treats all of it as evidence only.

use std::ops::RangeInclusive;

use crate::Strain::{Clubs, Diamonds, Hearts, NoTrump, Spades};
use crate::{Auction, Bid, Call, Seat, Shown, Strain, Suit, System};

const MOST: u8 = 37;
const MAJORS: [Suit; 2] = [Suit::Hearts, Suit::Spades];

pub(super) fn read(auction: &Auction, system: System) -> [Shown; 4] {
    let (calls, mut shown) = (auction.calls().collect::<Vec<_>>(), [Shown::default(); 4]);
    for (index, &(seat, call)) in calls.iter().enumerate() {
        let turn = Turn {
            before: &calls[..index],
            seat,
            system,
            own: shown[seat as usize],
            partners: shown[seat.partner() as usize],
        };
        shown[seat as usize] = match call {
            Call::Pass => turn.pass(),
            Call::Double => turn.double(),
            Call::Redouble if turn.bids(seat).next().is_none() && turn.opened(seat.partner()) => {
                turn.own.with_points(10..=MOST)
            }
            Call::Redouble => turn.own,
            Call::Bid(bid) => turn.bid(bid),
        };
    }
    shown
}

struct Turn<'a> {
    before: &'a [(Seat, Call)],
    seat: Seat,
    system: System,
    own: Shown,
    partners: Shown,
}

impl Shown {
    fn balanced(self, points: RangeInclusive<u8>) -> Self {
        Suit::ALL
            .into_iter()
            .fold(self.with_points(points), |shown, suit| shown.with_length(suit, 2..=5))
    }

    fn holding(self, strain: Strain, cards: u8) -> Self {
        strain.trumps().map_or(self, |suit| self.with_length(suit, cards..=13))
    }

    fn majors_at_most(self, cards: u8) -> Self {
        MAJORS.into_iter().fold(self, |shown, suit| shown.with_length(suit, 0..=cards))
    }

    fn promised(&self, strain: Strain) -> u8 {
        strain.trumps().map_or(0, |suit| *self.length(suit).start())
    }
}

fn parts(bid: Bid) -> (u8, Strain) {
    (bid.level(), bid.strain())
}

impl Turn<'_> {
    fn all_bids(&self) -> impl DoubleEndedIterator<Item = (Seat, Bid)> {
        self.before.iter().filter_map(|&(seat, call)| {
            if let Call::Bid(bid) = call { Some((seat, bid)) } else { None }
        })
    }

    fn bids(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Bid> {
        self.all_bids().filter(move |bid| bid.0 == seat).map(|bid| bid.1)
    }

    fn opened(&self, seat: Seat) -> bool {
        self.all_bids().next().is_some_and(|bid| bid.0 == seat)
    }

    fn has_acted(&self, seat: Seat) -> bool {
        self.before.iter().any(|&(by, call)| by == seat && call != Call::Pass)
    }

    /// The bid made so many turns ago, if that call was one.
    fn ago(&self, turns: usize) -> Option<(u8, Strain)> {
        match self.before.iter().nth_back(turns - 1) {
            Some(&(_, Call::Bid(bid))) => Some(parts(bid)),
            _ => None,
        }
    }

    /// The level of a natural no-trump opening or overcall made so many turns ago.
    fn no_trump_ago(&self, turns: usize) -> Option<u8> {
        let (level, strain) = self.ago(turns)?;
        let bidder = self.seat.after(4 - turns % 4);
        let mut side = self.all_bids().filter(|bid| bid.0.is_with(bidder));
        let is_first = side.next().is_some_and(|(_, first)| parts(first) == (level, strain));
        (strain == NoTrump && is_first && (level == 1 || (level == 2 && self.opened(bidder))))
            .then_some(level)
    }

    fn is_strong_opening(&self, bid: (u8, Strain)) -> bool {
        bid == (2, Clubs) || (bid == (2, Diamonds) && self.system == System::French)
    }

    fn pass(&self) -> Shown {
        match self.ago(2) {
            _ if self.all_bids().next().is_none() => self.own.with_points(0..=11),
            _ if self.has_acted(self.seat) => self.own,
            Some((1, strain))
                if self.opened(self.seat.partner()) && self.all_bids().count() == 1 =>
            {
                self.own.with_points(0..=if strain == NoTrump { 8 } else { 5 })
            }
            _ => self.own.with_points(0..=16),
        }
    }

    fn double(&self) -> Shown {
        let Some((_, doubled)) = self.all_bids().next_back().filter(|_| !self.has_acted(self.seat))
        else {
            return self.own;
        };
        let theirs = |suit: Suit| self.all_bids().any(|(_, bid)| bid.strain() == suit.into());
        match (doubled.strain().trumps(), self.has_acted(self.seat.partner())) {
            _ if doubled.level() > 3 => self.own,
            (None, false) => self.own.with_points(14..=MOST),
            (Some(suit), false) => {
                let others = Suit::ALL.into_iter().filter(|&other| !theirs(other));
                others.fold(
                    self.own.with_points(10..=MOST).with_length(suit, 0..=3),
                    |shown, other| shown.holding(other.into(), 3),
                )
            }
            // A negative double, which promises the major if only one is unbid.
            (Some(_), true) if self.opened(self.seat.partner()) => match MAJORS.map(theirs) {
                [true, false] => self.own.holding(Spades, 4),
                [false, true] => self.own.holding(Hearts, 4),
                _ => self.own,
            }
            .with_points(6..=MOST),
            _ => self.own,
        }
    }

    fn bid(&self, bid: Bid) -> Shown {
        let Some((_, last)) = self.all_bids().next_back() else { return self.opening(bid) };
        let jump = bid.level() - last.level() - u8::from(bid.strain() <= last.strain());
        let by_side = |ours: bool| {
            self.all_bids().any(|(seat, other)| {
                seat.is_with(self.seat) == ours && other.strain() == bid.strain()
            })
        };
        if let Some(shown) = self.convention(bid) {
            shown
        } else if bid.strain() != NoTrump && by_side(false) && !by_side(true) {
            // A cue bid of the opponents' suit.
            self.own.with_points(9..=MOST)
        } else if self.has_acted(self.seat) {
            self.rebid(bid, jump)
        } else if self.has_acted(self.seat.partner()) {
            self.response(bid, jump)
        } else {
            self.overcall(bid, jump)
        }
    }

    fn opening(&self, bid: Bid) -> Shown {
        let own = self.own;
        match parts(bid) {
            (1, NoTrump) => own.balanced(15..=17),
            (2, NoTrump) => own.balanced(20..=21),
            (_, NoTrump) => own,
            (1, Clubs | Diamonds) => {
                own.with_points(11..=21).holding(bid.strain(), 3).majors_at_most(4)
            }
            (1, major) => own.with_points(11..=21).holding(major, 5),
            (2, Clubs) if self.system == System::French => own.with_points(18..=23),
            strong if self.is_strong_opening(strong) => own.with_points(20..=MOST),
            (2, suit) => own.with_points(5..=10).holding(suit, 6),
            (level, suit) => own.with_points(4..=7 + level).holding(suit, 7),
        }
    }

    /// Stayman, transfers, Blackwood, the relay to a strong opening, and the replies to them.
    fn convention(&self, bid: Bid) -> Option<Shown> {
        let (own, (level, strain)) = (self.own, parts(bid));
        let uncontested = self.ago(1).is_none();
        if self.no_trump_ago(2) == Some(level - 1) && uncontested {
            match strain {
                Clubs => return Some(own.with_points(if level == 2 { 7 } else { 3 }..=MOST)),
                Diamonds => return Some(own.holding(Hearts, 5)),
                Hearts => return Some(own.holding(Spades, 5)),
                Spades => return Some(own),
                NoTrump => {}
            }
        }
        if self.no_trump_ago(4) == Some(level - 1) && self.ago(3).is_none() {
            return match (self.ago(2)?.1, strain) {
                (Clubs, Diamonds) => Some(own.majors_at_most(3)),
                (Clubs, major @ (Hearts | Spades)) => Some(own.holding(major, 4)),
                _ => Some(own),
            };
        }
        let answers_strong = self.all_bids().count() == 1
            && self.ago(2).is_some_and(|opening| self.is_strong_opening(opening));
        let ace_asking = (level, strain) == (4, NoTrump)
            || self.ago(2).is_some_and(|asked| asked.0 >= 4 && asked.1 == NoTrump);
        if (level, strain) == (4, NoTrump) && self.has_acted(self.seat.partner()) {
            return Some(
                own.with_points(28u8.saturating_sub(self.partners.points[0] + 3).min(15)..=MOST),
            );
        }
        // Any ace, king or key card that a reply shows is worth about four points.
        let aces =
            if self.ago(2) == Some((4, NoTrump)) && level == 5 && strain >= Hearts { 7 } else { 0 };
        (answers_strong || ace_asking).then(|| own.with_points(aces..=MOST))
    }

    fn overcall(&self, bid: Bid, jump: u8) -> Shown {
        let own = self.own;
        match (parts(bid), jump) {
            ((_, NoTrump), 0) if *own.points().end() > 11 => own.balanced(14..=19),
            ((_, NoTrump), _) => own,
            // A bid over 1NT is too often artificial to name a suit.
            ((2, Clubs | Diamonds), _)
                if self.all_bids().any(|(_, other)| parts(other) == (1, NoTrump)) =>
            {
                own.with_points(8..=17)
            }
            ((level, suit), 0) => own.with_points(5 + 2 * level.min(3)..=17).holding(suit, 5),
            ((level, suit), _) => own.with_points(4..=7 + 2 * level).holding(suit, 6),
        }
    }

    fn response(&self, bid: Bid, jump: u8) -> Shown {
        let (own, (level, strain), fit) =
            (self.own, parts(bid), self.partners.promised(bid.strain()));
        let one_of_a_suit = self.opened(self.seat.partner()) && self.partners.points[0] == 11;
        if self.bids(self.seat.partner()).next().is_none() {
            // An answer to a takeout double.
            return own.holding(strain, 4).with_points(if jump == 0 && strain != NoTrump {
                0..=10
            } else {
                7..=13
            });
        }
        match (strain, level) {
            (NoTrump, 3) if self.no_trump_ago(2) == Some(1) => {
                own.with_points(9..=15).majors_at_most(4)
            }
            (NoTrump, 2) if self.no_trump_ago(2) == Some(1) => own.with_points(8..=9),
            (NoTrump, 1) => own.with_points(6..=11),
            (NoTrump, _) if one_of_a_suit => own.with_points(4 + 3 * level.min(3)..=MOST),
            (NoTrump, _) => own,
            _ if fit >= 3 => {
                let points = match (one_of_a_suit, level) {
                    (true, 2) => 5..=10,
                    (_, 2 | 3) => 3..=12,
                    _ => 0..=MOST,
                };
                own.holding(strain, (8 + jump.min(1)).saturating_sub(fit).clamp(2, 4))
                    .with_points(points)
            }
            // A double jump may be a splinter, which shows shortness.
            (_, 3 | 4) if jump >= 2 && !(level == 4 && strain >= Hearts) => own,
            (_, 1) => own.holding(strain, 4).with_points(5..=MOST),
            _ if jump == 0 => {
                own.holding(strain, if strain >= Hearts { 5 } else { 4 }).with_points(9..=MOST)
            }
            _ => own.holding(strain, 5),
        }
    }

    fn rebid(&self, bid: Bid, jump: u8) -> Shown {
        let (own, (level, strain)) = (self.own, parts(bid));
        let (mine, partners) = (own.promised(strain), self.partners.promised(strain));
        let is_openers_first =
            self.opened(self.seat) && own.points[0] == 11 && self.bids(self.seat).count() == 1;
        let limited = |shown: Shown, minimum: RangeInclusive<u8>, extra: RangeInclusive<u8>| match (
            is_openers_first,
            jump,
        ) {
            (false, _) => shown,
            (true, 0) => shown.with_points(minimum),
            (true, _) => shown.with_points(extra),
        };
        match strain {
            NoTrump if is_openers_first && level == 1 => own.balanced(11..=14),
            NoTrump if is_openers_first && level == 2 && jump == 1 => own.balanced(18..=19),
            NoTrump if is_openers_first && level == 2 => own.balanced(11..=19),
            NoTrump => own,
            _ if partners >= 3 && mine + partners >= 8 => own,
            _ if partners >= 3 && mine < 3 => limited(
                own.holding(strain, 7u8.saturating_sub(partners).clamp(2, 4)),
                11..=16,
                14..=19,
            ),
            _ if mine >= 3 => {
                limited(own.holding(strain, (mine + 1 + jump.min(1)).clamp(5, 6)), 11..=16, 15..=19)
            }
            // Higher new suits are as likely to be cue bids or stoppers.
            _ if level <= 2 || (level == 3 && is_openers_first) => {
                let opening = self.bids(self.seat).next();
                let reverses = level == 2
                    && opening.is_some_and(|first| first.strain() < strain)
                    && self.ago(2).is_some_and(|reply| reply.0 == 1);
                limited(
                    own.holding(strain, if is_openers_first { 4 } else { 3 }),
                    if reverses { 15..=21 } else { 11..=18 },
                    17..=21,
                )
            }
            _ => own,
        }
    }
}

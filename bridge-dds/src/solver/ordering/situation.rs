//! What a seat's choice in one suit depends on, as a word of facts.
//!
//! Counts are written as a run of flags ("at least one", "at least two"), so that a mask can take
//! as much or as little of a count as it needs. Seats count from the leader.

use crate::solver::node::{Node, SUIT_TOPS, Trick, better_than, lowest_bit};

// The bit at which each group of facts begins. These are about the suit:
/// Each seat has at least 1, 2, 3, 4 cards.
const LENGTHS: u32 = 0;
/// The same for the longer hand of each side.
const SIDE_LENGTHS: u32 = 16;
/// The side that holds each of the top five cards.
const SIDES: u32 = 24;
/// Which of that side's seats it is.
const SEATS: u32 = 29;
const IS_TRUMPS: u32 = 34;
/// Each side has a hand of five cards or more.
const LONG_SIDES: u32 = 35;
// These are about the position:
const TRUMPS_LIVE: u32 = 37;
/// Each seat has a trump.
const TRUMP_HOLDERS: u32 = 38;
/// The side and the seat with the top trump.
const TOP_TRUMP: u32 = 42;
/// The leading side needs at least 2, 3, 5 tricks.
const NEED: u32 = 44;
/// It can lose at least 1, 2, 4.
const SPARE: u32 = 47;
// These are about the seat that chooses:
/// It has at least 2, 3, 4 sequences in the suit.
const SEQUENCES: u32 = 50;
/// Its best sequence has more than one card.
const TOUCHING: u32 = 53;
/// Ten facts that differ between [`Layout::lead`] and [`Reply`].
const PARTICULARS: u32 = 54;

const NIBBLES: u64 = 0x1111_1111_1111_1111;

/// Up to `limit` flags for a count.
#[inline(always)]
fn flags(count: u32, limit: u32) -> u64 {
    ((1 << count) - 1) & ((1 << limit) - 1)
}

#[inline(always)]
fn pack<const N: usize>(facts: [bool; N]) -> u64 {
    facts.into_iter().rev().fold(0, |word, fact| 2 * word + u64::from(fact))
}

/// The best card of each sequence.
#[inline(always)]
fn heads(cards: u64) -> u64 {
    cards & !(cards << 1)
}

/// The facts of each suit that hold for the whole of a trick.
pub(in crate::solver) struct Layout([u64; 4]);

impl Layout {
    #[inline(always)]
    pub(in crate::solver) fn new(node: &Node, trumps: u64, need: i32) -> Self {
        // A very long suit carries into its neighbour, which only makes a guess worse.
        let at_least = |cards: u64| node.lengths.wrapping_add((8 - cards) * NIBBLES) >> 3 & NIBBLES;
        let lengths = at_least(1) | at_least(2) << 1 | at_least(3) << 2 | at_least(4) << 3;
        let long = at_least(5) | at_least(5) >> 8;
        let ([seats, sides], top_trump) = (node.owners(), trumps & SUIT_TOPS);
        let spare = node.left - need;
        let position = u64::from(trumps != 0) << TRUMPS_LIVE
            | pack(node.hands.map(|hand| hand & trumps != 0)) << TRUMP_HOLDERS
            | pack([sides & top_trump != 0, seats & top_trump != 0]) << TOP_TRUMP
            | pack([need >= 2, need >= 3, need >= 5]) << NEED
            | pack([spare >= 1, spare >= 2, spare >= 4]) << SPARE;
        let mut suits = [position; 4];
        for (suit, shift) in suits.iter_mut().zip([0, 16, 32, 48]) {
            let (lengths, long) = (lengths >> shift & 0xffff, long >> shift);
            *suit |= lengths << LENGTHS
                | ((lengths | lengths >> 8) & 0xff) << SIDE_LENGTHS
                | (sides >> shift & 31) << SIDES
                | (seats >> shift & 31) << SEATS
                | (trumps >> shift & 1) << IS_TRUMPS
                | (long & 1 | long >> 3 & 2) << LONG_SIDES;
        }
        Self(suits)
    }

    /// For a seat whose sequences in the suit at `shift` begin with `cards`.
    #[inline(always)]
    fn holding(&self, shift: u32, hand: u64, cards: u64) -> u64 {
        self.0[shift as usize / 16 % 4]
            | flags(cards.count_ones(), 4) >> 1 << SEQUENCES
            | u64::from(hand & lowest_bit(cards) << 1 != 0) << TOUCHING
    }

    /// The leader's situation. Its particulars are the choices that a lead of the suit leaves to
    /// each other seat, and the top cards that its side holds.
    #[inline(always)]
    pub(in crate::solver) fn lead(&self, node: &Node, shift: u32, cards: u64) -> u64 {
        let suit = 0xffff << shift;
        let choices = |place: usize| flags(heads(node.hands[place] & suit).count_ones(), 3) >> 1;
        let [own, partners] = [node.hands[0] & SUIT_TOPS, node.hands[2] & SUIT_TOPS];
        let particulars = choices(1)
            | choices(2) << 2
            | choices(3) << 4
            | pack([own & !suit != 0, partners & !suit != 0]) << 6
            | flags((own | partners).count_ones(), 3) >> 1 << 8;
        self.holding(shift, node.hands[0], cards) | particulars << PARTICULARS
    }
}

/// How the trick stands for a seat that plays after the lead.
pub(in crate::solver) struct Reply<const PLACE: usize> {
    hand: u64,
    /// The cards that beat the best so far.
    winners: u64,
    /// Those of them that the next seat cannot beat.
    safe: u64,
    prospects: u64,
}

impl<const PLACE: usize> Reply<PLACE> {
    #[inline(always)]
    pub(in crate::solver) fn new(node: &Node, trick: &Trick, trumps: u64) -> Self {
        let (hand, winners) = (node.hands[PLACE], trick.beaters);
        let is_top = trick.best & SUIT_TOPS != 0;
        if PLACE == 3 {
            let has_top = |hand: u64| hand & SUIT_TOPS & !trick.suit != 0;
            let is_ruffed = trick.best & trick.suit == 0;
            let (partners, leaders) = (trick.winner == 1, trick.winner == 0);
            let facts = [has_top(hand), has_top(node.hands[1]), leaders, partners, is_ruffed];
            return Self {
                hand,
                winners,
                safe: 0,
                prospects: pack(facts) << 3 | u64::from(is_top) << 9,
            };
        }
        let contenders = |place: usize| {
            let hand = node.hands[place % 4];
            hand & if hand & trick.suit == 0 { trumps } else { trick.suit } & winners
        };
        let opponent = contenders(PLACE + 1);
        let over_opponent = better_than(lowest_bit(opponent | 1 << 63))
            | if opponent & trumps == 0 { trumps } else { 0 };
        let safe = if opponent == 0 { winners } else { over_opponent };
        let [first, second] = match PLACE {
            1 => [contenders(3) != 0, contenders(3) & safe != 0],
            _ => [trick.winner == 0, trick.best & trick.suit == 0],
        };
        Self { hand, winners, safe, prospects: pack([first, second, opponent != 0, is_top]) << 6 }
    }

    /// The seat's situation in one suit. Its particulars are how many of `cards` win for now, how
    /// many are safe, and the prospects of the other seats.
    #[inline(always)]
    pub(in crate::solver) fn situation(&self, layout: &Layout, shift: u32, cards: u64) -> u64 {
        let share =
            |set: u64| flags((cards & set).count_ones(), 2) | u64::from(cards & !set == 0) << 2;
        let safe = if PLACE == 3 { 0 } else { share(self.safe) };
        let particulars = share(self.winners) | safe << 3 | self.prospects;
        layout.holding(shift, self.hand, cards) | particulars << PARTICULARS
    }
}

//! Which card to try first.
//!
//! A seat's situation in a suit is a word of facts, and a feature is a mask that
//! picks some of them. Each feature is hashed to a row of weights, and the rows are added. The sum
//! rates four of the seat's sequences at once: its lowest, highest, second lowest and second
//! highest. `examples/fit.rs` fits the weights, to prefer the card that cuts off with the
//! least work.

mod features;
mod history;
mod situation;

pub(super) use features::FEATURES;
pub(super) use history::History;
pub(super) use situation::{Layout, Reply};

use super::node::{Node, Trick, highest_bit, lowest_bit, suit_shift};
use super::search::Query;

const ROW_BITS: u32 = 15;
pub(super) const ROWS: usize = 1 << ROW_BITS;
/// The sequences of a suit that are rated.
pub(super) const LANES: usize = 4;

const LEAD_HISTORY_BONUS: u32 = 12;
const FOLLOW_HISTORY_BONUS: u32 = 6;

/// A row is the sum of four signed bytes, each shifted to its lane, so one addition adds all four.
pub(super) type Weights = [u8; LANES * ROWS];
pub(super) static WEIGHTS: &Weights = include_bytes!("weights.bin");

/// Leading is kind 0. Each later seat has one kind for following suit, and the next for not.
#[inline(always)]
pub(super) const fn kind_of(place: usize, follows: bool) -> usize {
    2 * place - follows as usize
}

#[inline(always)]
pub(super) fn row_of(kind: usize, feature: u64, situation: u64) -> usize {
    let multiplier = 0x9e37_79b9_7f4a_7c15_u64.wrapping_pow(kind as u32 + 1);
    ((situation | !feature).wrapping_mul(multiplier) >> (64 - ROW_BITS)) as usize
}

/// The cards of one suit by lane. With fewer than four, the last lanes hold nothing of use.
#[inline(always)]
pub(super) fn lanes(cards: u64) -> [u64; LANES] {
    let (lowest, highest) = (highest_bit(cards), lowest_bit(cards));
    [lowest, highest, highest_bit(cards ^ lowest), lowest_bit(cards ^ highest)]
}

/// The suit and lane of a card that cut off, which stay true as relative ranks change.
#[derive(Clone, Copy, Debug)]
pub(super) struct HistoryMove(u8);

impl HistoryMove {
    pub(super) const NONE: Self = Self(u8::MAX);

    /// What it adds to the ratings of the suit at `shift`.
    #[inline(always)]
    fn bonus(self, kind: usize, shift: u32) -> u32 {
        let bonus = if kind == 0 { LEAD_HISTORY_BONUS } else { FOLLOW_HISTORY_BONUS };
        if u32::from(self.0 & !3) == shift { bonus << (8 * (self.0 & 3)) } else { 0 }
    }
}

/// The rating of each lane of `cards`, or 0 if it has no card.
#[inline(always)]
fn ratings(weights: &Weights, kind: usize, situation: u64, cards: u64, bonus: u32) -> [u8; LANES] {
    let mut sum = u32::from_le_bytes([128; LANES]) + bonus;
    for &feature in FEATURES[kind] {
        let row = weights.as_chunks().0[row_of(kind, feature, situation)];
        sum = sum.wrapping_add(u32::from_le_bytes(row));
    }
    let in_use = (1_u64 << (8 * cards.count_ones().min(LANES as u32))) - 1;
    (sum & in_use as u32).to_le_bytes()
}

/// A key for the best lane: its rating, its suit, and its place from the last lane.
#[inline(always)]
fn best_lane(ratings: [u8; LANES], shift: u32) -> u32 {
    let key = |lane: usize| u32::from(ratings[lane]) << 8 | (LANES - 1 - lane) as u32;
    key(0).max(key(1)).max(key(2).max(key(3))) | shift
}

/// The first card to try after the lead, of those that head the seat's legal sequences.
#[inline(always)]
pub(super) fn first_reply<const PLACE: usize>(
    weights: &Weights,
    query: &Query<'_>,
    trick: &Trick,
    heads: u64,
    history_move: HistoryMove,
) -> u64 {
    let Query { node, trumps, layout, .. } = query;
    let reply = Reply::<PLACE>::new(node, trick, *trumps);
    if heads & trick.suit != 0 {
        let (kind, shift) = (kind_of(PLACE, true), trick.suit.trailing_zeros());
        let situation = reply.situation(layout, shift, heads);
        let ratings = ratings(weights, kind, situation, heads, history_move.bonus(kind, shift));
        return lanes(heads)[LANES - 1 - best_lane(ratings, 0) as usize % LANES];
    }
    let mut best = 0;
    for (shift, cards) in suits(heads) {
        let (kind, situation) = (kind_of(PLACE, false), reply.situation(layout, shift, cards));
        best = best.max(best_lane(ratings(weights, kind, situation, cards, 0), shift));
    }
    lanes(heads & 0xffff << (best & 48))[LANES - 1 - best as usize % LANES]
}

/// Each suit that has some of `cards`: the bit at which it begins, and those cards.
#[inline(always)]
pub(super) fn suits(mut cards: u64) -> impl Iterator<Item = (u32, u64)> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            if cards == 0 {
                return None;
            }
            let shift = suit_shift(cards);
            let suit = cards & 0xffff << shift;
            cards ^= suit;
            Some((shift, suit))
        },
    )
}

/// The leads in order. Unlike with later cards, more than the first one matters.
#[derive(Default)]
pub(super) struct Leads {
    /// By suit and lane: the rating, and then the card.
    keys: [[u16; LANES]; 4],
    /// The key of the lead being tried.
    last: u16,
}

impl Leads {
    #[inline(always)]
    pub(super) fn new(
        weights: &Weights,
        query: &Query<'_>,
        heads: u64,
        history_move: HistoryMove,
    ) -> Self {
        let mut leads = Self::default();
        for (shift, cards) in suits(heads) {
            let situation = query.layout.lead(query.node, shift, cards);
            let ratings = ratings(weights, 0, situation, cards, history_move.bonus(0, shift));
            let (keys, cards) = (&mut leads.keys[shift as usize / 16], lanes(cards));
            for lane in 0..LANES {
                keys[lane] = u16::from(ratings[lane]) << 8 | cards[lane].trailing_zeros() as u16;
                leads.last = leads.last.max(keys[lane]);
            }
        }
        leads
    }

    /// The best lead of all.
    #[inline(always)]
    pub(super) fn first(&self) -> u64 {
        1 << (self.last % 64)
    }

    /// The best of `untried`, after the first.
    #[inline(always)]
    pub(super) fn next(&mut self, untried: u64) -> u64 {
        loop {
            // Keys below the last one wrap around to the top.
            let below = |best: u16, key: &u16| best.max(key.wrapping_sub(self.last));
            let key = self.keys.as_flattened().iter().fold(0, below).wrapping_add(self.last);
            if key >> 8 == 0 {
                return highest_bit(untried);
            }
            self.last = key;
            if untried >> (key % 64) & 1 != 0 {
                return 1 << (key % 64);
            }
        }
    }
}

/// The lead that sets up tricks in no trump: a high card, through a higher one in second hand if
/// partner has the next, or else from a strong suit.
///
/// It is for the first tricks of a freak deal. Those cost too much to study, and there the fitted
/// weights give up spare tricks that the rest of the search then misses.
pub(super) fn establishing_lead(node: &Node, heads: u64) -> u64 {
    let priority = |&(shift, _): &(u32, u64)| {
        let [own, second, partner, fourth] = node.hands.map(|hand| hand >> shift & 0xffff);
        let (ace, king, queen, jack) = (1, 2, 4, 8);
        let is_backed = partner & queen != 0 || (own | partner) & (queen | jack) == queen | jack;
        let finesses = (second & ace != 0 && partner & king != 0)
            || (partner & ace != 0 && second & king != 0 && is_backed);
        if finesses && partner.count_ones().min(second.count_ones()) > 1 {
            return 2;
        }
        let honours = ((own | partner) & (ace | king | queen)).count_ones();
        u8::from(honours >= 2 && second != 0 && fourth != 0)
    };
    suits(heads).max_by_key(priority).map_or(heads, |(_, cards)| lowest_bit(cards))
}

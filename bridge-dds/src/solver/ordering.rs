//! Which card to try first.
//!
//! A card's score is a sum of table entries, each indexed by a few facts about the card and its
//! suit. The entries were fitted, by `examples/fit.rs`, to prefer the card that settles a node
//! with the least work.

use super::node::{Node, Trick, better_than, lowest_bit};

pub(super) const FACTS: usize = 7;
pub(super) const WEIGHT_COUNT: usize = 1 << 15;
pub(super) static WEIGHTS: &[u8; WEIGHT_COUNT] = include_bytes!("ordering.bin");

/// Indices into the weights.
pub(super) type Facts = [u16; FACTS];

/// Packs values of the given sizes into one index, in a table that begins at `$base`.
macro_rules! index {
    ($base:ident; $($value:expr, $size:expr);*) => {{
        let mut index = 0;
        $(index = index * $size + ($value as u32).min($size - 1);)*
        let start = $base;
        #[allow(unused_assignments)]
        {
            $base += 1 $(* $size)*;
        }
        (start + index) as u16
    }};
}

/// What a seat knows when it chooses.
pub(super) struct Choice<'a> {
    pub(super) node: &'a Node,
    pub(super) trick: &'a Trick,
    pub(super) trumps: u64,
    /// The tricks that the seat's side still needs.
    pub(super) need: i32,
    /// The card that settled a like node last time, or none.
    pub(super) remembered: u64,
}

/// A card among the others of its suit, with seats counted from the one that holds it.
struct Holding {
    /// 0 without trumps, 1 in a side suit, 2 in trumps.
    kind: u32,
    lengths: [u32; 4],
    /// The owners of the top two, three and four cards.
    owners: [u32; 3],
    rank: u32,
    is_highest: bool,
    is_lowest: bool,
    in_sequence: bool,
    hands: [u64; 4],
}

impl Choice<'_> {
    #[inline(always)]
    fn hand(&self, place: usize) -> u64 {
        self.node.hands[place % 4]
    }

    /// `card` is the best of its sequence.
    #[inline(always)]
    fn holding<const PLACE: usize>(&self, shift: u32, card: u64) -> Holding {
        let suit = 0xffff << shift;
        let hands = [0, 1, 2, 3].map(|place| self.hand(PLACE + place) & suit & !self.trick.cards);
        let [high, low] = [
            self.hand(PLACE + 2) | self.hand(PLACE + 3),
            self.hand(PLACE + 1) | self.hand(PLACE + 3),
        ];
        let owners = |count: u32| {
            (((high >> shift) as u32 % (1 << count)) << count)
                | ((low >> shift) as u32 % (1 << count))
        };
        Holding {
            kind: u32::from(self.trumps != 0) + u32::from(suit & self.trumps != 0),
            lengths: [0, 1, 2, 3].map(|place| self.node.length((PLACE + place) % 4, shift)),
            owners: [owners(2), owners(3), owners(4)],
            rank: card.trailing_zeros() % 16,
            is_highest: hands[0] & (card - 1) == 0,
            is_lowest: (hands[0] + card) & hands[0] & card.wrapping_neg() == 0,
            in_sequence: hands[0] & card << 1 != 0,
            hands,
        }
    }

    #[inline(always)]
    fn ruffs(&self, place: usize, suit: u64) -> bool {
        (self.hand(place) & suit == 0) & (self.hand(place) & self.trumps != 0)
    }

    #[inline(always)]
    pub(super) fn facts<const PLACE: usize>(&self, shift: u32, card: u64) -> Facts {
        if PLACE == 0 { self.lead(shift, card) } else { self.follow::<PLACE>(shift, card) }
    }

    #[inline(always)]
    fn lead(&self, shift: u32, card: u64) -> Facts {
        let Holding {
            kind,
            lengths: [own, left, partner, right],
            owners,
            rank,
            is_highest,
            is_lowest,
            in_sequence,
            hands,
        } = self.holding::<0>(shift, card);
        let (suit, spare) = (0xffff << shift, self.node.left - self.need);
        let choices = |place: usize| (hands[place] & !(hands[place] << 1)).count_ones();
        let has_trumps = |place: usize| self.hand(place) & self.trumps != 0;
        let ruffs = 4 * u32::from(self.ruffs(1, suit))
            + 2 * u32::from(self.ruffs(2, suit))
            + u32::from(self.ruffs(3, suit));
        let trump_owners = {
            let ([high, low], shift) = (self.node.owners(), self.trumps.trailing_zeros() % 64);
            (high >> shift & 1) * 2 + (low >> shift & 1)
        };
        let mut base = 0;
        [
            index!(base; kind, 3; owners[2], 256; rank, 5),
            index!(base; kind, 3; own - 1, 5; left, 5; partner, 5; right, 5; rank == 0, 2),
            index!(base; ruffs, 8; kind == 2, 2; owners[0], 16; is_highest, 2; is_lowest, 2; in_sequence, 2),
            index!(base; kind, 3; spare, 4; self.need - 1, 4; owners[0], 16; rank == 0, 2),
            index!(base; kind, 3; choices(1), 4; choices(2), 4; choices(3), 4; is_lowest, 2; card == self.remembered, 2),
            index!(base; kind, 3; has_trumps(0), 2; has_trumps(1) | has_trumps(3), 2; has_trumps(2), 2; trump_owners, 4; partner, 3; own - 1, 3; left.min(right), 3),
            index!(base; kind == 0, 2; owners[1], 64; own - 1, 3; partner, 3; left.max(right), 4; rank == 0, 2),
        ]
    }

    /// How the trick stands if `card` is played, and what the seats still to play can do about it.
    #[inline(always)]
    fn prospects<const PLACE: usize>(&self, card: u64) -> u32 {
        let Trick { suit, winner, .. } = *self.trick;
        let (before, after) = (
            self.trick.beaters(self.trumps),
            self.trick.with(PLACE, card, self.trumps).beaters(self.trumps),
        );
        let playable = |place: usize| {
            let (hand, follows) = (self.hand(place), self.hand(place) & suit);
            if place > 3 {
                0
            } else if follows != 0 {
                follows
            } else {
                hand & self.trumps
            }
        };
        let (opponent, partner) = (playable(PLACE + 1), playable(PLACE + 2));
        let opponents_best = lowest_bit(opponent) | u64::from(opponent == 0) << 63;
        let over_opponent =
            better_than(opponents_best) | if opponent & self.trumps == 0 { self.trumps } else { 0 };
        let partner_wins =
            partner & before & if opponent & before == 0 { !0 } else { over_opponent } != 0;
        let facts = [
            card & before != 0,
            winner + 2 == PLACE,
            opponent & before != 0,
            opponent & after != 0,
            partner_wins,
        ];
        facts.into_iter().fold(0, |code, fact| 2 * code + u32::from(fact))
    }

    #[inline(always)]
    fn follow<const PLACE: usize>(&self, shift: u32, card: u64) -> Facts {
        let Holding {
            kind,
            lengths: [own, left, partner, right],
            owners,
            rank,
            is_highest,
            is_lowest,
            in_sequence,
            hands,
        } = self.holding::<PLACE>(shift, card);
        let (prospects, spare) = (self.prospects::<PLACE>(card), self.node.left - self.need);
        let wins = prospects >= 16;
        let below = hands[0] & (hands[0] + card) & card.wrapping_neg();
        let is_cheapest = below & self.trick.beaters(self.trumps) == 0;
        let below = (below & !(below << 1)).count_ones();
        let place = PLACE.saturating_sub(1);
        let mut base = 17_000;
        if self.trick.suit >> shift & 1 != 0 {
            return [
                index!(base; place, 3; prospects, 32; is_cheapest, 2; is_lowest, 2; is_highest, 2),
                index!(base; place, 3; owners[1], 64; rank, 4; wins, 2),
                index!(base; place, 3; prospects, 32; spare, 3; self.need - 1, 3; is_lowest, 2),
                index!(base; wins, 2; own - 2, 3; partner, 4; left.max(right), 4; is_lowest, 2; place, 3),
                index!(base; place, 3; below, 4; wins, 2; in_sequence, 2; card == self.remembered, 2),
                index!(base; place, 3; prospects, 32; kind, 3; is_lowest, 2),
                index!(base; place, 3; wins, 2; rank, 6; self.trick.best.trailing_zeros() % 16, 6; is_lowest, 2),
            ];
        }
        base += 6000;
        [
            index!(base; place, 3; prospects, 32; kind, 3; is_cheapest, 2; is_lowest, 2),
            index!(base; kind, 3; owners[1], 64; own - 1, 4; is_lowest, 2),
            index!(base; kind, 3; own - 1, 5; left, 5; partner, 5; right, 5),
            index!(base; kind, 3; below, 4; rank, 8; in_sequence, 2; card == self.remembered, 2),
            index!(base; kind == 2, 2; prospects, 32; spare, 3; self.need - 1, 3),
            index!(base; kind, 3; self.hand(PLACE) & self.trumps != 0, 2; self.hand(PLACE + 2) & self.trumps != 0, 2; own - 1, 4; partner, 4; owners[0] >> 1 & 2 | owners[0] & 1, 4),
            index!(base; kind == 2, 2; prospects / 8, 4; owners[0], 16; own - 1, 4; left.max(right), 4),
        ]
    }
}

#[inline(always)]
pub(super) fn score(weights: &[u8; WEIGHT_COUNT], facts: Facts) -> u32 {
    facts.into_iter().map(|fact| u32::from(weights[usize::from(fact) % WEIGHT_COUNT])).sum()
}

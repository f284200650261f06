//! A position between tricks, in relative ranks.
//!
//! A set of cards is a word with sixteen bits a suit. Bit 0 of a suit is its highest card still
//! unplayed, and the rest follow with no gaps, so a lower bit is a better card. Seats count from
//! the leader. Positions that differ only in which cards are gone are thus the same node.

use std::hint::select_unpredictable;

pub(super) const SUIT_TOPS: u64 = 0x0001_0001_0001_0001;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// By seat from the leader.
    pub(super) hands: [u64; 4],
    /// The sixteen suit lengths: sixteen bits a seat, and within those four a suit.
    pub(super) lengths: u64,
    /// The tricks left.
    pub(super) left: i32,
    /// The leader's seat at the table, which only helps to remember good cards.
    pub(super) leader: u32,
}

/// A trick in progress.
#[derive(Clone, Copy, Default)]
pub(super) struct Trick {
    pub(super) cards: u64,
    /// What the cards take from [`Node::lengths`].
    pub(super) lengths: u64,
    /// The bits of the suit led.
    pub(super) suit: u64,
    /// The card that is winning.
    pub(super) best: u64,
    pub(super) winner: usize,
}

/// The bit at which the suit of `card` begins.
#[inline(always)]
pub(super) fn suit_shift(card: u64) -> u32 {
    card.trailing_zeros() & 48
}

/// The bits of the suit of `card`.
#[inline(always)]
pub(super) fn suit_of(card: u64) -> u64 {
    0xffff << suit_shift(card)
}

#[inline(always)]
pub(super) fn lowest_bit(cards: u64) -> u64 {
    cards & cards.wrapping_neg()
}

/// The cards of its suit that are better than `card`.
#[inline(always)]
pub(super) fn better_than(card: u64) -> u64 {
    card - (1 << suit_shift(card))
}

impl Trick {
    /// The trick after the seat at `place` adds `card`.
    #[inline(always)]
    pub(super) fn with(&self, place: usize, card: u64, trumps: u64) -> Self {
        let wins = place == 0 || card & self.beaters(trumps) != 0;
        Self {
            cards: self.cards | card,
            lengths: self.lengths + (1 << (16 * place as u32 + suit_shift(card) / 4)),
            suit: if place == 0 { suit_of(card) } else { self.suit },
            best: select_unpredictable(wins, card, self.best),
            winner: select_unpredictable(wins, place, self.winner),
        }
    }

    /// The cards that would beat the best so far.
    #[inline(always)]
    pub(super) fn beaters(&self, trumps: u64) -> u64 {
        better_than(self.best) | if self.best & trumps == 0 { trumps } else { 0 }
    }

    /// The ranks that decided the trick: the winner and all above it, if it beat its own suit.
    #[inline(always)]
    pub(super) fn deciding_ranks(&self) -> u64 {
        let contested = self.cards & suit_of(self.best) != self.best;
        if contested { self.best | better_than(self.best) } else { 0 }
    }

    /// Turns the top cards that mattered after this trick into the same cards before it.
    #[inline(always)]
    pub(super) fn reopen(&self, mut ranks: u64) -> u64 {
        let mut cards = self.cards;
        for _ in 0..4 {
            let card = lowest_bit(cards);
            ranks |= (ranks & suit_of(card) & card.wrapping_neg()) << 1;
            cards ^= card;
        }
        ranks
    }
}

impl Node {
    #[inline(always)]
    pub(super) fn all(&self) -> u64 {
        self.hands[0] | self.hands[1] | self.hands[2] | self.hands[3]
    }

    /// The high and the low bit of each card's seat.
    #[inline(always)]
    pub(super) fn owners(&self) -> [u64; 2] {
        [self.hands[2] | self.hands[3], self.hands[1] | self.hands[3]]
    }

    /// The length of the suit that begins at bit `shift`.
    #[inline(always)]
    pub(super) fn length(&self, place: usize, shift: u32) -> u32 {
        (self.lengths >> (16 * place as u32 + shift / 4)) as u32 & 15
    }

    /// The position after a finished trick.
    #[inline(always)]
    pub(super) fn after(&self, trick: &Trick) -> Self {
        let ([mut high, mut low], mut all, mut cards) = (self.owners(), self.all(), trick.cards);
        for _ in 0..4 {
            let card = 1 << (cards | 1).ilog2();
            let moving = suit_of(card) & u64::wrapping_neg(card);
            let close_gap = |set: u64| set & !moving | (set & moving & !card) >> 1;
            (high, low, all, cards) =
                (close_gap(high), close_gap(low), close_gap(all), cards ^ card);
        }
        // Subtracts the winner's place from every owner.
        let [by_two, by_one] =
            [trick.winner >> 1, trick.winner & 1].map(|bit| all & (bit as u64).wrapping_neg());
        (high, low) = (high ^ by_two ^ (by_one & !low), low ^ by_one);
        Self {
            hands: [all & !high & !low, low & !high, high & !low, high & low],
            lengths: (self.lengths - trick.lengths).rotate_right(16 * trick.winner as u32),
            left: self.left - 1,
            leader: (self.leader + trick.winner as u32) % 4,
        }
    }
}

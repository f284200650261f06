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
    /// The sixteen suit lengths: sixteen bits a suit, and within those four a seat.
    pub(super) lengths: u64,
    /// The tricks left.
    pub(super) left: i32,
    /// The leader's seat at the table, which only indexes the history table.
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
    /// The cards that would beat it.
    pub(super) beaters: u64,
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

/// The worst of `cards` in the last suit that has any. It is of no use if there are none.
#[inline(always)]
pub(super) fn highest_bit(cards: u64) -> u64 {
    1 << (cards | 1).ilog2()
}

/// By bit, that card and the worse ones of its suit.
static AT_OR_BELOW: [u64; 64] = {
    let (mut table, mut bit) = ([0; 64], 0);
    while bit < 64 {
        table[bit] = 0xffff << (bit & 48) & !0 << bit;
        bit += 1;
    }
    table
};

/// The cards of its suit that are better than `card`.
#[inline(always)]
pub(super) fn better_than(card: u64) -> u64 {
    card - (1 << suit_shift(card))
}

impl Trick {
    /// The trick after the seat at `place` adds `card`.
    #[inline(always)]
    pub(super) fn with(&self, place: usize, card: u64, trumps: u64) -> Self {
        let wins = place == 0 || card & self.beaters != 0;
        let beaters = better_than(card) | select_unpredictable(card & trumps == 0, trumps, 0);
        Self {
            cards: self.cards | card,
            lengths: self.lengths + (1 << (suit_shift(card) + 4 * place as u32)),
            suit: if place == 0 { suit_of(card) } else { self.suit },
            best: select_unpredictable(wins, card, self.best),
            winner: select_unpredictable(wins, place, self.winner),
            beaters: select_unpredictable(wins, beaters, self.beaters),
        }
    }

    /// The ranks that decided the trick: the winner and all above it, if it beat its own suit.
    #[inline(always)]
    pub(super) fn deciding_ranks(&self) -> u64 {
        let contested = self.cards & suit_of(self.best) != self.best;
        select_unpredictable(contested, self.best | better_than(self.best), 0)
    }

    /// Turns the top cards that mattered after this trick into the same cards before it.
    #[inline(always)]
    pub(super) fn restore_ranks(&self, mut ranks: u64) -> u64 {
        for below in self.gaps() {
            ranks |= (ranks & below) << 1;
        }
        ranks
    }

    /// For each card of a finished trick, from the best down: that card and the worse of its suit.
    #[inline(always)]
    fn gaps(&self) -> [u64; 4] {
        let (mut gaps, mut cards) = ([0; 4], self.cards);
        for gap in &mut gaps {
            *gap = AT_OR_BELOW[cards.trailing_zeros() as usize % 64];
            cards &= cards.wrapping_sub(1);
        }
        gaps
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
        (self.lengths >> (shift + 4 * place as u32)) as u32 & 15
    }

    /// The position after a finished trick.
    #[inline(always)]
    pub(super) fn after(&self, trick: &Trick) -> Self {
        let mut hands = self.hands;
        for hand in &mut hands {
            *hand &= !trick.cards;
        }
        // From the worst card up, so that closing one gap moves no other.
        for below in trick.gaps().into_iter().rev() {
            for hand in &mut hands {
                *hand -= (*hand & below) >> 1;
            }
        }
        let from_winner = |place: usize| hands[(trick.winner + place) % 4];
        Self {
            hands: [from_winner(0), from_winner(1), from_winner(2), from_winner(3)],
            lengths: seen_from(trick.winner, self.lengths - trick.lengths),
            left: self.left - 1,
            leader: (self.leader + trick.winner as u32) % 4,
        }
    }
}

/// Suit lengths with the seats counted from `place`.
#[inline(always)]
fn seen_from(place: usize, lengths: u64) -> u64 {
    const STAYING: [u64; 4] = [!0, SUIT_TOPS * 0xfff, SUIT_TOPS * 0xff, SUIT_TOPS * 0xf];
    let (bits, staying) = (4 * place as u32, STAYING[place % 4]);
    lengths >> bits & staying | lengths << (16 - bits) & !staying
}

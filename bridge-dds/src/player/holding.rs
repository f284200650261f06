//! Questions about the cards that a hand holds in one suit.

use crate::{Card, Hand, Play};

/// Whether it is below the ten.
pub(super) fn is_spot(card: Card) -> bool {
    card.rank() <= 9
}

/// A set of cards, all of one suit.
pub(super) trait Holding: Sized {
    fn top(self) -> Option<Card>;
    fn bottom(self) -> Option<Card>;
    /// Its cards that outrank `card`.
    fn over(self, card: Card) -> Self;
    /// Its cards that `card` outranks.
    fn under(self, card: Card) -> Self;
    fn spots(self) -> Self;
    /// Its cards that none of `others` divides from `card`.
    fn equals(self, card: Card, others: Self) -> Self;
}

impl Holding for Hand {
    fn top(self) -> Option<Card> {
        self.cards().next()
    }

    fn bottom(self) -> Option<Card> {
        self.0.checked_ilog2().map(|bit| Card(bit as u8))
    }

    fn over(self, card: Card) -> Self {
        Self(self.0 & ((1 << card.0) - 1)).suit(card.suit())
    }

    fn under(self, card: Card) -> Self {
        self.suit(card.suit()) - self.over(card) - card
    }

    fn spots(self) -> Self {
        self.cards().filter(|&card| is_spot(card)).collect()
    }

    fn equals(self, card: Card, others: Self) -> Self {
        let is_equal = |other: &Card| others.over(*other) == others.over(card);
        self.suit(card.suit()).cards().filter(is_equal).collect()
    }
}

/// The lowest card of each run in the legal cards that no unplayed card, nor any on the table,
/// divides.
pub(super) fn distinct_cards(play: &Play, hidden: Hand) -> Hand {
    let legal = play.legal();
    let others = play.current_trick().iter().fold(hidden, |cards, &card| cards | card);
    let live = play.hands.iter().fold(others, |cards, &hand| cards | hand);
    let continues = |card: &Card| live.under(*card).top().is_some_and(|next| legal.contains(next));
    legal.cards().filter(|card| !continues(card)).collect()
}

//! Choosing among equally good cards as a person would, and giving count with them.

use super::View;
use crate::game::winning_place;
use crate::{Card, Hand};

pub(super) const SIGNALLING_TRICKS: usize = 7;

pub(super) fn is_spot(card: Card) -> bool {
    card.rank() <= 9
}

/// The card to play from `equals`, which are legal and not none.
pub(super) fn pick(view: &View, equals: Hand, signals: bool) -> Card {
    let (play, seat) = (&view.play, view.to_play());
    let (hand, defends) = (play.hand(seat), !seat.is_with(view.setting.declarer));
    let is_trump = |card: Card| play.strain().trumps() == Some(card.suit());
    // Cheapest first; then from the longest suit, where a card is least missed.
    let thrift = |card: &Card| (is_trump(*card), card.rank(), 13 - hand.suit(card.suit()).len());
    let trick = play.current_trick();
    let cheapest =
        |cards: Hand| cards.cards().min_by_key(thrift).expect("there is a card to choose");

    let Some(led) = trick.first() else {
        let leads = || play.history().step_by(4);
        let led_by = |ours: bool, card: Card| {
            leads().any(|(by, lead)| by.is_with(seat) == ours && lead.suit() == card.suit())
        };
        let preference = |card: Card| {
            if defends {
                2 * i32::from(led_by(true, card)) - i32::from(led_by(false, card))
            } else {
                0
            }
        };
        let favourite = equals.cards().map(preference).max();
        let card =
            cheapest(equals.cards().filter(|&card| Some(preference(card)) == favourite).collect());
        // A defender leads the top of touching honours, which tells partner of the next.
        let above = (card.rank()..=14)
            .map_while(|rank| Card::new(card.suit(), rank).filter(|&next| equals.contains(next)));
        return above.last().filter(|&top| defends && !is_spot(top)).unwrap_or(card);
    };

    let (card, winning) = (cheapest(equals), trick[winning_place(trick, play.strain())]);
    let is_first_of_suit =
        play.history().all(|(by, earlier)| by != seat || earlier.suit() != card.suit());
    let is_early = play.size() == 13 && play.played().len() < 4 * SIGNALLING_TRICKS;
    let gives_count =
        signals && defends && is_early && is_first_of_suit && card.suit() == led.suit();
    if gives_count && hand.suit(card.suit()).len().is_multiple_of(2) {
        let spare =
            equals.cards().find(|&high| is_spot(high) && !high.beats(winning, play.strain()));
        return spare.unwrap_or(card);
    }
    card
}

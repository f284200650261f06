//! Maxims for the second, third and fourth card of a trick, on either side.

use super::{Maxim, SETTING_TRICK, Situation};
use crate::game::winning_place;
use crate::player::holding::{Holding, is_spot};
use crate::{Card, Hand, Strain, Suit};

const COVER: Maxim = (1.8, "Covers an honour with an honour");
const THIRD_HAND_HIGH: Maxim = (1.5, "Plays third hand high");
const LOWEST_OF_EQUALS: Maxim = (1.5, "Plays third hand high, with the lowest of equals");
const DUCK_FOR_AN_ENTRY: Maxim = (1.5, "Ducks, to keep an entry to the long suit");
const SECOND_HAND_LOW: Maxim = (1.2, "Plays second hand low");
const HOLD_UP: Maxim = (1.0, "Holds up, to cut the opponents' link");
const WIN_CHEAPLY: Maxim = (0.4, "Wins as cheaply as is safe");
const WIN_WITHOUT_FINESSE: Maxim = (0.1, "Makes sure of the trick");
const FOLLOW_LOW: Maxim = (0.0, "Follows low");
const DUCK: Maxim = (0.0, "Ducks");
const LET_IT_RUN: Maxim = (0.0, "Lets the lead run");
const FINESSE: Maxim = (0.0, "Finesses");
const RISE: Maxim = (0.0, "Goes up");
const WIN_HIGH: Maxim = (-0.3, "Wins with a high card, keeping a lower one");
const OVERTAKE: Maxim = (-0.7, "Overtakes");
const UNBLOCK: Maxim = (-1.0, "Unblocks");
const MIDDLE_CARD: Maxim = (-1.0, "Puts in a middle card");

const RUFF: Maxim = (0.2, "Ruffs");
const RUFF_ON_AIR: Maxim = (0.0, "Ruffs in");
const RUFF_PARTNER: Maxim = (-0.5, "Ruffs partner's winner");
const UNDERRUFF: Maxim = (-1.0, "Underruffs");

const IDLE_CARD: Maxim = (0.3, "Discards from a suit with nothing to guard");
const SPARE_CARD: Maxim = (0.0, "Discards a spare card");
const UNGUARD: Maxim = (-0.5, "Gives up a guard");
const THROW_A_WINNER: Maxim = (-0.6, "Throws a winner");
const GIVE_UP_LENGTH: Maxim = (-1.0, "Gives up length with dummy");

/// The trick so far.
struct Trick {
    led: Card,
    winning: Card,
    /// The place of the seat to play, from 1 for second hand.
    place: usize,
    is_partners: bool,
}

pub(super) fn play(situation: &Situation<'_>, card: Card) -> Maxim {
    let (cards, strain) = (situation.play.current_trick(), situation.play.strain());
    let (best, place) = (winning_place(cards, strain), cards.len());
    let trick =
        Trick { led: cards[0], winning: cards[best], place, is_partners: best + 2 == place };
    let heads = card.beats(trick.winning, strain);
    let is_safe_already = trick.is_partners && situation.holds(trick.winning);

    if heads && !is_safe_already && situation.is_setting_trick() && situation.holds(card) {
        SETTING_TRICK
    } else if place == 2 && !is_safe_already && ducks_for_an_entry(situation, card) {
        DUCK_FOR_AN_ENTRY
    } else if card.suit() == trick.led.suit() {
        let is_low = !heads || (place == 1 && is_spot(card) && !situation.holds(card));
        match (is_low, is_safe_already) {
            (true, _) => low(situation, &trick, card, is_safe_already),
            (false, true) => OVERTAKE,
            (false, false) => high(situation, &trick, card),
        }
    } else if !situation.is_trump(card) {
        discard(situation, card)
    } else if !heads {
        UNDERRUFF
    } else if is_safe_already {
        RUFF_PARTNER
    } else if place == 3 || situation.is_master(trick.winning) {
        RUFF
    } else {
        RUFF_ON_AIR
    }
}

/// Whether `card` is the lowest of declarer's long suit, which must lose a trick and has no entry
/// outside it. The loser must then go while the other hand still has a card to lead.
fn ducks_for_an_entry(situation: &Situation<'_>, card: Card) -> bool {
    let (suit, led) = (card.suit(), situation.play.current_trick()[0]);
    let (holding, theirs) = (situation.hand.suit(suit), situation.others.suit(suit));
    let masters = holding.cards().filter(|&card| situation.is_master(card)).count();
    let (opposite, outside) = (situation.ours.suit(suit) - holding, situation.hand - holding);
    // The defenders' cards include the one just played.
    let rounds_to_clear = (theirs.len() + 1).div_ceil(2);
    !situation.defends
        && situation.play.strain() == Strain::NoTrump
        && led.suit() == suit
        && holding.len() >= 5
        && holding.bottom() == Some(card)
        && (1..rounds_to_clear).contains(&masters)
        && (1..=masters).contains(&opposite.len())
        && outside.cards().all(|card| situation.others.over(card).len() > 1)
}

/// For a card of the suit led that does not try for the trick.
fn low(situation: &Situation<'_>, trick: &Trick, card: Card, is_safe_already: bool) -> Maxim {
    let holding = situation.hand.suit(card.suit());
    let top = holding.top().unwrap_or(card);
    if holding.bottom() != Some(card) {
        if trick.is_partners || !is_spot(card) { UNBLOCK } else { MIDDLE_CARD }
    } else if is_safe_already || top == card || !top.beats(trick.winning, situation.play.strain()) {
        FOLLOW_LOW
    } else if should_hold_up(situation, trick, top) {
        HOLD_UP
    } else if trick.place == 1 {
        if situation.defends { SECOND_HAND_LOW } else { (WIN_CHEAPLY.0, SECOND_HAND_LOW.1) }
    } else if trick.is_partners && !is_spot(trick.winning) {
        LET_IT_RUN
    } else {
        DUCK
    }
}

/// Whether `top` is the side's one stopper at no trump, and better kept for a later round.
fn should_hold_up(situation: &Situation<'_>, trick: &Trick, top: Card) -> bool {
    let (play, suit) = (situation.play, top.suit());
    let is_sole_stopper = situation.is_master(top)
        && situation.ours.equals(top, situation.others | trick.winning).len() == 1;
    if play.strain() != Strain::NoTrump || trick.place == 2 || !is_sole_stopper {
        return false;
    }
    if !situation.defends {
        let rounds = situation.history.iter().step_by(4).filter(|lead| lead.1.suit() == suit);
        return rounds.count() <= 2
            && situation.others.suit(suit).len() > situation.ours.suit(suit).len();
    }
    let declarer = situation.view.setting.declarer;
    let has_yet_to_play = usize::from(declarer.places_from(play.leader()) > trick.place);
    situation.dummy.suit(suit).len() >= 3
        && situation.is_likely(|deal| deal.hand(declarer).suit(suit).len() > has_yet_to_play)
}

/// For a card of the suit led that heads the trick.
fn high(situation: &Situation<'_>, trick: &Trick, card: Card) -> Maxim {
    let contenders = situation.hand.over(trick.winning);
    let equals = contenders.equals(card, situation.threats_to(card));
    let is_cheapest = equals.bottom() == Some(card);
    let is_highest = equals.top() == contenders.top();
    if situation.defends && is_cheapest {
        if trick.place == 1 && contenders.bottom() == Some(card) && should_cover(situation, trick) {
            return COVER;
        }
        // An honour that sits over one of dummy's is often better kept there.
        let next = contenders.under(card).top().filter(|next| next.rank() >= 9);
        let guards_dummy =
            next.is_some_and(|next| !situation.dummy.under(card).over(next).is_empty());
        let forces_more = !situation.threats_to(card).over(trick.winning).under(card).is_empty();
        let partners_will_do = trick.is_partners && !(is_spot(trick.winning) && forces_more);
        if trick.place == 2 && is_highest && !guards_dummy && !partners_will_do {
            return if equals.len() > 1 { LOWEST_OF_EQUALS } else { THIRD_HAND_HIGH };
        }
    }
    match situation.holds(card) {
        true if !is_cheapest => WIN_HIGH,
        true if situation.defends && trick.place == 1 => RISE,
        true if trick.place == 2 && !situation.defends => WIN_WITHOUT_FINESSE,
        true => WIN_CHEAPLY,
        false if is_highest => RISE,
        false if card.rank() >= 8 => FINESSE,
        false => DUCK,
    }
}

/// Whether the lead is dummy's last honour of a run, in a side suit.
fn should_cover(situation: &Situation<'_>, trick: &Trick) -> bool {
    let is_dummys = situation.play.leader() == situation.view.setting.declarer.partner();
    let touches = |card: Card| card.rank().abs_diff(trick.led.rank()) == 1;
    is_dummys
        && trick.led.rank() >= 11
        && !situation.is_trump(trick.led)
        && !situation.dummy.suit(trick.led.suit()).cards().any(touches)
}

fn discard(situation: &Situation<'_>, card: Card) -> Maxim {
    let holding = situation.hand.suit(card.suit());
    let top = holding.top().unwrap_or(card);
    let (merit, action) = if matches_dummys_length(situation, holding) {
        GIVE_UP_LENGTH
    } else if situation.is_master(card) {
        THROW_A_WINNER
    } else if !is_spot(top) && holding.len() == situation.others.over(top).len() + 1 {
        UNGUARD
    } else {
        let (merit, action) = if is_spot(top) { IDLE_CARD } else { SPARE_CARD };
        let keeps_length =
            |suit: &Suit| matches_dummys_length(situation, situation.hand.suit(*suit));
        match Suit::ALL.iter().any(keeps_length) {
            true => (merit, "Discards, keeping length with dummy"),
            false => (merit, action),
        }
    };
    if holding.bottom() == Some(card) { (merit, action) } else { (merit + UNBLOCK.0, UNBLOCK.1) }
}

/// Whether a defender's `holding` is just long enough to stop dummy's long card in a side suit.
fn matches_dummys_length(situation: &Situation<'_>, holding: Hand) -> bool {
    holding.top().is_some_and(|top| {
        situation.defends
            && !situation.is_trump(top)
            && holding.len() >= 4
            && holding.len() <= situation.dummy.suit(top.suit()).len()
            && !situation.dummy.under(top).is_empty()
    })
}

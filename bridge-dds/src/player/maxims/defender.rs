//! Maxims for a defender's lead: which suit, and then which card of it.

use super::{Advice, Maxim, SETTING_TRICK, Situation};
use crate::player::conventions::{Leads, Occasion};
use crate::player::holding::Holding;
use crate::{Card, Hand, Seat, Strain};

const GIVE_A_RUFF: Maxim = (2.0, "Gives partner a ruff");
const RETURN: Maxim = (0.8, "Returns partner's suit");
const CONTINUE: Maxim = (0.3, "Continues the suit");
const PARTNERS_SUIT: Maxim = (1.8, "Leads partner's suit");
const SEQUENCE: Maxim = (1.2, "Leads from a sequence");
const SINGLETON: Maxim = (0.8, "Leads for a ruff");
const LONG_SUIT: Maxim = (1.0, "Attacks in a long suit");
const FOUR_CARD_SUIT: Maxim = (0.3, "Attacks in a four-card suit");
const NEW_SUIT: Maxim = (0.0, "Opens a new suit");
const CASH: Maxim = (0.0, "Cashes a winner");
const EXIT: Maxim = (0.0, "Gets off lead");
const TRUMP: Maxim = (-0.2, "Leads a trump");
const FORCE_DUMMY: Maxim = (-0.3, "Makes dummy ruff");
const DECLARERS_SUIT: Maxim = (-0.5, "Leads declarer's suit");
const ACE_AGAINST_A_SLAM: Maxim = (0.0, "Cashes an ace against the slam");
const UNSUPPORTED_ACE: Maxim = (-2.5, "Lays down an unsupported ace");
const UNDERLEAD: Maxim = (-3.5, "Underleads an ace");

/// The merit lost by a card that would mislead partner.
const MISLEADING: f64 = 2.5;
/// The merit lost by the standard honour where the table has a spot card, or the reverse.
const UNUSUAL: f64 = 1.2;
/// Once dummy is down the search knows more, and the customs of the opening lead count for less.
const AFTER_THE_OPENING: f64 = 0.5;

pub(super) fn lead(situation: &Situation<'_>, card: Card) -> Advice {
    let (play, seat, suit) = (situation.play, situation.seat, card.suit());
    let (holding, occasion) =
        (situation.hand.suit(suit), Occasion::of(&situation.history, seat, suit));
    let leads = Leads::from(holding, play.deal()[seat].suit(suit), occasion, play.strain());
    let weight = if play.tricks_left() == 13 { 1.0 } else { AFTER_THE_OPENING };

    let (merit, action) = if situation.is_setting_trick() && situation.holds(card) {
        SETTING_TRICK
    } else if situation.is_likely(|deal| situation.ruffs(deal.hand(seat.partner()), suit)) {
        GIVE_A_RUFF
    } else if occasion == Occasion::Fresh {
        let (merit, action) = new_suit(situation, card, &leads);
        (weight * merit, action)
    } else {
        old_suit(situation, card)
    };
    let manner = leads.usual.filter(|usual| usual.0 == card).map(|usual| usual.1);
    let is_ace_against_a_suit = card.rank() == 14 && play.strain() != Strain::NoTrump;
    let lapse = match leads.usual {
        _ if !leads.allow(card) => MISLEADING,
        Some((usual, _)) if usual != card && holding.len() == 2 => MISLEADING,
        Some((usual, _)) if usual != card && !is_ace_against_a_suit => UNUSUAL,
        _ => 0.0,
    };
    Advice { card, merit: merit - weight * lapse, action, manner }
}

fn new_suit(situation: &Situation<'_>, card: Card, leads: &Leads) -> Maxim {
    let (setting, suit) = (&situation.view.setting, card.suit());
    let (holding, in_no_trump) =
        (situation.hand.suit(suit), situation.play.strain() == Strain::NoTrump);
    let was_bid = |seat: Seat| *setting.shown(seat).length(suit).start() >= 4;
    let holds = |rank: u8| Card::new(suit, rank).is_some_and(|card| holding.contains(card));
    let is_partners = was_bid(situation.seat.partner());

    if situation.is_trump(card) {
        TRUMP
    } else if !in_no_trump && holds(14) && !holds(13) {
        match card.rank() {
            14 if is_partners => (0.0, PARTNERS_SUIT.1),
            14 if setting.contract.bid.level() >= 6 => ACE_AGAINST_A_SLAM,
            14 => UNSUPPORTED_ACE,
            _ => UNDERLEAD,
        }
    } else if is_partners {
        PARTNERS_SUIT
    } else if was_bid(setting.declarer) || was_bid(setting.declarer.partner()) {
        DECLARERS_SUIT
    } else if leads.usual.is_some_and(|(usual, _)| is_solid(holding, usual, in_no_trump)) {
        SEQUENCE
    } else {
        match holding.len() {
            1 if !situation.trumps_in(situation.hand).is_empty() => SINGLETON,
            4 if in_no_trump => FOUR_CARD_SUIT,
            5.. if in_no_trump => LONG_SUIT,
            _ => NEW_SUIT,
        }
    }
}

/// Whether `card` heads a sequence that is safe to lead from: three cards with at most one gap,
/// or against a suit the ace-king or king-queen.
fn is_solid(holding: Hand, card: Card, in_no_trump: bool) -> bool {
    let mut gaps = holding.under(card).cards().map(|lower| card.rank() - lower.rank());
    card.rank() >= 11
        && holding.top() == Some(card)
        && gaps.next() == Some(1)
        && (gaps.next().is_some_and(|gap| gap <= 3) || (!in_no_trump && card.rank() >= 13))
}

fn old_suit(situation: &Situation<'_>, card: Card) -> Maxim {
    match situation.first_to_lead(card.suit()) {
        _ if situation.is_trump(card) => TRUMP,
        _ if situation.ruffs(situation.dummy, card.suit()) => FORCE_DUMMY,
        Some(seat) if seat == situation.seat.partner() => RETURN,
        Some(seat) if seat == situation.seat => CONTINUE,
        _ if situation.is_master(card) => CASH,
        _ => EXIT,
    }
}

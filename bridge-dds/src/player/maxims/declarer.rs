//! Maxims for a lead from declarer's hand or from dummy.
//!
//! Their order is the textbook's: draw trumps, set up tricks while the other suits are stopped,
//! cash what needs no guess, and leave tenaces and stoppers until last.

use super::{Maxim, Situation};
use crate::Card;
use crate::player::holding::{Holding, is_spot};

const DRAW_TRUMPS: Maxim = (1.0, "Draws trumps");
const DRAW_TRUMPS_LOW: Maxim = (0.9, "Draws trumps");
const RUFF_A_LOSER: Maxim = (0.3, "Leads a loser to ruff");
const DRIVE_OUT: Maxim = (0.3, "Drives out a stopper");
const RUN_A_SUIT: Maxim = (0.2, "Cashes a sure winner");
const TEST_A_SUIT: Maxim = (0.1, "Cashes a top card of a long suit");
const TOWARDS_STRENGTH: Maxim = (0.0, "Leads towards the high cards");
const FINESSE: Maxim = (0.0, "Leads an honour through the defender");
const GIVE_UP: Maxim = (0.0, "Gives up a trick");
const SPEND_A_TRUMP: Maxim = (-0.1, "Plays a trump");
const SPEND_A_STOPPER: Maxim = (-0.1, "Cashes a winner");
const CROSS: Maxim = (-0.1, "Crosses to the other hand");

pub(super) fn lead(situation: &Situation<'_>, card: Card) -> Maxim {
    let suit = card.suit();
    let (ours, theirs) = (situation.ours.suit(suit), situation.others.suit(suit));
    let (holding, opposite) = (situation.hand.suit(suit), ours - situation.hand);
    let longer = holding.len().max(opposite.len());
    let masters = theirs.top().map_or(ours, |best| ours.over(best));
    if situation.is_trump(card) {
        // A lone master trump takes its trick anyway, and would draw two of ours.
        let is_worth_drawing = theirs.len() > 1 || (theirs.len() == 1 && !masters.is_empty());
        let has_control = ours.len() > theirs.len() || masters.len() >= theirs.len();
        return match (is_worth_drawing && has_control, masters.contains(card)) {
            (true, true) => DRAW_TRUMPS,
            (true, false) => DRAW_TRUMPS_LOW,
            (false, _) => SPEND_A_TRUMP,
        };
    }
    let is_master = masters.contains(card);
    if !is_master && situation.ruffs(situation.ours - situation.hand, suit) {
        return RUFF_A_LOSER;
    }
    let is_solid = masters.len() >= longer.min(theirs.len());
    let is_long = ours.len() > theirs.len();
    let may_be_ruffed = !situation.trumps_in(situation.others).is_empty();
    if is_master {
        return match (may_be_ruffed, is_long, is_solid) {
            (false, true, true) => RUN_A_SUIT,
            (false, true, false) => TEST_A_SUIT,
            _ => SPEND_A_STOPPER,
        };
    }
    let best = ours.top().unwrap_or(card);
    let sequence = ours.equals(best, theirs);
    let forces_a_stopper = masters.is_empty()
        && sequence.len().min(longer) > theirs.over(best).len()
        && (sequence.contains(card) || !(sequence & opposite).is_empty());
    if forces_a_stopper {
        DRIVE_OUT
    } else if is_solid && !(masters & opposite).is_empty() {
        if is_long && !may_be_ruffed { (RUN_A_SUIT.0, CROSS.1) } else { CROSS }
    } else if opposite.over(card).top().is_none_or(is_spot) {
        GIVE_UP
    } else if is_spot(card) {
        TOWARDS_STRENGTH
    } else {
        FINESSE
    }
}

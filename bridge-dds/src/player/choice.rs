//! Choosing a card: the maxims propose, and the search must show cause to overrule them.

use super::View;
use super::conventions::{count_cards, idle_spots, is_count_due};
use super::maxims::Advice;
use super::sheet::{Gain, Purpose, Sheet, TIE};
use crate::Card;

/// However noisy the search, a point of merit excuses at most this chance of the goal, with twice
/// as much of a trick.
const MOST_PER_MERIT: f64 = 0.03;
/// The error, in tricks, that an estimate keeps however many deals it is averaged over.
const ESTIMATE_BIAS: f64 = 0.08;
/// The most, in tricks, by which estimates of two spot cards that are alike differ by chance.
const SPOT_NOISE: f64 = 0.05;

/// What `challenger` must gain over `holder` to replace it: a standard error for each point of
/// merit that it lacks.
pub(super) fn burden(holder: &Advice, challenger: &Advice, error: f64, purpose: Purpose) -> f64 {
    let unit = error.min(MOST_PER_MERIT * (purpose.stake + 2.0));
    (holder.merit - challenger.merit) * unit + TIE
}

/// The card that is left when each of `ranked`, in turn, has challenged the best before it.
pub(super) fn settle_by(
    ranked: &[Advice],
    purpose: Purpose,
    gain: impl Fn(Card, Card) -> Gain,
) -> Advice {
    let duel = |holder: Advice, challenger: Advice| {
        let Gain { mean, error } = gain(challenger.card, holder.card);
        if mean > burden(&holder, &challenger, error, purpose) { challenger } else { holder }
    };
    ranked.iter().copied().reduce(duel).expect("there is a legal card")
}

/// As [`settle_by`], with the results of open-card play.
pub(super) fn settle(ranked: &[Advice], sheet: &Sheet) -> Advice {
    let least_error = if sheet.lookahead.is_some() { ESTIMATE_BIAS } else { 0.0 };
    settle_by(ranked, sheet.purpose, |card, other| {
        let gain = sheet.gain(card, other);
        Gain { error: gain.error.max(least_error), ..gain }
    })
}

/// `chosen`, or in its place the spot card that gives count, if one is due and costs nothing.
pub(super) fn with_count(view: &View, sheet: &Sheet, chosen: Advice) -> Advice {
    let (play, seat, suit) = (&view.play, view.to_play(), chosen.card.suit());
    let holding = play.hand(seat).suit(suit);
    let idle = idle_spots(holding, play.current_trick(), play.strain());
    let is_due = play.size() == 13
        && !seat.is_with(view.setting.declarer)
        && is_count_due(&play.history().collect::<Vec<_>>(), seat, suit);
    if !is_due || idle.len() < 2 || !idle.contains(chosen.card) {
        return chosen;
    }
    let costs_nothing = |&card: &Card| {
        let Gain { mean, error } = sheet.gain(card, chosen.card);
        mean > -TIE - if sheet.lookahead.is_some() { error.min(SPOT_NOISE) } else { 0.0 }
    };
    let manner = match holding.len() % 2 {
        0 => "signalling an even number",
        _ => "signalling an odd number",
    };
    let signal = count_cards(holding, idle).into_iter().find(costs_nothing);
    signal.map_or(chosen, |card| Advice { card, manner: Some(manner), ..chosen })
}

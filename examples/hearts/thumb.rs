//! A short rule of thumb: duck when you can, and shed what is dangerous when you cannot follow.

use bestreply::{Limits, Report, SearchError};
use bestreply_sampling::ViewAgent;

use crate::cards::*;
use crate::rules::{Hearts, winning_place};
use crate::sight::Sight;

/// The queen of spades, and the two cards that can be made to take it.
const HIGH_SPADES: Cards = QUEEN_OF_SPADES * 0b111;

/// It looks only at the mover's own cards and at the table.
pub fn rule_of_thumb(game: &Hearts) -> Option<Card> {
    let (legal, trick) = (game.legal(), game.trick());
    let or_any = |wanted: Cards| if legal & wanted == 0 { legal } else { legal & wanted };
    match trick.first() {
        _ if game.passes_left > 0 => most_dangerous(legal),
        None => each(or_any(!HIGH_SPADES)).min_by_key(|card| card.rank()),
        Some(led) if legal & led.suit() == 0 => most_dangerous(legal),
        Some(_) if game.history().len() < 4 => each(legal).last(),
        Some(_) => match legal & trick[winning_place(trick)].below() {
            0 if trick.len() == 3 => each(or_any(!QUEEN_OF_SPADES)).last(),
            0 => each(or_any(!QUEEN_OF_SPADES)).next(),
            ducks if ducks & QUEEN_OF_SPADES != 0 => each(QUEEN_OF_SPADES).next(),
            ducks => each(ducks).last(),
        },
    }
}

/// The queen of spades, then the spades above it, then the highest card, counting hearts higher.
pub fn most_dangerous(cards: Cards) -> Option<Card> {
    let danger = |card: &Card| card.rank() + 3 * u8::from(card.bit() & HEARTS != 0);
    each(cards & HIGH_SPADES).next().or_else(|| each(cards).max_by_key(danger))
}

/// The rule of thumb as a player.
pub struct Thumb;

impl ViewAgent<Sight> for Thumb {
    fn choose(&mut self, sight: &Sight, _: &Limits) -> Result<Report<Card>, SearchError> {
        rule_of_thumb(&sight.known).map(Report::unsearched).ok_or(SearchError::GameOver)
    }

    fn reset(&mut self, _seed: u64) {}
}

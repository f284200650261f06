//! Rolling a game's dice.

use crate::{Game, Rng};

/// Draws one of the rolls that are due, each as often as its [weight](Game::chance_weight) says.
///
/// It answers `None` if a seat is to choose, or the game is over. `scratch` is a list to reuse
/// between calls. [`Record::roll`](crate::Record::roll) draws a roll and plays it.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply::{Rng, draw_roll};
/// use bestreply_ur::Ur;
///
/// let (mut game, mut rng, mut scratch) = (Ur::default(), Rng::new(1), Vec::new());
/// let roll = draw_roll(&game, &mut rng, &mut scratch).expect("Ur begins with a roll");
/// game.play(roll);
/// assert_eq!(draw_roll(&game, &mut rng, &mut scratch), None);
/// ```
#[inline]
pub fn draw_roll<G: Game>(game: &G, rng: &mut Rng, scratch: &mut Vec<G::Move>) -> Option<G::Move> {
    if !(G::HAS_CHANCE && game.is_chance()) || game.outcome().is_some() {
        return None;
    }
    scratch.clear();
    game.moves(scratch);
    let weight = |roll: G::Move| u64::from(game.chance_weight(roll));
    let total: u64 = scratch.iter().map(|&roll| weight(roll)).sum();
    let mut ticket = ((u128::from(rng.word()) * u128::from(total)) >> 64) as u64;
    scratch.iter().copied().find(|&roll| {
        let found = ticket < weight(roll);
        ticket = ticket.saturating_sub(weight(roll));
        found
    })
}

//! Walks of a game tree that test and time the rules alone.

use crate::{Game, Rng, draw_roll, with_cpu_features};

/// Counts the move sequences of exactly `depth` plies. It stops at every ending but repetition.
///
/// Compare the counts with known ones to test a move generator.
///
/// ```
/// use bestreply::perft;
/// use bestreply_connect_four::ConnectFour;
///
/// assert_eq!(perft(&ConnectFour::default(), 3), 7 * 7 * 7);
/// ```
pub fn perft<G: Game>(game: &G, depth: u32) -> u64 {
    count(&mut game.clone(), depth, &mut Vec::new())
}

fn count<G: Game>(game: &mut G, depth: u32, spare_lists: &mut Vec<Vec<G::Move>>) -> u64 {
    if depth == 0 {
        return 1;
    }
    if game.outcome().is_some() {
        return 0;
    }
    let mut moves = spare_lists.pop().unwrap_or_default();
    moves.clear();
    game.moves(&mut moves);
    let nodes = if depth == 1 {
        moves.len() as u64
    } else {
        moves.iter().map(|&mv| game.with_move(mv, |next| count(next, depth - 1, spare_lists))).sum()
    };
    spare_lists.push(moves);
    nodes
}

/// Plays random moves until the game ends or `max_plies` are played, and returns their number.
/// Rolls go by weight, and repetition ends nothing. `scratch` is a list to reuse between calls.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply::{Rng, random_playout};
/// use bestreply_connect_four::ConnectFour;
///
/// let mut game = ConnectFour::default();
/// let plies = random_playout(&mut game, 100, &mut Rng::new(1), &mut Vec::new());
/// assert!(game.outcome().is_some() && plies <= 42);
/// ```
pub fn random_playout<G: Game>(
    game: &mut G,
    max_plies: u32,
    rng: &mut Rng,
    scratch: &mut Vec<G::Move>,
) -> u32 {
    with_cpu_features(
        #[inline(always)]
        || {
            let mut plies = 0;
            while plies < max_plies && game.outcome().is_none() {
                let roll = draw_roll(game, rng, scratch);
                let Some(mv) = roll.or_else(|| game.random_move(rng, scratch)) else { break };
                game.play(mv);
                plies += 1;
            }
            plies
        },
    )
}

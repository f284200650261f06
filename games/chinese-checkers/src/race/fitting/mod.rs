//! Learning the race network by play, with TD(λ) and plain gradient descent.

mod descent;
mod games;

use bestreply_gametree::{Rng, with_cpu_features};
use descent::Weights;
use games::play;

use super::network::{HOLES, Network};
use crate::board::PLACES;

const GAMES_PER_BATCH: usize = 32;
const FIRST_RATE: f32 = 0.002;

/// The contents of the network's file after `games` games, with `note` in its header.
#[doc(hidden)]
pub fn fit_race(games: usize, note: &str) -> Vec<u8> {
    let mut rng = Rng::new(1);
    let mut weights = Weights::new(&mut rng);
    let written = super::opponents_evaluation();
    let mirrored = PLACES.map(|(x, y)| PLACES.iter().position(|&place| place == (-x - y, y)));
    let mirror = |input: usize| input / HOLES * HOLES + mirrored[input % HOLES].unwrap_or(0);
    for played in (0..games).step_by(GAMES_PER_BATCH) {
        let (network, mut samples) = (Network::read(&weights.to_bytes()), Vec::new());
        let rate = FIRST_RATE * (1.0 - played as f32 / games as f32).max(0.02);
        with_cpu_features(
            #[inline(always)]
            || {
                for _ in 0..GAMES_PER_BATCH {
                    play(&network, &written, &mut rng, &mut samples);
                }
                rng.shuffle(&mut samples);
                for (inputs, target) in &mut samples {
                    if rng.below(2) == 0 {
                        inputs.iter_mut().for_each(|input| *input = mirror((*input).into()) as u8);
                    }
                    weights.descend(inputs, *target, rate);
                }
            },
        );
    }
    [format!("bestreply-race 1\nnote {note}\n").into_bytes(), weights.to_bytes()].concat()
}

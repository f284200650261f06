//! How promising each move looks before it is searched.

use bestreply_gametree::Game;

/// Move priors of your own, such as a policy network's. A closure will do.
///
/// ```
/// use bestreply::Puct;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, Column, ConnectFour};
///
/// let uniform = |_: &ConnectFour, _: &[Column], weights: &mut [f32]| weights.fill(1.0);
/// let mut engine = Puct::new(Classic).with_priors(uniform);
/// assert_eq!(engine.search(&ConnectFour::default(), Limits::nodes(100))?.nodes, 100);
/// # Ok::<(), bestreply::SearchError>(())
/// ```
pub trait Priors<G: Game>: Send + Sync {
    /// Gives each of the legal `moves` a weight of zero or more, on any scale. `weights` arrives
    /// with those of [`FromEvaluation`], to be replaced or adjusted. Rolls are never asked about.
    fn weigh(&self, game: &G, moves: &[G::Move], weights: &mut [f32]);
}

impl<G: Game, F: Fn(&G, &[G::Move], &mut [f32]) + Send + Sync> Priors<G> for F {
    #[inline]
    fn weigh(&self, game: &G, moves: &[G::Move], weights: &mut [f32]) {
        self(game, moves, weights);
    }
}

/// The default priors: a move weighs less, the further its evaluation falls short of the best's.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply::{FromEvaluation, Puct};
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut player: Puct<ConnectFour, Classic, FromEvaluation> = Puct::new(Classic);
/// let report = player.search(&ConnectFour::after("12121")?, Limits::nodes(100))?;
/// assert_eq!(report.best_move.to_string(), "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FromEvaluation;

impl<G: Game> Priors<G> for FromEvaluation {
    #[inline]
    fn weigh(&self, _game: &G, _moves: &[G::Move], _weights: &mut [f32]) {}
}

/// A move whose value is this much under the best gets a quarter of its weight.
const LEAN: f32 = 0.3;
/// Every move keeps this much of an even share, so that a wrong prior only delays it.
const EVEN_PART: f32 = 0.02;

pub(super) fn weight_of(shortfall: f32) -> f32 {
    let root = LEAN / (LEAN + shortfall);
    root * root
}

/// Makes weights add up to 1. Any that is no positive number counts as zero.
pub(super) fn normalise(weights: &mut [f32]) {
    let sound = |weight: f32| if weight > 0.0 { weight.min(1e30) } else { 0.0 };
    let total: f32 = weights.iter().map(|&weight| sound(weight)).sum();
    let even = 1.0 / weights.len() as f32;
    for weight in weights {
        let share = if total > 0.0 { sound(*weight) / total } else { even };
        *weight = (1.0 - EVEN_PART) * share + EVEN_PART * even;
    }
}

//! Options and players under serde.

use bestreply_gametree::{Evaluator, Game, Level, Rng};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{MctsOptions, Puct};

#[derive(Serialize, Deserialize)]
#[serde(remote = "MctsOptions", default = "MctsOptions::default")]
struct Unchecked {
    exploration: f32,
    memory_mib: usize,
    threads: usize,
    lines: usize,
    proofs: bool,
    minimax_weight: f32,
    reuse: bool,
    curve: Option<i32>,
    tree: usize,
}

impl Serialize for MctsOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Unchecked::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for MctsOptions {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Unchecked::deserialize(input)?.checked().map_err(D::Error::custom)
    }
}

/// A [`Puct`] without its evaluator, its priors and its tree, ready for serde.
///
/// ```
/// use bestreply::Puct;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut player = Puct::new(Classic).level(Level::Medium, 7);
/// let json = serde_json::to_string(&player.save())?;
/// let mut restored = Puct::restore(serde_json::from_str(&json)?, Classic);
///
/// let game = ConnectFour::default();
/// let expected = player.search(&game, Limits::default())?.best_move;
/// assert_eq!(restored.search(&game, Limits::default())?.best_move, expected);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedPuct {
    options: MctsOptions,
    level: Level,
    rng: Rng,
}

impl<G: Game, E, P> Puct<G, E, P> {
    /// Its level, its options and its generator.
    pub fn save(&self) -> SavedPuct {
        SavedPuct { options: self.options.clone(), level: self.level, rng: self.rng.clone() }
    }
}

impl<G: Game, E: Evaluator<G>> Puct<G, E> {
    /// The player that was saved. On one thread, the first four levels go on with the same moves.
    pub fn restore(saved: SavedPuct, evaluator: E) -> Self {
        let mut player = Self::new(evaluator);
        (player.options, player.level, player.rng) = (saved.options, saved.level, saved.rng);
        player
    }
}

//! Options and opponents under serde.

use bestreply_alphabeta::OptionsError;
use bestreply_alphabeta::task::Ability;
use bestreply_gametree::{Evaluator, Game, Rng};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{DiceEngine, DiceOpponent, ExpectimaxOptions, Turns};

#[derive(Serialize, Deserialize)]
#[serde(remote = "ExpectimaxOptions", default = "ExpectimaxOptions::default")]
struct Unchecked {
    table: bool,
    star1: bool,
    star2: bool,
    threads: usize,
    hash_mib: usize,
    lines: usize,
    shuffle: bool,
    tree: usize,
}

impl Serialize for ExpectimaxOptions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Unchecked::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for ExpectimaxOptions {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Unchecked::deserialize(input)?.checked().map_err(D::Error::custom)
    }
}

/// A [`DiceOpponent`] without its evaluator and its table, ready for serde.
///
/// ```
/// use bestreply::DiceOpponent;
/// use bestreply::prelude::*;
/// use bestreply_ur::{Classic, Ur};
///
/// let mut opponent = Expectimax::new(Classic).level(Level::Medium, 7);
/// let json = serde_json::to_string(&opponent.save())?;
/// let saved = serde_json::from_str(&json)?;
/// let mut restored: DiceOpponent<_, _> = DiceOpponent::restore(saved, Classic)?;
///
/// let game: Ur = "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4".parse()?;
/// let expected = opponent.search(&game, Limits::default())?.best_move;
/// assert_eq!(restored.search(&game, Limits::default())?.best_move, expected);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedDiceOpponent {
    ability: Ability,
    options: ExpectimaxOptions,
    rng: Rng,
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceOpponent<G, E, T> {
    /// Its level, its options and its generator.
    pub fn save(&self) -> SavedDiceOpponent {
        let (options, rng) = (self.engine.options.clone(), self.engine.rng.clone());
        SavedDiceOpponent { ability: self.ability, options, rng }
    }

    /// The opponent that was saved. The first four levels go on with the same moves.
    ///
    /// # Errors
    /// If its table does not fit in memory.
    pub fn restore(saved: SavedDiceOpponent, evaluator: E) -> Result<Self, OptionsError> {
        let mut engine = DiceEngine::with_options(evaluator, saved.options)?;
        engine.rng = saved.rng;
        Ok(Self { engine, ability: saved.ability })
    }
}

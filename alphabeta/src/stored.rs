//! Options and opponents under serde.

use bestreply_gametree::{Evaluator, Game, Level, Rng};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::options::MAX_TREE_PLIES;
use crate::task::Ability;
use crate::{Engine, Feature, Opponent, Options, OptionsError, Sliced, Tree};

impl Serialize for Feature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Feature {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        let found = Self::ALL.iter().find(|feature| feature.name().eq_ignore_ascii_case(&name));
        found.copied().ok_or_else(|| D::Error::custom(format!("{name:?} is no search feature")))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
struct StoredOptions {
    /// Stored apart from `off`, so that it also turns off the selective features of later releases.
    exact: bool,
    off: Vec<Feature>,
    threads: usize,
    hash_mib: usize,
    lines: usize,
    shuffle: bool,
    tree: usize,
}

impl From<&Options> for StoredOptions {
    fn from(options: &Options) -> Self {
        let Options { features, threads, hash_mib, lines, shuffle, tree } = *options;
        let off = Feature::ALL.iter().copied().filter(|&feature| !features.has(feature)).collect();
        Self { exact: features == features.exact(), off, threads, hash_mib, lines, shuffle, tree }
    }
}

impl Default for StoredOptions {
    fn default() -> Self {
        Self::from(&Options::default())
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredOptions::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let StoredOptions { exact, off, threads, hash_mib, lines, shuffle, tree } =
            Deserialize::deserialize(input)?;
        OptionsError::check(threads, hash_mib, lines).map_err(D::Error::custom)?;
        if tree > MAX_TREE_PLIES {
            return Err(D::Error::custom(OptionsError::TreePlies(tree)));
        }
        let options = Self { threads, hash_mib, lines, shuffle, tree, ..Self::default() };
        let options = if exact { options.exact() } else { options };
        Ok(off.into_iter().fold(options, |options, feature| options.feature(feature, false)))
    }
}

/// An [`Opponent`] without its evaluator and its table, ready for serde.
///
/// ```
/// use bestreply::Opponent;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut opponent = AlphaBeta::new(Classic).level(Level::Medium, 7);
/// let json = serde_json::to_string(&opponent.save())?;
/// let mut restored: Opponent<_, _> = Opponent::restore(serde_json::from_str(&json)?, Classic)?;
///
/// let game = ConnectFour::default();
/// let expected = opponent.search(&game, Limits::default())?.best_move;
/// assert_eq!(restored.search(&game, Limits::default())?.best_move, expected);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedOpponent {
    ability: Ability,
    options: Options,
    rng: Rng,
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Opponent<G, E, T> {
    /// Its level, its options and its generator.
    pub fn save(&self) -> SavedOpponent {
        let (options, rng) = (self.engine.options.clone(), self.engine.rng.clone());
        SavedOpponent { ability: self.ability, options, rng }
    }

    /// The opponent that was saved. The first four levels go on with the same moves.
    ///
    /// # Errors
    /// If its table does not fit in memory.
    pub fn restore(saved: SavedOpponent, evaluator: E) -> Result<Self, OptionsError> {
        let mut engine = Engine::with_options(evaluator, saved.options)?;
        engine.rng = saved.rng;
        Ok(Self::new(engine, saved.ability))
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Sliced<G, E, T> {
    /// As [`Opponent::save`], without any search that is under way. With no level it is `master`.
    pub fn save(&self) -> SavedOpponent {
        let (options, rng) = (self.engine.options.clone(), self.engine.rng.clone());
        SavedOpponent {
            ability: self.ability.unwrap_or(Ability::Level(Level::Master)),
            options,
            rng,
        }
    }
}

//! Inputs for a game that gives none: the values that its `Hash` writes, place by place.

mod survey;
mod values;

use bestreply_gametree::engine::Field;
use bestreply_gametree::{Game, Inputs};

use crate::layout::within;
use values::{Value, for_each_value};

/// What becomes of the value at one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    /// It never changes, or is itself a hash.
    Skipped,
    /// Each of its low bits is an input.
    Bits(u8),
    /// Each of `count` values, from `least` up, is an input.
    Choice { least: i64, count: u8 },
}

impl Place {
    fn size(self) -> usize {
        match self {
            Self::Skipped => 0,
            Self::Bits(size) | Self::Choice { count: size, .. } => size.into(),
        }
    }

    #[inline(always)]
    fn members(self, value: i64) -> u64 {
        match self {
            Self::Skipped => 0,
            Self::Bits(size) => within(value as u64, size.into()),
            Self::Choice { least, count } => {
                1 << value.saturating_sub(least).clamp(0, i64::from(count) - 1)
            }
        }
    }
}

/// How a game's hashed values become inputs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    places: Vec<Place>,
    /// By place: whether it is an `Option`, whose content shares the place.
    optional: Vec<bool>,
}

impl Recipe {
    /// Packs the places into as few sets as will hold them, so that all update incrementally.
    #[inline(always)]
    fn pack(place: Place, members: u64, word: &mut (u64, usize), inputs: &mut impl Inputs) {
        if word.1 + place.size() > 64 {
            inputs.set(word.0, word.1);
            *word = (0, 0);
        }
        *word = (word.0 | members.unbounded_shl(word.1 as u32), word.1 + place.size());
    }

    #[inline(always)]
    pub(crate) fn write<G: Game>(&self, game: &G, inputs: &mut impl Inputs) {
        let (mut places, mut word) = (self.places.iter(), (0, 0));
        for_each_value(
            game,
            &self.optional,
            #[inline(always)]
            |Value { number, .. }| {
                if let Some(&place) = places.next() {
                    Self::pack(place, place.members(number), &mut word, inputs);
                }
            },
        );
        inputs.set(word.0, word.1);
    }

    pub(crate) fn fields(&self) -> Vec<Field> {
        let (mut written, mut word) = (bestreply_gametree::engine::Written::default(), (0, 0));
        self.places.iter().for_each(|&place| Self::pack(place, 0, &mut word, &mut written));
        written.set(word.0, word.1);
        written.fields
    }

    pub(crate) fn fits<G: Game>(&self, game: &G) -> bool {
        let mut count = 0;
        for_each_value(game, &self.optional, |_| count += 1);
        count == self.places.len() || game.outcome().is_some()
    }

    /// A word a place: `-`, `bitsN` or `N@LEAST`, with `?` after an `Option`.
    pub(crate) fn to_text(&self) -> String {
        let word = |(place, &optional): (&Place, &bool)| {
            let mark = if optional { "?" } else { "" };
            match place {
                Place::Skipped => format!("-{mark}"),
                Place::Bits(size) => format!("bits{size}{mark}"),
                Place::Choice { least, count } => format!("{count}@{least}{mark}"),
            }
        };
        self.places.iter().zip(&self.optional).map(word).collect::<Vec<_>>().join(" ")
    }

    pub(crate) fn from_text(text: &str) -> Option<Self> {
        let size = |text: &str| text.parse().ok().filter(|size| (1..=64).contains(size));
        let read = |word: &str| {
            let bare = word.trim_end_matches('?');
            let place = match (bare.strip_prefix("bits"), bare.split_once('@')) {
                (Some(bits), _) => Place::Bits(size(bits)?),
                (_, Some((count, least))) => {
                    Place::Choice { least: least.parse().ok()?, count: size(count)? }
                }
                _ => (bare == "-").then_some(Place::Skipped)?,
            };
            Some((place, bare != word))
        };
        let (places, optional) = text.split_whitespace().map(read).collect::<Option<_>>()?;
        Some(Self { places, optional })
    }
}

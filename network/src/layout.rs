//! Which inputs a network has: the game's own, or ones derived from its `Hash`.
#![allow(missing_docs)]

use bestreply_gametree::engine::{Field, MAX_INPUTS, Written};
use bestreply_gametree::{Game, Inputs};

use crate::NetworkError;
use crate::derived::Recipe;

const DERIVED: &str = "hashed";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Declared(Vec<Field>),
    Derived(Recipe),
}

impl Layout {
    /// The inputs of the game that begins at `start`.
    pub fn of<G: Game>(start: &G) -> Result<Self, NetworkError> {
        let written = Written::of(start);
        let layout = match written.fields.is_empty() {
            true => Recipe::survey(start).map(Self::Derived),
            false => written.check().map(|()| Self::Declared(written.fields)),
        };
        layout.map_err(NetworkError::Inputs)
    }

    pub fn fields(&self) -> Vec<Field> {
        match self {
            Self::Declared(fields) => fields.clone(),
            Self::Derived(recipe) => recipe.fields(),
        }
    }

    pub fn size(&self) -> usize {
        self.fields().into_iter().map(Field::size).sum()
    }

    /// Whether `game` still describes itself in this way.
    pub fn fits<G: Game>(&self, game: &G) -> bool {
        match self {
            // A game need not describe a finished position.
            Self::Declared(fields) => {
                game.outcome().is_some() || Written::of(game).fields == *fields
            }
            Self::Derived(recipe) => recipe.fits(game),
        }
    }

    /// Adds the numbers of the inputs that are on to `active`.
    #[inline(always)]
    pub fn list<G: Game>(&self, game: &G, active: &mut Vec<u16>) {
        let mut list = List { active, offset: 0 };
        match self {
            Self::Declared(_) => game.inputs(&mut list),
            Self::Derived(recipe) => recipe.write(game, &mut list),
        }
    }

    /// As a file's header has it, such as `set50 of13`.
    pub fn to_text(&self) -> String {
        let word = |field: &Field| match field {
            Field::Set(size) => format!("set{size}"),
            Field::OneOf(size) => format!("of{size}"),
        };
        match self {
            Self::Declared(fields) => fields.iter().map(word).collect::<Vec<_>>().join(" "),
            Self::Derived(recipe) => format!("{DERIVED} {}", recipe.to_text()),
        }
    }

    pub fn from_text(text: &str) -> Option<Self> {
        let field = |word: &str| match word.strip_prefix("set") {
            Some(size) => size.parse().ok().filter(|size| (1..=64).contains(size)).map(Field::Set),
            None => {
                let size = word.strip_prefix("of")?.parse().ok();
                size.filter(|size| (1..=MAX_INPUTS).contains(size)).map(Field::OneOf)
            }
        };
        let layout = match text.strip_prefix(DERIVED) {
            Some(rest) => Self::Derived(Recipe::from_text(rest)?),
            None => Self::Declared(text.split_whitespace().map(field).collect::<Option<_>>()?),
        };
        let fields = layout.fields();
        let written = Written { values: vec![0; fields.len()], fields };
        (!written.fields.is_empty() && written.check().is_ok()).then_some(layout)
    }
}

/// The members of a set that lie within its size.
#[inline(always)]
pub(crate) fn within(members: u64, size: usize) -> u64 {
    members & !u64::MAX.unbounded_shl(size as u32)
}

struct List<'a> {
    active: &'a mut Vec<u16>,
    offset: usize,
}

impl Inputs for List<'_> {
    #[inline(always)]
    fn set(&mut self, members: u64, size: usize) {
        let (mut rest, offset) = (within(members, size), self.offset);
        self.active.extend((0..rest.count_ones()).map(|_| {
            let member = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            (offset + member) as u16
        }));
        self.offset += size;
    }

    #[inline(always)]
    fn one_of(&mut self, value: usize, size: usize) {
        self.active.push((self.offset + value.min(size.saturating_sub(1))) as u16);
        self.offset += size;
    }
}

//! A game's inputs and symmetries as they were written, and their limits.

use crate::{Game, Inputs};

/// The most inputs that a game may have.
pub const MAX_INPUTS: usize = 8192;
/// The most fields of them that may be sets.
pub const MAX_SETS: usize = 128;
/// The most symmetries that are asked for.
pub const MAX_SYMMETRIES: usize = 64;

/// The kind and size of one call to [`Inputs`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Set(usize),
    OneOf(usize),
}

impl Field {
    pub fn size(self) -> usize {
        let (Self::Set(size) | Self::OneOf(size)) = self;
        size
    }
}

/// Each field as it was written, with its members or its value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    pub fields: Vec<Field>,
    pub values: Vec<u64>,
}

impl Written {
    pub fn of<G: Game>(game: &G) -> Self {
        let mut written = Self::default();
        game.inputs(&mut written);
        written
    }

    /// Says which limit the fields break, if any.
    pub fn check(&self) -> Result<(), String> {
        for (number, (&field, &value)) in (1..).zip(self.fields.iter().zip(&self.values)) {
            match field {
                Field::Set(0 | 65..) => {
                    return Err(format!("field {number} of `inputs` is a set not of size 1 to 64"));
                }
                Field::OneOf(0) => return Err(format!("field {number} of `inputs` has size 0")),
                Field::Set(size) if value.unbounded_shr(size as u32) != 0 => {
                    let member = value.ilog2();
                    return Err(format!(
                        "field {number} of `inputs` is a set of size {size}, yet has bit {member}"
                    ));
                }
                _ => {}
            }
        }
        let total =
            self.fields.iter().fold(0, |sum: usize, field| sum.saturating_add(field.size()));
        let sets = self.fields.iter().filter(|field| matches!(field, Field::Set(_))).count();
        if total > MAX_INPUTS || sets > MAX_SETS {
            return Err(format!(
                "`inputs` writes {total} inputs with {sets} sets; \
                 the limits are {MAX_INPUTS} and {MAX_SETS}"
            ));
        }
        Ok(())
    }
}

impl Inputs for Written {
    fn set(&mut self, members: u64, size: usize) {
        self.fields.push(Field::Set(size));
        self.values.push(members);
    }

    fn one_of(&mut self, value: usize, size: usize) {
        self.fields.push(Field::OneOf(size));
        self.values.push(value as u64);
    }
}

/// Every symmetry that a position lists.
pub fn symmetries<G: Game>(game: &G) -> impl Iterator<Item = G> {
    (0..MAX_SYMMETRIES).map_while(|index| game.symmetry(index))
}

//! Endings that best play reaches.

use std::collections::HashMap;
use std::num::NonZeroU16;

use bestreply_gametree::Outcome;

/// Further kinds of ending are averaged, but not proved.
const MAX_ENDINGS: usize = 1 << 14;

/// An ending and its distance. It names the outcome by a number, which keeps nodes small.
#[derive(Clone, Copy)]
pub(crate) struct Proof {
    ending: NonZeroU16,
    plies: u16,
}

impl Proof {
    pub(crate) fn plies(self) -> u32 {
        self.plies.into()
    }

    pub(crate) fn one_ply_back(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }
}

/// The different outcomes that a tree's proofs name.
#[derive(Default)]
pub(crate) struct Endings {
    outcomes: Vec<Outcome>,
    numbers: HashMap<Outcome, NonZeroU16>,
}

impl Endings {
    /// The proof of a position that has ended in `outcome`, if there is room for it.
    pub(crate) fn proof_of(&mut self, outcome: Outcome) -> Option<Proof> {
        if self.outcomes.len() < MAX_ENDINGS && !self.numbers.contains_key(&outcome) {
            self.outcomes.push(outcome);
            self.numbers.insert(outcome, NonZeroU16::new(self.outcomes.len() as u16)?);
        }
        self.numbers.get(&outcome).map(|&ending| Proof { ending, plies: 0 })
    }

    pub(crate) fn outcome(&self, proof: Proof) -> Outcome {
        self.outcomes[usize::from(proof.ending.get()) - 1]
    }
}

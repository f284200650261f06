//! Endings that best play reaches.

use std::collections::HashMap;
use std::num::NonZeroU16;

use bestreply_gametree::{Game, Outcome, Score, Seat};

/// Further kinds of ending are averaged, but not proved.
const MAX_ENDINGS: usize = 1 << 14;

/// An ending and its distance. It names the outcome by a number, which keeps nodes small.
#[derive(Clone, Copy)]
pub(crate) struct Proof {
    ending: NonZeroU16,
    plies: u16,
}

impl Proof {
    pub(crate) fn plies_back(self, plies: u16) -> Self {
        Self { plies: self.plies.saturating_add(plies), ..self }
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

    /// The value to `seat` of a move that leads to a proved position.
    pub(crate) fn score<G: Game>(&self, game: &G, proof: Proof, seat: Seat) -> Score {
        self.outcome(proof).score(game, seat, u32::from(proof.plies) + 1)
    }

    /// The proof of a position where `mover` has a proved win, or only proved `moves`.
    pub(crate) fn proof_by_choice<G: Game>(
        &self,
        game: &G,
        mover: Seat,
        mut moves: impl Iterator<Item = Option<Proof>> + Clone,
        is_root: bool,
    ) -> Option<Proof> {
        let score = |proof: &Proof| self.score(game, *proof, mover);
        let mut proofs = moves.clone().flatten();
        let best = proofs.clone().max_by_key(score)?;
        if !score(&best).is_win() && moves.any(|proof| proof.is_none()) {
            return None;
        }
        // A seat that gains nothing by its choice may still choose who wins, or what the others
        // are paid, which proves nothing for them.
        let ties = |other| self.value(game, other, mover) == self.value(game, best, mover);
        let ends_the_search = is_root && !score(&best).is_loss();
        (ends_the_search || !proofs.any(|other| ties(other) && !self.agree(game, other, best)))
            .then(|| best.plies_back(1))
    }

    /// The proof of a position where all the `rolls` end alike. Its distance is the longest.
    pub(crate) fn proof_by_chance<G: Game>(
        &self,
        game: &G,
        mut rolls: impl Iterator<Item = Option<Proof>>,
    ) -> Option<Proof> {
        let first = rolls.next()??;
        let slowest = rolls.try_fold(first, |slowest, roll| {
            let roll = roll.filter(|&roll| self.agree(game, roll, first))?;
            Some(if roll.plies > slowest.plies { roll } else { slowest })
        });
        slowest.map(|proof| proof.plies_back(1))
    }

    fn value<G: Game>(&self, game: &G, proof: Proof, seat: Seat) -> Score {
        self.outcome(proof).score(game, seat, 0)
    }

    fn agree<G: Game>(&self, game: &G, a: Proof, b: Proof) -> bool {
        (0..game.seats()).all(|seat| self.value(game, a, seat) == self.value(game, b, seat))
    }
}

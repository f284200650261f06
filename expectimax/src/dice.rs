//! Dice that two games can share.

use bestreply_gametree::{Game, Record, Rng, Root, draw_roll, mix};

/// Keeps the dice apart from an agent that was given the same seed.
const SALT: u64 = 0xd1ce_d1ce_d1ce_d1ce;

/// Fair dice whose rolls are fixed by a seed, the seat that rolls, and the number of its turn.
///
/// In two games with the same seed, each seat gets the same luck however the moves differ. Taking
/// a move back does not change the next roll. A turn is a run of plies by one seat.
///
/// ```
/// use bestreply::{Dice, Record};
/// use bestreply_ur::Ur;
///
/// let (mut record, dice) = (Record::new(Ur::default()), Dice::new(1));
/// let roll = dice.roll(&mut record);
/// assert_eq!(dice.roll(&mut record), None); // Now a seat must choose.
/// record.undo();
/// assert_eq!(dice.roll(&mut record), roll);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dice {
    seed: u64,
}

impl Dice {
    /// The dice for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// If dice are due, plays their roll and returns it.
    pub fn roll<G: Game>(self, record: &mut Record<G>) -> Option<G::Move> {
        let game = Some(record.position()).filter(|game| G::HAS_CHANCE && game.is_chance())?;
        let seat = game.to_move();
        let (mut turns, mut rolls_in_turn, mut in_turn) = (0, 0, false);
        for earlier in Root::from(&*record).earlier() {
            if earlier.to_move() == seat {
                (rolls_in_turn, in_turn) = (rolls_in_turn + u64::from(earlier.is_chance()), true);
            } else {
                (turns, rolls_in_turn, in_turn) = (turns + u64::from(in_turn), 0, false);
            }
        }
        let facts = [self.seed, seat as u64, turns, rolls_in_turn];
        let seed = facts.into_iter().fold(SALT, |seed, fact| mix(seed ^ fact));
        let roll = draw_roll(game, &mut Rng::new(seed), &mut Vec::new())?;
        record.play(roll).ok().map(|()| roll)
    }
}

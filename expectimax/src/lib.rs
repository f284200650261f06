//! Search for games with dice: it takes the best of a seat's moves, and the average of the rolls.
//!
//! The `bestreply` crate re-exports all of this. Start from [`Expectimax`].
//!
//! ```
//! use bestreply::prelude::*;
//! use bestreply_ur::{Classic, Ur};
//!
//! let (mut record, dice) = (Record::new(Ur::default()), Dice::new(1));
//! let mut opponent = Expectimax::new(Classic).level(Level::Hard, 7);
//! while record.outcome().is_none() {
//!     if dice.roll(&mut record).is_none() {
//!         record.play(opponent.search(&record, Limits::default())?.best_move)?;
//!     }
//! }
//! assert!(record.outcome().and_then(Outcome::winner).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deepening;
mod dice;
mod engine;
mod opponent;
mod options;
mod search;
mod sliced;
#[cfg(feature = "serde")]
mod stored;
mod turns;
mod worth;

pub use dice::Dice;
pub use engine::{BestReplyDice, DiceEngine, Expectimax};
pub use opponent::DiceOpponent;
pub use options::ExpectimaxOptions;
#[cfg(feature = "serde")]
pub use stored::SavedDiceOpponent;
#[doc(hidden)]
pub use turns::Turns;
pub use turns::{EveryTurn, OneReply};

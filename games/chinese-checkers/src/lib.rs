#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_chinese_checkers::ChineseCheckers;
//! use bestreply_gametree::{Game, Playable};
//!
//! let mut game = ChineseCheckers::new(3)?;
//! let jump = game.parse_move("a3-e5")?;
//! assert_eq!(game.path(jump), ["a3", "e5"]);
//! game.play(jump);
//! assert_eq!(game.to_move(), 1);
//! # Ok::<(), bestreply_gametree::ParseError>(())
//! ```

mod board;
mod eval;
mod features;
mod inputs;
mod jumps;
mod lanes;
mod movegen;
mod notation;
#[cfg(feature = "learned")]
mod race;
mod rules;

pub use eval::Evaluation;
#[cfg(feature = "learned")]
pub use race::Race;
#[cfg(feature = "fitting")]
pub use race::fit_race;
pub use rules::{ChineseCheckers, Move};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(ChineseCheckers, Move);

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_gametree::{Game, Playable};
//! use bestreply_rolit::Rolit;
//!
//! let mut game = Rolit::new(3)?;
//! game.play(game.parse_move("f5")?);
//! assert_eq!([0, 1, 2].map(|seat| game.count(seat)), [3, 0, 1]);
//! # Ok::<(), bestreply_gametree::ParseError>(())
//! ```

mod board;
mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::{Rolit, Square};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Rolit, Square);

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! This crate is the one to read first: `rules.rs` has the four required methods, then each
//! optional hook that makes the solver fast.
//!
//! ```
//! use bestreply_connect_four::ConnectFour;
//! use bestreply_gametree::{Game, Outcome, Playable};
//!
//! let mut game = ConnectFour::after("445566")?;
//! game.play(game.parse_move("7")?);
//! assert_eq!(game.outcome(), Some(Outcome::win(0)));
//! # Ok::<(), bestreply_gametree::ParseError>(())
//! ```

mod board;
mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::{Column, ConnectFour};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(ConnectFour, Column);

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_seega::Seega;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Seega::default());
//! record.play(record.position().parse_move("a1")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::Seega;

/// A placement, a step, `pass` or `stop`.
pub type Move = bestreply_games_common::Move<Seega>;

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_surakarta::Surakarta;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Surakarta::default());
//! record.play(record.position().parse_move("b2-b3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod circuits;
mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::Surakarta;

/// A step or a capture.
pub type Move = bestreply_games_common::Move<Surakarta>;

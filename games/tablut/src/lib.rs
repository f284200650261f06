#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_tablut::Tablut;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Tablut::default());
//! record.play(record.position().parse_move("d1-d3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::Tablut;

/// A move along a rank or file.
pub type Move = bestreply_games_common::Move<Tablut>;

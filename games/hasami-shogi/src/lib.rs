#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_hasami_shogi::HasamiShogi;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(HasamiShogi::default());
//! record.play(record.position().parse_move("e1-e5")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::HasamiShogi;

/// A move along a rank or file.
pub type Move = bestreply_games_common::Move<HasamiShogi>;

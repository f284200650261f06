#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_alquerque::Alquerque;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Alquerque::default());
//! record.play(record.position().parse_move("c2-c3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::{Alquerque, Move};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Move);

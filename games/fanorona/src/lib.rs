#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_fanorona::Fanorona;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Fanorona::default());
//! record.play(record.position().parse_move("d3-e3A")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod rules;

pub use eval::Classic;
pub use rules::{Fanorona, Move};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Move);

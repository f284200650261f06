#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_gametree::{Playable, Record, Rng};
//! use bestreply_ur::Ur;
//!
//! let mut record = Record::new(Ur::default());
//! record.roll(&mut Rng::new(1));
//! record.play(record.legal_moves()[0])?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod notation;
mod playable;
mod rules;

pub use eval::Classic;
pub use rules::{Move, Ur};

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_shax::Shax;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Shax::default());
//! record.play(record.position().parse_move("d2")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod notation;
mod rules;

pub use bestreply_mills::Move;
pub use notation::Classic;
pub use rules::Shax;

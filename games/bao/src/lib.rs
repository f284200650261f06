#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_bao::Bao;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Bao::default());
//! record.play(record.position().parse_move("A6L")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod notation;
mod ring;
mod rules;
mod starts;
mod turn;

pub use eval::Classic;
pub use rules::{Bao, Move};

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Bao, Move);

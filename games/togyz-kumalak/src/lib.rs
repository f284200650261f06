#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_togyz_kumalak::TogyzKumalak;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(TogyzKumalak::default());
//! record.play(record.position().parse_move("7")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod rules;

pub use bestreply_sowing::Pit;
pub use eval::Classic;
pub use rules::Otau;

/// A position of Togyz Kumalak. The default is the opening position.
pub type TogyzKumalak = bestreply_sowing::Sowing<Otau>;

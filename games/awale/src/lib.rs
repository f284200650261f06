#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_awale::Awale;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(Awale::default());
//! record.play(record.position().parse_move("3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod eval;
mod inputs;
mod rules;

pub use bestreply_sowing::Pit;
pub use eval::Classic;
pub use rules::Abapa;

/// A position of Awalé. The default is the opening position.
pub type Awale = bestreply_sowing::Sowing<Abapa>;

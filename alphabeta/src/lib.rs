//! Alpha-beta search for two sides, with a solver and difficulty levels.
//!
//! The `bestreply` crate re-exports all of this, adds searches for three or more players on the
//! same kernel, and has the guide. Start from [`AlphaBeta`].
//!
//! ```
//! use bestreply::prelude::*;
//! use bestreply_connect_four::{Classic, ConnectFour};
//!
//! let report = AlphaBeta::new(Classic).search(&ConnectFour::after("4455")?, Limits::depth(6))?;
//! assert_eq!(report.score, Score::win_in(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod deepening;
mod engine;
mod kernel;
mod opponent;
mod options;
mod sliced;
mod solver;
#[cfg(feature = "serde")]
mod stored;
#[doc(hidden)]
pub mod task;
mod tree;

pub use engine::{AlphaBeta, Engine};
pub use opponent::Opponent;
pub use options::{Feature, Options, OptionsError};
pub use sliced::Sliced;
pub use solver::{Solution, Verdict};
#[cfg(feature = "serde")]
pub use stored::SavedOpponent;
#[doc(hidden)]
pub use tree::Tree;
pub use tree::TwoSides;

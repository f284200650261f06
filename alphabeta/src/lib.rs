//! Alpha-beta search for two sides, with a solver and difficulty levels.
//!
//! The `bestreply` crate re-exports all of this, adds searches for three or more players on the
//! same kernel, and has the guide. Start from [`AlphaBeta`].

mod audit;
mod deepening;
mod engine;
mod kernel;
mod opponent;
mod options;
mod solver;
mod tree;

pub use engine::{AlphaBeta, Engine};
pub use opponent::Opponent;
#[doc(hidden)]
pub use opponent::{Ability, pick_leaning};
pub use options::{Feature, Options, OptionsError};
pub use solver::{Solution, Verdict};
#[doc(hidden)]
pub use tree::{Tree, TwoSides};

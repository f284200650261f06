//! What the mill games share: three nested squares, on which a line of three takes a piece.
//!
//! It serves `bestreply-nine-mens-morris`, `bestreply-morabaraba` and `bestreply-shax`, each of
//! which wraps a [`Position`] in its own rules.

mod board;
mod eval;
mod macros;
mod moves;
mod notation;
mod position;

pub use board::{POINTS, Squares};
pub use eval::FEATURES;
pub use moves::Move;
pub use position::Position;

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Move);

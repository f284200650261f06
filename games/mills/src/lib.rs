//! What the mill games share: three nested squares, on which a line of three takes a piece.
//!
//! It serves `bestreply-nine-mens-morris`, `bestreply-morabaraba` and `bestreply-shax`, each of
//! which wraps a common position in its own rules. Only [`Move`] is public API.

mod board;
mod eval;
mod inputs;
mod macros;
mod moves;
mod notation;
mod position;

#[doc(hidden)]
pub use board::{POINTS, Squares};
#[doc(hidden)]
pub use eval::FEATURES;
pub use moves::Move;
#[doc(hidden)]
pub use position::Position;

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Move);

//! What players use a solver for.

mod review;

pub use review::{Mistake, Review};

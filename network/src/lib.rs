//! A small quantised network that evaluates positions.
//!
//! The `bestreply` crate re-exports [`Network`], and `bestreply-learn` makes one by self-play.

mod accumulator;
mod derived;
mod error;
mod file;
mod lanes;
mod layout;
mod model;
mod network;

pub use error::NetworkError;
pub use network::Network;

/// What the trainer and the tools share with this crate. It is not public API.
#[doc(hidden)]
pub mod parts {
    pub use crate::file::{MAX_BYTES, checksum, describe, is_network};
    pub use crate::layout::Layout;
    pub use crate::model::{Head, Label, Model, Parameters, Row, WIDTH, outputs};
}

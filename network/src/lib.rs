//! A small quantised network that evaluates positions.
//!
//! The `bestreply` crate re-exports [`Network`], and `bestreply-learn` makes one by self-play.
//!
//! ```
//! use bestreply::Network;
//! use bestreply::prelude::*;
//! use bestreply_connect_four::ConnectFour;
//!
//! let game = ConnectFour::after("4")?;
//! let network = Network::shipped(&game)?;
//! // Connect Four is a win for whoever begins in the middle, and the network has learned so.
//! assert!(network.score(&game, 0) > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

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
    pub use crate::model::{Block, Head, Label, MAX_BLOCKS, Model, Row, WIDTH, blocks_in, outputs};
}

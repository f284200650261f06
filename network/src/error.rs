//! Why a network cannot be read or made.

use thiserror::Error;

use crate::file::{MAX_BYTES, VERSION};

/// Why a file is no network for a game, or why the game can have none.
///
/// ```
/// use bestreply::{Network, NetworkError};
/// use bestreply_connect_four::ConnectFour;
///
/// let read = Network::from_bytes(b"a letter", "connect-four", &ConnectFour::default());
/// assert_eq!(read.unwrap_err(), NetworkError::NotANetwork);
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkError {
    /// The bytes are of some other kind of file.
    #[error("this is not a network file; `learn` writes one")]
    NotANetwork,
    /// The file is of another version, which is given.
    #[error("this network file is of version {0}, and this release reads version {VERSION}")]
    Version(String),
    /// The file is too long.
    #[error("a network file is at most {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    /// The file was cut or changed.
    #[error("the network file is damaged: {0}")]
    Damaged(String),
    /// The network was learned for another game, other rules or another number of seats.
    #[error("this network is for {found}, not {wanted}")]
    OtherGame {
        /// What the file names.
        found: String,
        /// What it was to play.
        wanted: String,
    },
    /// The game's inputs have changed since the network was learned.
    #[error("the game's inputs are not those that this network was learned with; learn it again")]
    OtherInputs,
    /// None of [`Playable::NETWORKS`](bestreply_gametree::Playable::NETWORKS) fits the position.
    #[error("no network is built in for {0}; `learn` makes one")]
    NotShipped(String),
    /// The game's inputs are wrong, or it has none and none can be derived.
    #[error("{0}")]
    Inputs(String),
}

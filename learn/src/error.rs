//! Why learning cannot start or go on.

use std::io;
use std::path::PathBuf;

use bestreply::{Mistake, NetworkError, SearchError};
use thiserror::Error;

/// Why learning cannot start or go on.
///
/// ```
/// use bestreply_connect_four::ConnectFour;
/// use bestreply_learn::{LearnError, Learner};
///
/// let won = ConnectFour::after("1212121")?;
/// assert!(matches!(Learner::new("connect-four", won), Err(LearnError::Search(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum LearnError {
    /// The game fails [`check_game`](bestreply::check_game).
    #[error("the game has a mistake: {0}")]
    Game(#[from] Mistake),
    /// The game has no usable inputs, or the network to start from is not for it.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// The game cannot be searched, as when it is over at the start.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A setting cannot be used, for the reason given.
    #[error("{0}")]
    Setting(String),
    /// A checkpoint or a shard cannot be read or written. It is left as it was.
    #[error("{}: {reason}", path.display())]
    File {
        /// Which file.
        path: PathBuf,
        /// What is wrong with it.
        reason: io::Error,
    },
}

impl LearnError {
    pub(crate) fn file(path: impl Into<PathBuf>, reason: impl Into<String>) -> Self {
        Self::File { path: path.into(), reason: io::Error::other(reason.into()) }
    }
}

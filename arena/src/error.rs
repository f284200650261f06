//! Why a match cannot be played.

use bestreply::ParseError;
use thiserror::Error;

/// Why the arena could not do what was asked. The message names the cause.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// A setting, or the text of a file, is wrong.
    #[error(transparent)]
    Invalid(#[from] ParseError),
    /// A file could not be read or written, or a program could not be started.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl ArenaError {
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        ParseError::new(message).into()
    }
}

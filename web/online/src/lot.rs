//! Drawing the first player by commit and reveal.

use crate::message::{Hash, Key, hash};

/// It covers the key, so that nobody can copy another's commitment and then their secret.
pub(crate) fn commitment(key: Key, secret: Hash) -> Hash {
    hash("commitment", &[&key.0, &secret.0])
}

/// The head of the chain of moves: unpredictable if any one of the `secrets` was.
pub(crate) fn draw(start: Hash, secrets: &[Hash]) -> Hash {
    let parts: Vec<&[u8]> = [&start].into_iter().chain(secrets).map(|part| &part.0[..]).collect();
    hash("lot", &parts)
}

/// The place in the host's list that moves first.
pub(crate) fn first_place(lot: Hash, seats: usize) -> usize {
    lot.0.iter().fold(0, |rest, &byte| (rest * 256 + usize::from(byte)) % seats)
}

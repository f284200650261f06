//! A game of self-play, in the form that checkpoints and shards keep.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Player {
    Candidate,
    Best,
    /// An earlier best, which guards against networks that beat each other in a circle.
    Anchor,
    /// The written evaluation.
    Teacher,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Ply {
    /// The move's place in the list of legal moves.
    pub(crate) choice: u32,
    pub(crate) mover: u8,
    /// Whether the teacher scored the position, in its own units.
    pub(crate) taught: bool,
    /// Whether the move was random, so that what follows says nothing of this position.
    pub(crate) explored: bool,
    /// Whether a search would look further rather than judge the position: it has a capture for
    /// quiescence to find, or dice have just been rolled.
    pub(crate) tactical: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayedGame {
    /// The random moves that it began with.
    pub(crate) opening: Vec<u32>,
    pub(crate) plies: Vec<Ply>,
    /// For each of `plies`, a score for each of the network's outputs.
    pub(crate) scores: Vec<i32>,
    /// Each seat's score at the end, or nothing if the game was too long.
    pub(crate) end: Vec<i32>,
    /// The last position's key, which shows whether the rules have changed since.
    pub(crate) key: u64,
}

/// Two games from one opening, with the seats exchanged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pair {
    /// Its place in the round.
    pub(crate) index: u64,
    pub(crate) opponent: Player,
    pub(crate) games: [PlayedGame; 2],
    /// The first player's mean part of the point.
    pub(crate) score: f64,
}

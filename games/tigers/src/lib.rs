//! The tiger hunts: goats are placed and then step, while tigers step and jump them.
//!
//! A game of the family implements the internal trait `Variant`, which is little more than the lines of its board.
//! `bestreply-bagh-chal` and `bestreply-aadu-puli` are the two that ship.

mod board;
mod eval;
mod inputs;
mod notation;
mod rules;

use std::fmt::Debug;
use std::hash::Hash;

use bestreply_games_common::Layout;
use bestreply_gametree::Dial;

#[doc(hidden)]
pub use board::Board;
pub use eval::Classic;
pub use rules::Hunt;

/// What sets one tiger hunt apart.
#[doc(hidden)]
pub trait Variant: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// See `Playable::ID`.
    const ID: &'static str;
    /// See `Playable::NAME`.
    const NAME: &'static str;
    /// See `Playable::RULES`.
    const RULES: &'static str;
    /// See `Playable::TUNED`.
    const TUNED: Option<&'static str> = None;
    /// See `Playable::NETWORKS`.
    const NETWORKS: &'static [&'static [u8]] = &[];
    /// See `Game::dial`.
    const DIAL: Dial = Dial::PLAIN;
    /// The opening position.
    const START: &'static str;
    /// The number of goats, and of tigers.
    const PIECES: [i32; 2];
    /// Whether `+captures=N` may change the five captures that win.
    const OFFERS_CAPTURE_COUNT: bool;
    /// The board's lines.
    const BOARD: Board;

    /// The names and places of its points.
    fn layout() -> &'static Layout;
}

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(<V: Variant> Hunt<V>);

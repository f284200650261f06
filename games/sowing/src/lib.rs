//! The sowing games: two rows of pits and two stores, where the most seeds win.
//!
//! A game of the family implements the internal trait `Pits`, which says how seeds are sown and captured.
//! `bestreply-awale` and `bestreply-togyz-kumalak` do so. `bestreply-bao` has no stores, and
//! shares only the writing and drawing of rows.

mod notation;
mod rules;

use std::fmt::Debug;
use std::hash::Hash;

use bestreply_gametree::notation::Fields;
use bestreply_gametree::{Dial, Evaluator, Inputs, ParseError, Seat};

#[doc(hidden)]
pub use notation::{SIDES, draw_row, write_rows};
pub use rules::{Pit, Sowing};

/// The pits of a sowing game, as the seat to move sees them. Side 0 is that seat's, and side 1
/// its opponent's. Pits count from 0 in sowing order.
#[doc(hidden)]
pub trait Pits: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// See `Playable::ID`.
    const ID: &'static str;
    /// See `Playable::NAME`.
    const NAME: &'static str;
    /// See `Playable::RULES`.
    const RULES: &'static str;
    /// See `Playable::FEATURES`.
    const FEATURES: &'static [&'static str];
    /// See `Playable::TUNED`.
    const TUNED: Option<&'static str> = None;
    /// See `Playable::NETWORKS`.
    const NETWORKS: &'static [&'static [u8]] = &[];
    /// See `Game::dial`.
    const DIAL: Dial = Dial::PLAIN;
    /// The opening position.
    const START: &'static str;
    /// The pits in a row, at most 16.
    const PITS: usize;
    /// The seeds in the game.
    const SEEDS: u8;
    /// The quiet plies at which the game stalls.
    const QUIET_LIMIT: u16;
    /// The depths of `medium`, `hard` and `expert`.
    const DEPTHS: [u32; 3];
    /// The lean of `medium`.
    const LEAN: u32;

    /// Pits with these `rows`, by side, and whatever more `fields` holds after the stores.
    ///
    /// # Errors
    /// If those fields are wrong.
    fn read(rows: [&[u8]; 2], to_move: Seat, fields: &mut Fields<'_>) -> Result<Self, ParseError>;

    /// Those further fields, each with a space before it.
    fn write_extra(&self, _to_move: Seat) -> String {
        String::new()
    }

    /// The seeds in a pit.
    fn seeds(&self, side: usize, pit: usize) -> u8;

    /// The seeds in a row.
    fn total(&self, side: usize) -> i32;

    /// Whether the rules single a pit out.
    fn is_special(&self, _side: usize, _pit: usize) -> bool {
        false
    }

    /// A bit for each pit that may be sown.
    fn playable(&self) -> u32;

    /// Sows a pit and turns the board round. Returns what each side, as it was before, captured.
    fn sow(&mut self, pit: usize) -> [u8; 2];

    /// A hash of the pits. They are packed in a few words that sowing updates by addition, so
    /// these serve as the incremental key.
    fn key(&self) -> u64;

    /// See `Game::inputs`. The stores are written after these.
    fn inputs(&self, _inputs: &mut impl Inputs) {}

    /// See `Playable::classic`.
    fn classic() -> impl Evaluator<Sowing<Self>> + 'static;

    /// See `Playable::features`.
    fn features(game: &Sowing<Self>, seat: Seat) -> impl AsRef<[i32]>;
}

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(<P: Pits> Sowing<P>);
#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(Pit);

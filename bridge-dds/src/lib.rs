//! Contract bridge: its cards and scoring, its files, an exact double-dummy [`Solver`], and a
//! card [`Player`] that samples the hidden hands.
//!
//! ```
//! use bestreply_bridge_dds::{Deal, Play, Seat, Solver, Strain};
//!
//! let deal: Deal = "N:AQ.2.. 73.A.. 54.3.. K6.4..".parse()?;
//! let mut play = Play::new(deal, Strain::NoTrump, Seat::South);
//! play.play("S4".parse()?)?;
//! play.play("S6".parse()?)?;
//! let scores = Solver::new().scores(&play);
//! assert_eq!(scores, [("SA".parse()?, 1), ("SQ".parse()?, 2)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `rayon` spreads batches over threads. The feature `serde` lets cards,
//! deals, auctions, plays, boards and the player be stored, and checks them when they are read.

mod analysis;
mod error;
mod files;
mod game;
mod player;
mod solver;

pub use analysis::{
    Constraint, Dealer, Estimate, HAND_RECORD_START, HandRecord, Mistake, Prospect, Review,
};
pub use error::BridgeError;
pub use files::{Board, Boards, PbnWriter, ReadError, is_pbn};
pub use game::{
    Auction, Bid, Call, Card, Contract, Deal, Doubling, Hand, Par, Play, Seat, Strain, Suit,
    TrickTable, Vulnerability, imps,
};
pub use player::{
    Aim, CardValue, Decision, Habits, Method, Mode, Player, Setting, Shown, System, View,
};
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use player::{fit_calls, fit_cards};
#[cfg(feature = "fitting")]
#[doc(hidden)]
pub use solver::fitting;
pub use solver::{Bounds, Deadline, Rule, Solver, SolverPool, TableBounds};

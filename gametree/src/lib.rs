//! The vocabulary that games and engines share.
//!
//! A game crate needs only this one. To search a game, use the `bestreply` crate, which
//! re-exports everything here beside the engines.
//!
//! Start from [`Game`], whose page writes the rules of the game of sticks. With those rules alone:
//!
//! ```
//! use bestreply_gametree::{Record, check_game, perft};
#![doc = include_str!("doc/sticks.txt")]
//! # impl bestreply_gametree::Game for Sticks { required_methods!(); }
//!
//! let game = Sticks { left: 10, turn: 0 };
//! check_game(&game, &|_: &Sticks, _| 0)?;
//! assert_eq!(perft(&game, 2), 9);
//! assert_eq!(Record::new(game).legal_moves(), [1, 2, 3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Write a game | [`Game`], [`Outcome`], [`Evaluator`], [`check_game`] |
//! | Play one | [`Record`], [`Agent`], [`Level`], [`Limits`], [`Background`] |
//! | Read the result of a search | [`Report`], [`Score`], [`Statistics`], [`SearchTree`] |
//! | Give a game a notation and a board | [`Playable`], [`notation`], [`Diagram`], [`Ending`] |
//!
//! The `serde` feature lets records, reports, limits, levels, outcomes and the generator be
//! stored, and game crates store positions as their notation.

mod agent;
mod background;
mod chance;
mod conformance;
mod cpu;
mod diagram;
mod dial;
mod ending;
#[doc(hidden)]
pub mod engine;
mod evaluator;
mod game;
mod inputs;
mod key;
mod level;
mod limits;
pub mod notation;
mod outcome;
mod perft;
mod playable;
mod record;
mod report;
mod rng;
mod score;
mod search_tree;
mod sliced_agent;
mod statistics;
#[cfg(feature = "serde")]
mod stored;
mod weights;

pub use agent::{Agent, RandomAgent, SearchError};
pub use background::Background;
pub use chance::draw_roll;
pub use conformance::{Conformance, Mistake, MistakeKind, check_game};
pub use cpu::{has_cpu_features, with_cpu_features};
pub use diagram::{BoardStyle, Cell, Content, Diagram, Die, Tally};
pub use dial::Dial;
pub use ending::Ending;
pub use evaluator::{Evaluator, Stateful, Tuning};
pub use game::{Game, MAX_SEATS, MoveId, Outlook, Repetition, Seat, SkipTurn};
pub use inputs::Inputs;
pub use key::mix;
pub use level::{Level, Plan};
pub use limits::{Limits, StopHandle};
pub use notation::ParseError;
pub use outcome::Outcome;
pub use perft::{perft, random_playout};
pub use playable::Playable;
pub use record::{IllegalMove, Record, Root};
pub use report::{Line, Report};
pub use rng::Rng;
pub use score::Score;
pub use search_tree::{Branch, ScoreBound, SearchTree};
pub use sliced_agent::SlicedAgent;
pub use statistics::{Iteration, Statistics};
pub use weights::Weights;

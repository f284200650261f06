//! An opponent that teaches itself, for any [`Game`](bestreply::Game) of 2 to 8 seats.
//!
//! A [`Learner`] plays the game against itself on every core, fits a small
//! [`Network`](bestreply::Network) to what its searches found, and keeps a new network only if it
//! beats the best so far. The result is an evaluator like any other.
//!
//! ```
//! use std::time::Duration;
//! use bestreply::prelude::*;
//! use bestreply_connect_four::ConnectFour;
//! use bestreply_learn::Learner;
//!
//! let learner = Learner::new("connect-four", ConnectFour::default())?;
//! // A few minutes make a strong opponent.
//! let network = learner.time(Duration::from_millis(10)).run()?;
//! let report = AlphaBeta::new(network).search(&ConnectFour::after("12121")?, Limits::depth(2))?;
//! assert_eq!(report.best_move.to_string(), "1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod gate;
mod learner;
mod played;
#[doc(hidden)]
pub mod replacing;
mod replay;
mod schedule;
mod selfplay;
mod session;
mod stored;
mod subject;
mod trainer;
mod value;

pub use error::LearnError;
pub use gate::Candidate;
pub use learner::Learner;
#[doc(hidden)]
pub use learner::search_with;
pub use replay::is_held_out;
#[doc(hidden)]
pub use {stored::is_shard, subject::Teacher};

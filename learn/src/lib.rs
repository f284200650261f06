//! An opponent that teaches itself, for any [`Game`](bestreply::Game) of 2 to 8 seats.
//!
//! A [`Learner`] plays the game against itself on every core, fits a small
//! [`Network`](bestreply::Network) to what its searches found, and keeps a new network only if it
//! beats the best so far. The result is an evaluator like any other.
//!
//! ```
//! use bestreply::prelude::*;
//! use bestreply_learn::Learner;
//! # use bestreply_connect_four::ConnectFour as MyGame;
//!
//! let game = MyGame::default();
//! // A few minutes, with `.time(…)`, make a strong opponent.
//! let network = Learner::new("my-game", game)?.games(200).run()?;
//! let report = AlphaBeta::new(network).search(&game, Limits::depth(6))?;
//! println!("{}", report.best_move);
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

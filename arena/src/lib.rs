//! Measuring strength: matches with error bars, for any game and any number of seats.
//!
//! ```
//! use bestreply_anygame::AnyGame;
//! use bestreply_arena::{Entrant, Match, Openings};
//! use bestreply_connect_four::ConnectFour;
//!
//! let start = AnyGame::of::<ConnectFour>().open("start")?;
//! let entrants = vec![Entrant::parse("alphabeta:depth=2,hash=1")?, Entrant::parse("random")?];
//! let contest = Match::new(Openings::random(start), entrants)?.games(20);
//! let rating = &contest.ratings(&contest.run()?)[0];
//! assert!(rating.elo_low > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod calibration;
mod clock;
mod contained;
mod contest;
mod entrant;
mod error;
mod file_hashes;
mod header;
mod ladder;
mod openings;
mod payoff;
mod rating;
mod referee;
mod regression;
mod results;
mod schedule;
mod sprt;
mod tune;
mod ugi;

pub use calibration::Calibration;
pub use clock::TimeControl;
pub use contest::Match;
pub use entrant::Entrant;
pub use error::ArenaError;
pub use ladder::{Ladder, Rung};
pub use openings::Openings;
pub use payoff::Payoff;
pub use rating::Rating;
pub use referee::{Forfeit, GameResult};
pub use results::{Results, ResultsFile};
pub use sprt::{Sprt, SprtState, SprtTally};
pub use tune::Tuner;
pub use ugi::serve_ugi;

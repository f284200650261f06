//! Games and agents chosen at run time, with positions and moves as text.
//!
//! The game's type is erased once, here, so tools need no generics and searches lose no speed.
//!
//! ```
//! use bestreply::Limits;
//! use bestreply_anygame::AnyGame;
//! use bestreply_connect_four::ConnectFour;
//!
//! let mut record = AnyGame::of::<ConnectFour>().open("start")?;
//! record.play_all("4 4 5 5 6 6")?;
//! let mut agent = record.agent(&"alphabeta:depth=4".parse()?, 0)?;
//! assert!(agent.search(&record, &Limits::default(), &mut |_| {})?.score.is_win());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod build;
mod dice;
mod evaluation;
pub mod files;
mod game;
mod hidden;
#[cfg(not(target_family = "wasm"))]
mod learning;
mod own;
mod record;
mod refit;
mod saved;
mod spec;

pub use agent::{AnyAgent, erase_agent};
pub use game::AnyGame;
pub use record::AnyRecord;
pub use saved::SavedGame;
pub use spec::{AgentSpec, parse_duration};

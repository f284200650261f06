//! Games of hidden information, played from what one seat sees.
//!
//! The true state is a [`Game`](bestreply_gametree::Game). [`Hidden`] gives a seat's [`View`] of
//! it, and a view draws the worlds that fit it. A [`ViewAgent`] is given only the view, so it
//! cannot peek, and [`Honest`] seats one at the true game.
//!
//! | Agent | Use it for |
//! |---|---|
//! | [`IsMcts`] | Any number of seats, with no evaluation |
//! | [`Sampler`] | Games that an engine plays well with open cards |
//!
//! ```
//! use bestreply::Rng;
//! use bestreply::prelude::*;
//! use bestreply_sampling::{Hidden, Honest, IsMcts, View};
//!
//! /// Seat 0 calls a hidden coin that lands heads three times in four.
//! #[derive(Clone, Hash)]
//! struct Toss { heads: bool, call: Option<bool> }
//!
//! impl Game for Toss {
//!     type Move = bool;
//!     fn to_move(&self) -> Seat { 0 }
//!     fn moves(&self, moves: &mut Vec<bool>) { moves.extend([false, true]) }
//!     fn play(&mut self, call: bool) { self.call = Some(call) }
//!     fn outcome(&self) -> Option<Outcome> {
//!         self.call.map(|call| Outcome::win(usize::from(call != self.heads)))
//!     }
//! }
//!
//! /// What a seat knows: the call, but not the coin.
//! struct Sight { call: Option<bool> }
//!
//! impl View for Sight {
//!     type World = Toss;
//!     fn draw(&self, rng: &mut Rng) -> Toss { Toss { heads: rng.below(4) > 0, call: self.call } }
//! }
//!
//! impl Hidden for Toss {
//!     type View = Sight;
//!     fn view(&self, _: Seat) -> Sight { Sight { call: self.call } }
//!     fn deal(&self, rng: &mut Rng) -> Toss { Sight { call: None }.draw(rng) }
//! }
//!
//! let tails = Toss { heads: false, call: None };
//! let report = Honest(IsMcts::new(1)).search(&tails, Limits::nodes(500))?;
//! assert!(report.best_move, "it calls heads, since it cannot see the coin");
//! # Ok::<(), SearchError>(())
//! ```
//!
//! `examples/hearts/` is a whole game.

mod hidden;
mod ismcts;
mod sampler;
#[cfg(feature = "serde")]
mod stored;

pub use hidden::{Hidden, Honest, MoveIn, View, ViewAgent};
pub use ismcts::IsMcts;
pub use sampler::{Estimate, Sampler};

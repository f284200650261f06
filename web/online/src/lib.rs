//! Online Chinese checkers among people who trust neither each other nor the relay.
//!
//! A [`Client`] does no input or output: it is given the messages of a room, in any order and any
//! number of times, and keeps a log of those that the others should have. `docs/web.md` describes
//! the protocol.

mod client;
mod invitation;
mod lot;
mod message;
mod status;
mod table;
#[cfg(test)]
mod tests;

pub use client::Client;
pub use invitation::Invitation;
pub use status::{Attendee, Phase, Seated, Status};

//! From what a seat sees to the deals that it should expect.

mod bidding;
mod calls;
mod cards;
mod customs;
mod evidence;
#[cfg(feature = "fitting")]
pub(super) mod fitting;
mod herd;
mod network;
mod past;
mod sampler;

pub(super) use calls::{Bidding, Odds};
pub(super) use evidence::Reading;
pub(super) use herd::Herd;
pub(super) use past::Past;
pub(super) use sampler::Sampler;

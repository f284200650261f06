//! The Universal Game Interface, from both ends. It is defined by the Cute Games project.

mod client;
mod refereed;
mod server;

pub(crate) use client::{Program, ProgramSpec};
pub(crate) use refereed::play_refereed;
pub use server::serve_ugi;

//! The Universal Game Interface, from both ends. It is defined by the Cute Games project.

mod client;
mod refereed;
mod server;
mod spec;

pub(crate) use client::Program;
pub(crate) use refereed::{check_opening, play_refereed};
pub use server::serve_ugi;
pub(crate) use spec::ProgramSpec;

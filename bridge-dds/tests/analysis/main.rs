//! Reviewing play.

#[path = "../brute_force/mod.rs"]
mod brute_force;
mod review;

//! Dealing, simulating, reviewing play, and hand records.

#[path = "../brute_force/mod.rs"]
mod brute_force;
mod constraints;
mod dealing;
mod hand_record;
mod review;
mod simulation;

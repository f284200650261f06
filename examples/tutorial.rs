//! Runs the code of the README and the manual as tests.
#![cfg(doctest)]

#[doc = include_str!("../docs/tutorial.md")]
pub struct Tutorial;

#[doc = include_str!("../README.md")]
pub struct Readme;

#[doc = include_str!("../docs/frame-loop.md")]
pub struct FrameLoop;

#[doc = include_str!("../docs/algorithms.md")]
pub struct Algorithms;

#[doc = include_str!("../docs/bridge-solver.md")]
pub struct BridgeSolver;

#[doc = include_str!("../docs/bridge-player.md")]
pub struct BridgePlayer;

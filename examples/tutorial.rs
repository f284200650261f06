//! Runs the code of the tutorial, the README and the page on frame loops as tests.
#![cfg(doctest)]

#[doc = include_str!("../docs/tutorial.md")]
pub struct Tutorial;

#[doc = include_str!("../README.md")]
pub struct Readme;

#[doc = include_str!("../docs/frame-loop.md")]
pub struct FrameLoop;

//! Runs the code of the tutorial and the README as tests.
#![cfg(doctest)]

#[doc = include_str!("../docs/tutorial.md")]
pub struct Tutorial;

#[doc = include_str!("../README.md")]
pub struct Readme;

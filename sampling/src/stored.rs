//! The settings that serde must check as it reads them.

use bestreply_gametree::engine::MAX_THREADS;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

pub(crate) fn exploration<'de, D: Deserializer<'de>>(input: D) -> Result<f32, D::Error> {
    match f32::deserialize(input)? {
        weight @ 0.0..=100.0 => Ok(weight),
        weight => Err(D::Error::custom(format!("an exploration of {weight} is not from 0 to 100"))),
    }
}

pub(crate) fn worlds<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    std::num::NonZeroU32::deserialize(input).map(u32::from)
}

pub(crate) fn threads<'de, D: Deserializer<'de>>(input: D) -> Result<usize, D::Error> {
    match usize::deserialize(input)? {
        threads @ 1..=MAX_THREADS => Ok(threads),
        threads => {
            Err(D::Error::custom(format!("{threads} threads is not from 1 to {MAX_THREADS}")))
        }
    }
}

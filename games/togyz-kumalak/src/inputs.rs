//! The pits as a network sees them.

use bestreply_games_common::learning::count;
use bestreply_gametree::Inputs;
use bestreply_sowing::Pits;

use crate::Otau;

/// Of a fuller pit, only whether it is odd is told.
const MOST_SEEDS: u8 = 31;

#[inline(always)]
pub(crate) fn write(pits: &Otau, inputs: &mut impl Inputs) {
    for side in 0..2 {
        for &seeds in &pits.rows[side].to_le_bytes()[..Otau::PITS] {
            count(inputs, seeds.min(MOST_SEEDS - 1 + seeds % 2).into(), MOST_SEEDS.into());
        }
        count(inputs, pits.total(side) / 2, 50);
        count(inputs, pits.tuzdiks[side].into(), 8);
    }
}

//! The pits as a network sees them.

use bestreply_games_common::learning::count;
use bestreply_gametree::Inputs;
use bestreply_sowing::Pits;

use crate::Abapa;

#[inline(always)]
pub(crate) fn write(pits: &Abapa, inputs: &mut impl Inputs) {
    for side in 0..2 {
        for pit in 0..Abapa::PITS {
            count(inputs, pits.seeds(side, pit).into(), 26);
        }
        count(inputs, pits.total(side), 36);
    }
}

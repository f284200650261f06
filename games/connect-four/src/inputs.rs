//! The position as a network sees it.

use bestreply_gametree::Inputs;

use crate::ConnectFour;
use crate::board::{COLUMNS, STRIDE, column};

const CELLS: usize = COLUMNS * STRIDE;

#[inline(always)]
pub(crate) fn write(game: &ConnectFour, inputs: &mut impl Inputs) {
    let (threats, playable) = (game.threats.map(|cells| cells & !game.all), game.playable());
    inputs.set(game.own, CELLS);
    inputs.set(game.own ^ game.all, CELLS);
    inputs.set(threats[0], CELLS);
    inputs.set(threats[1], CELLS);
    let must_block = (threats[1] & playable).count_ones().min(2) as usize;
    inputs.one_of(if threats[0] & playable != 0 { 3 } else { must_block }, 4);
}

pub(crate) fn symmetry(game: &ConnectFour, index: usize) -> Option<ConnectFour> {
    let mirror = |cells: u64| {
        let moved =
            |from| (cells >> (from * STRIDE) & column(0)) << ((COLUMNS - 1 - from) * STRIDE);
        (0..COLUMNS).map(moved).sum()
    };
    let (own, all, threats) = (mirror(game.own), mirror(game.all), game.threats.map(mirror));
    (index == 0).then_some(ConnectFour { own, all, threats, ..*game })
}

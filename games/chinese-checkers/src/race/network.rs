//! A network that tells how many more moves a seat needs, from its marbles and everyone else's.
//!
//! It sees the board turned so that the seat started at the bottom, and so serves every seat at
//! every table. It is in whole numbers, so every machine gets the same.

use std::sync::LazyLock;

use crate::board::{Hole, PLACES, holes, upright};

pub(super) const HOLES: usize = PLACES.len();
/// The hidden units, each of which is clipped to between 0 and 1, and squared.
pub(super) const WIDTH: usize = 256;
/// What stands for 1.0 in a row of the hidden layer, and in that of the output.
pub(super) const ONE: i16 = 256;
pub(super) const ONE_IN_THE_HEAD: i16 = 64;
/// What stands for one move in the output. The tuned evaluation gains about as much by a move.
pub(super) const MOVE: i32 = 130;

/// After a row for each hole with an own marble, and one for each with another's, come these.
pub(super) const BIAS_ROW: usize = 2 * HOLES;
pub(super) const HEAD_ROW: usize = BIAS_ROW + 1;
/// These last rows hold what an own marble in each hole adds straight to the output.
pub(super) const DIRECT_ROWS: usize = HEAD_ROW + 1;
pub(super) const ROWS: usize = DIRECT_ROWS + HOLES.div_ceil(WIDTH);

/// By start point and hole: the input of an own marble there.
pub(super) static INPUTS: LazyLock<[[u8; 256]; 6]> = LazyLock::new(|| {
    std::array::from_fn(|start| {
        let mut inputs = [0; 256];
        for hole in holes() {
            let place = PLACES.iter().position(|&place| place == upright(start, hole));
            inputs[usize::from(hole)] = place.unwrap_or(0) as u8;
        }
        inputs
    })
});

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row([i16; WIDTH]);

pub(super) struct Network {
    /// Padded, so that any byte indexes it.
    rows: Box<[Row; 256]>,
    direct: [i16; 256],
    inputs: [[u8; 256]; 6],
}

/// What the inputs that are on add up to.
#[derive(Clone, Copy)]
pub(super) struct Sums {
    hidden: Row,
    direct: i32,
}

impl Network {
    /// The file ends with its rows, in little-endian order. Before them is a header for people.
    pub(super) fn read(file: &[u8]) -> Self {
        let (numbers, _) = file[file.len() - 2 * WIDTH * ROWS..].as_chunks();
        let number = |place: usize| numbers.get(place).map_or(0, |&pair| i16::from_le_bytes(pair));
        let row = |row: usize| Row(std::array::from_fn(|unit| number(row * WIDTH + unit)));
        Self {
            rows: Box::new(std::array::from_fn(row)),
            direct: std::array::from_fn(|input| number(DIRECT_ROWS * WIDTH + input)),
            inputs: *INPUTS,
        }
    }

    pub(super) fn empty_board(&self) -> Sums {
        Sums { hidden: self.rows[BIAS_ROW], direct: 0 }
    }

    /// Adds a marble, or with a `sign` of -1 takes one away, as a seat from `start` sees it.
    #[inline(always)]
    pub(super) fn add(&self, sums: &mut Sums, start: usize, hole: Hole, is_own: bool, sign: i16) {
        let input = self.inputs[start][usize::from(hole)];
        let row = if is_own { input } else { input.wrapping_add(HOLES as u8) };
        for (sum, weight) in sums.hidden.0.iter_mut().zip(&self.rows[usize::from(row)].0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
        if is_own {
            sums.direct += i32::from(sign) * i32::from(self.direct[usize::from(input)]);
        }
    }

    /// In units of which a move has [`MOVE`].
    #[inline(always)]
    pub(super) fn moves_to_go(&self, sums: &Sums) -> i32 {
        let mut total = 0i32;
        for (&sum, &weight) in sums.hidden.0.iter().zip(&self.rows[HEAD_ROW].0) {
            // Halving the square keeps it to 15 bits, which vectors multiply fastest.
            let unit = sum.clamp(0, ONE - 1) as u16;
            let halved_square = (unit.wrapping_mul(unit) >> 1) as i16;
            total = total.wrapping_add(i32::from(halved_square).wrapping_mul(weight.into()));
        }
        sums.direct + ((total / i32::from(ONE_IN_THE_HEAD) * MOVE) >> 15)
    }
}

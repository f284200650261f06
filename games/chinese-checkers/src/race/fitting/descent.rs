//! The race network in floating point, and one step of gradient descent on it.

use bestreply_gametree::Rng;
use bestreply_gametree::engine::{add_scaled, dot};

use crate::board::PLACES;
use crate::race::network::{
    BIAS_ROW, DIRECT_ROWS, HEAD_ROW, HOLES, MOVE, ONE, ONE_IN_THE_HEAD, ROWS, WIDTH,
};

const LARGEST_ERROR: f32 = 3.0;

type Units = [f32; WIDTH];

/// The network's rows, with the output in moves.
pub(super) struct Weights(Vec<Units>);

impl Weights {
    /// Noise, and a rough distance to start the marbles on their way.
    pub(super) fn new(rng: &mut Rng) -> Self {
        let mut row = |row: usize| -> Units {
            let size = match row {
                HOLES..BIAS_ROW => 0.04,
                HEAD_ROW => 0.1,
                ..HOLES | BIAS_ROW | DIRECT_ROWS.. => 0.2,
            };
            std::array::from_fn(|_| (rng.fraction() as f32 - 0.5) * size)
        };
        let mut weights = Self((0..ROWS).map(&mut row).collect());
        weights.0[BIAS_ROW] = [0.3; WIDTH];
        for (input, (x, y)) in PLACES.into_iter().enumerate() {
            let (distance, aside) = ((8 - y) as f32, (2 * x + y).abs() as f32);
            *weights.direct(input) =
                0.2 * (distance - 2.0) + 0.003 * distance * distance + 0.02 * aside;
        }
        weights
    }

    #[inline(always)]
    fn direct(&mut self, input: usize) -> &mut f32 {
        &mut self.0[DIRECT_ROWS + input / WIDTH][input % WIDTH]
    }

    #[inline(always)]
    pub(super) fn descend(&mut self, inputs: &[u8], target: f32, rate: f32) {
        let inputs = || inputs.iter().map(|&input| usize::from(input));
        let (mut hidden, head, mut output) = (self.0[BIAS_ROW], self.0[HEAD_ROW], 0.0);
        for input in inputs() {
            add_scaled(&mut hidden, &self.0[input], 1.0);
            output += if input < HOLES { *self.direct(input) } else { 0.0 };
        }
        let (mut squares, mut slopes) = ([0.0; WIDTH], [0.0; WIDTH]);
        for unit in 0..WIDTH {
            let clipped = hidden[unit].clamp(0.0, 1.0);
            squares[unit] = clipped * clipped;
            slopes[unit] = if clipped < 1.0 { 2.0 * clipped * head[unit] } else { 0.0 };
        }
        output += dot(&squares, &head);

        let step = rate * (target - output).clamp(-LARGEST_ERROR, LARGEST_ERROR);
        add_scaled(&mut self.0[HEAD_ROW], &squares, step / 2.0);
        add_scaled(&mut self.0[BIAS_ROW], &slopes, 0.3 * step);
        for input in inputs() {
            // The others' marbles are many, and each matters less.
            add_scaled(&mut self.0[input], &slopes, if input < HOLES { step } else { step / 2.0 });
            if input < HOLES {
                *self.direct(input) += step;
            }
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(2 * WIDTH * ROWS);
        for (row, units) in self.0.iter().enumerate() {
            let scale = match row {
                DIRECT_ROWS.. => MOVE as f32,
                HEAD_ROW => ONE_IN_THE_HEAD.into(),
                _ => ONE.into(),
            };
            let round = |weight: &f32| (weight * scale).round_ties_even() as i16;
            bytes.extend(units.iter().map(round).flat_map(i16::to_le_bytes));
        }
        bytes
    }
}

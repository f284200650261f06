//! Fitting a network to batches of positions.
//!
//! Every sum is taken in a fixed order, so any machine gets the same weights.

mod block;

use bestreply::{Rng, Seat, with_cpu_features};
use bestreply_gametree::MAX_SEATS;
use bestreply_gametree::engine::Field;
use bestreply_network::parts::{Block, MAX_BLOCKS, outputs};
use serde::{Deserialize, Serialize};

use crate::value::Values;
use block::{FloatBlock, Scratch};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// About how far a step moves a weight.
    pub(crate) rate: f32,
    /// The part of every weight that a step takes away.
    pub(crate) decay: f32,
}

/// Positions to fit, as their inputs.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    pub(crate) active: Vec<u16>,
    /// Where each position's part of `active` ends.
    pub(crate) ends: Vec<usize>,
    pub(crate) movers: Vec<Seat>,
    pub(crate) targets: Vec<f32>,
}

impl Batch {
    pub(crate) fn clear(&mut self) {
        self.active.clear();
        self.ends.clear();
        self.movers.clear();
        self.targets.clear();
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trainer {
    seats: usize,
    blocks: Vec<FloatBlock>,
}

impl Trainer {
    /// With one block of random weights.
    pub(crate) fn new(fields: &[Field], seats: usize, rng: &mut Rng) -> Self {
        Self { seats, blocks: vec![FloatBlock::new(fields, seats, rng)] }
    }

    pub(crate) fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// Adds blocks until there are `blocks`. That changes no output.
    pub(crate) fn widen(&mut self, blocks: usize, fields: &[Field], rng: &mut Rng) {
        while self.blocks.len() < blocks {
            let mut block = FloatBlock::new(fields, self.seats, rng);
            block.silence();
            self.blocks.push(block);
        }
    }

    /// Goes on from a finished network that is no wider.
    pub(crate) fn adopt(&mut self, finished: &[Block]) {
        self.blocks.iter_mut().zip(finished).for_each(|(block, finished)| block.adopt(finished));
    }

    /// Whether a stored trainer fits the game of `other`.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.seats == other.seats
            && (1..=MAX_BLOCKS).contains(&self.blocks())
            && self.blocks.iter().all(|block| block.is_like(&other.blocks[0]))
    }

    /// Takes `steps` steps on batches from `draw`. It returns the mean of the weights over the later
    /// ones, which has less noise than the last has.
    pub(crate) fn fit(
        &mut self,
        steps: usize,
        pace: Pace,
        values: Values,
        draw: &mut dyn FnMut(&mut Batch),
    ) -> Vec<Block> {
        let mut blocks: Vec<_> =
            self.blocks.iter_mut().map(|block| (block.scratch(), block)).collect();
        let (mut batch, averaged) = (Batch::default(), steps.div_ceil(2));
        for step in 0..steps {
            draw(&mut batch);
            let share = if steps - step <= averaged { 1.0 / averaged as f32 } else { 0.0 };
            with_cpu_features(
                #[inline(always)]
                || {
                    for (scratch, block) in &mut blocks {
                        block.merge(scratch, share);
                    }
                    add_gradient(&mut blocks, &batch, outputs(self.seats), values);
                    for (scratch, block) in &mut blocks {
                        block.step(scratch, pace);
                    }
                },
            );
        }
        if steps == 0 {
            blocks.iter_mut().for_each(|(scratch, block)| block.merge(scratch, 1.0));
        }
        blocks.iter().map(|(scratch, block)| block.quantise(scratch)).collect()
    }
}

#[inline(always)]
fn add_gradient(
    blocks: &mut [(Scratch, &mut FloatBlock)],
    batch: &Batch,
    outputs: usize,
    values: Values,
) {
    let (positions, mut start) = (batch.ends.iter().zip(&batch.movers), 0);
    for ((&end, &mover), targets) in positions.zip(batch.targets.chunks(outputs)) {
        let active = &batch.active[std::mem::replace(&mut start, end)..end];
        let (mut sums, mut errors) = ([0.0; MAX_SEATS], [0.0; MAX_SEATS]);
        for (scratch, block) in &mut *blocks {
            block.forward(scratch, active, mover, &mut sums[..outputs]);
        }
        for ((error, sum), target) in errors.iter_mut().zip(sums).zip(targets) {
            let value = values.of_output(sum);
            // Between cross-entropy and squared error: decided positions count for less.
            *error = (value - target) * (1.0 - value * value).max(0.0).sqrt();
        }
        for (scratch, block) in &mut *blocks {
            block.backward(scratch, active, mover, &errors[..outputs]);
        }
    }
}

#[cfg(test)]
mod tests {
    use bestreply_network::parts::{Head, WIDTH};

    use super::*;

    #[test]
    fn the_whole_number_network_gives_what_the_float_one_was_fitted_to() {
        let values = Values::new(&[], 2).unwrap();
        let target = |count: u16, flag: u16| f32::from(count) / 10.0 - 0.8 * f32::from(flag);
        let mut trainer = Trainer::new(&[Field::OneOf(8), Field::Set(1)], 2, &mut Rng::new(1));
        trainer.widen(2, &[Field::OneOf(8), Field::Set(1)], &mut Rng::new(2));
        let cases = || (0..8).flat_map(|count| [(count, 0), (count, 1)]);
        let active = |count: u16, flag: u16| [count, 8].into_iter().take(1 + usize::from(flag));
        let blocks = trainer.fit(1500, Pace { rate: 0.003, decay: 0.0 }, values, &mut |batch| {
            batch.clear();
            for (count, flag) in cases() {
                batch.active.extend(active(count, flag));
                batch.ends.push(batch.active.len());
                batch.movers.push(0);
                batch.targets.push(target(count, flag));
            }
        });

        for (count, flag) in cases() {
            let output = |Block { rows, biases, heads }: &Block| {
                let term = |unit: usize| {
                    let inputs = active(count, flag).map(|input| rows[usize::from(input)].0[unit]);
                    let sum = i32::from(biases[0].0[unit] + inputs.sum::<i16>());
                    sum.clamp(0, 255).pow(2) / 2 * i32::from(heads[0].weights.0[unit])
                };
                (0..WIDTH).map(term).sum::<i32>() + heads[0].bias
            };
            assert_ne!(output(&blocks[1]), blocks[1].heads[0].bias);
            let total: i32 = blocks.iter().map(output).sum();
            let value = values.of_output(total as f32 / (1 << Head::FRACTION_BITS) as f32);
            assert!((value - target(count, flag)).abs() < 0.03, "{count}, {flag}: {value}");
        }
    }
}

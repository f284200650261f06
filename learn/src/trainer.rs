//! The network in floating point, and fitting it with Adam.
//!
//! Every sum is taken in a fixed order, so any machine gets the same weights.

use std::ops::Range;

use bestreply::{Rng, Seat, with_cpu_features};
use bestreply_gametree::engine::Field;
use bestreply_network::parts::{Head, Parameters, Row, WIDTH, outputs};
use serde::{Deserialize, Serialize};

use crate::value::Values;

type Units = [f32; WIDTH];

const ONE: f32 = Row::ONE as f32;
const CEILING: f32 = Row::CEILING as f32 / ONE;
const MAX_HEAD_WEIGHT: f32 = Head::MAX_WEIGHT as f32 / ONE;
const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.998;
/// A `one_of` of this many values or more is likely a count, whose effect is partly linear.
const LEAST_COUNT: usize = 5;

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

/// Its vectors hold rows of `WIDTH`: the inputs', a slope for each count, a bias for each mover,
/// the heads, and last the heads' biases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Trainer {
    seats: usize,
    /// By input: whether any position has had it on.
    seen: Vec<bool>,
    /// The inputs of each count. They share a slope, so that rare values learn from common ones.
    counts: Vec<Range<usize>>,
    most_active: usize,
    weights: Vec<f32>,
    means: Vec<f32>,
    squares: Vec<f32>,
    /// What is left of the zero with which `squares` began.
    unwarmed: f32,
}

fn rows(values: &[f32]) -> &[Units] {
    values.as_chunks().0
}

fn rows_mut(values: &mut [f32]) -> &mut [Units] {
    values.as_chunks_mut().0
}

#[inline(always)]
fn add_scaled(sum: &mut Units, row: &Units, factor: f32) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value * factor;
    }
}

#[inline(always)]
fn dot(a: &Units, b: &Units) -> f32 {
    let mut lanes = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += a[lane] * b[lane];
        }
    }
    lanes.into_iter().sum()
}

/// How much of its count's slope an input gets.
fn steepness(count: &Range<usize>, input: usize) -> f32 {
    4.0 * (input - count.start) as f32 / (count.len() - 1) as f32 - 2.0
}

impl Trainer {
    pub(crate) fn new(fields: &[Field], seats: usize, rng: &mut Rng) -> Self {
        let (mut inputs, mut counts) = (0, Vec::new());
        for &field in fields {
            if let Field::OneOf(size @ LEAST_COUNT..) = field {
                counts.push(inputs..inputs + size);
            }
            inputs += field.size();
        }
        let zeros = vec![0.0; (inputs + counts.len() + seats + seats * outputs(seats) + 1) * WIDTH];
        let (weights, means, squares, seen) =
            (zeros.clone(), zeros.clone(), zeros, vec![false; inputs]);
        let mut trainer =
            Self { seats, seen, counts, most_active: 1, weights, means, squares, unwarmed: 1.0 };

        let mut noise = |size: f32| -> Units {
            std::array::from_fn(|_| (rng.fraction() as f32 * 2.0 - 1.0) * size)
        };
        let (biases, heads) = (trainer.biases(), trainer.heads());
        let weights = rows_mut(&mut trainer.weights);
        weights[..inputs].fill_with(|| noise(0.05));
        weights[biases].fill(noise(0.1).map(|noise| 0.3 + noise));
        // Every mover starts with the same heads, since most games look alike from every seat.
        let shared: Vec<_> = (0..outputs(seats)).map(|_| noise(0.2)).collect();
        weights[heads].chunks_mut(shared.len()).for_each(|own| own.copy_from_slice(&shared));
        trainer
    }

    /// Goes on from a finished network of the same shape.
    pub(crate) fn adopt(&mut self, parameters: &Parameters) {
        let units = |row: &Row| row.0.map(|weight| f32::from(weight) / ONE);
        let (biases, heads) = (self.biases(), self.heads());
        let weights = rows_mut(&mut self.weights);
        for (input, row) in parameters.rows.iter().enumerate() {
            (weights[input], self.seen[input]) = (units(row), *row != Row::ZERO);
        }
        for (place, row) in biases.zip(&parameters.biases) {
            weights[place] = units(row);
        }
        for (number, head) in parameters.heads.iter().enumerate() {
            weights[heads.start + number] = units(&head.weights);
            weights[heads.end][number] = head.bias as f32 / (1 << Head::FRACTION_BITS) as f32;
        }
    }

    /// Whether a stored trainer has the shape of this one.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let shape = |trainer: &Self| {
            let lengths = [&trainer.weights, &trainer.means, &trainer.squares].map(Vec::len);
            (trainer.seats, trainer.seen.len(), trainer.counts.clone(), lengths)
        };
        shape(self) == shape(other)
    }

    fn biases(&self) -> Range<usize> {
        let first = self.seen.len() + self.counts.len();
        first..first + self.seats
    }

    fn heads(&self) -> Range<usize> {
        self.biases().end..self.biases().end + self.seats * outputs(self.seats)
    }

    /// The most that a hidden weight may be, so that no position seen overflows 16 bits.
    fn max_weight(&self) -> f32 {
        f32::from(i16::MAX) / ONE / (self.most_active + 1) as f32
    }

    /// The weights as the network has them, with each slope spread over its count's inputs.
    #[inline(always)]
    fn merge(&self, merged: &mut [f32]) {
        merged.copy_from_slice(&self.weights);
        let limit = self.max_weight();
        for (count, slope) in self.counts.iter().zip(&rows(&self.weights)[self.seen.len()..]) {
            for input in count.clone() {
                let row = &mut rows_mut(merged)[input];
                add_scaled(row, slope, steepness(count, input));
                row.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
            }
        }
    }

    /// Takes `steps` steps on batches from `draw`. It returns the mean of the weights over the later
    /// ones, which has less noise than the last has.
    pub(crate) fn fit(
        &mut self,
        steps: usize,
        pace: Pace,
        values: Values,
        draw: &mut dyn FnMut(&mut Batch),
    ) -> Vec<f32> {
        let zeros = || vec![0.0; self.weights.len()];
        let (mut merged, mut gradient, mut mean) = (zeros(), zeros(), zeros());
        let (mut batch, averaged) = (Batch::default(), steps.div_ceil(2));
        for step in 0..steps {
            draw(&mut batch);
            with_cpu_features(
                #[inline(always)]
                || {
                    self.merge(&mut merged);
                    if steps - step <= averaged {
                        for (mean, row) in rows_mut(&mut mean).iter_mut().zip(rows(&merged)) {
                            add_scaled(mean, row, 1.0 / averaged as f32);
                        }
                    }
                    self.add_gradient(rows(&merged), &batch, values, rows_mut(&mut gradient));
                    self.step(&mut gradient, pace);
                },
            );
        }
        if steps == 0 {
            self.merge(&mut mean);
        }
        mean
    }

    #[inline(always)]
    fn add_gradient(
        &mut self,
        weights: &[Units],
        batch: &Batch,
        values: Values,
        gradient: &mut [Units],
    ) {
        let (biases, heads, outputs) = (self.biases(), self.heads(), outputs(self.seats));
        let (inputs, mut start) = (self.seen.len(), 0);
        for (sample, (&end, &mover)) in batch.ends.iter().zip(&batch.movers).enumerate() {
            let active = &batch.active[std::mem::replace(&mut start, end)..end];
            let active = || active.iter().map(|&input| usize::from(input).min(inputs - 1));
            self.most_active = self.most_active.max(active().len());

            let mut hidden = weights[biases.start + mover];
            for input in active() {
                add_scaled(&mut hidden, &weights[input], 1.0);
            }
            let (mut squares, mut slopes) = ([0.0; WIDTH], [0.0; WIDTH]);
            for unit in 0..WIDTH {
                let clipped = hidden[unit].clamp(0.0, CEILING);
                squares[unit] = clipped * clipped;
                slopes[unit] = if hidden[unit] < CEILING { 2.0 * clipped } else { 0.0 };
            }

            let mut blame = [0.0; WIDTH];
            for output in 0..outputs {
                let head = mover * outputs + output;
                let value = values.of_output(
                    dot(&squares, &weights[heads.start + head]) + weights[heads.end][head],
                );
                // Between cross-entropy and squared error: decided positions count for less.
                let flat = (1.0 - value * value).max(0.0).sqrt();
                let error = (value - batch.targets[sample * outputs + output]) * flat;
                add_scaled(&mut gradient[heads.start + head], &squares, error);
                gradient[heads.end][head] += error;
                add_scaled(&mut blame, &weights[heads.start + head], error);
            }
            for unit in 0..WIDTH {
                blame[unit] *= slopes[unit];
            }
            add_scaled(&mut gradient[biases.start + mover], &blame, 1.0);
            for input in active() {
                add_scaled(&mut gradient[input], &blame, 1.0);
                self.seen[input] = true;
            }
        }
        for (slope, count) in (inputs..).zip(&self.counts) {
            let mut sum = [0.0; WIDTH];
            count
                .clone()
                .for_each(|input| add_scaled(&mut sum, &gradient[input], steepness(count, input)));
            gradient[slope] = sum;
        }
    }

    /// One step of Adam with weight decay, which leaves `gradient` zero.
    #[inline(always)]
    fn step(&mut self, gradient: &mut [f32], Pace { rate, decay }: Pace) {
        // It slows rare inputs, and keeps the means from sinking into slow denormal numbers.
        const DAMPING: f32 = 1e-2;
        const FLOOR: f32 = 1e-12;
        self.unwarmed = (self.unwarmed * SQUARES_MOMENTUM).max(FLOOR);
        let (warm_rate, kept) = (rate * (1.0 - self.unwarmed).sqrt(), 1.0 - decay);
        let (first_head, end) = (self.heads().start * WIDTH, self.weights.len());
        for (part, limit) in
            [(0..first_head, self.max_weight()), (first_head..end, MAX_HEAD_WEIGHT)]
        {
            let moments = self.means[part.clone()].iter_mut().zip(&mut self.squares[part.clone()]);
            let weights = self.weights[part.clone()].iter_mut().zip(&mut gradient[part]);
            for ((weight, gradient), (mean, square)) in weights.zip(moments) {
                let slope = std::mem::take(gradient) + FLOOR;
                *mean += (1.0 - MOMENTUM) * (slope - *mean);
                *square += (1.0 - SQUARES_MOMENTUM) * (slope * slope - *square);
                let moved = *weight * kept - warm_rate * *mean / (square.sqrt() + DAMPING);
                *weight = moved.clamp(-limit, limit);
            }
        }
    }

    /// Rounds what [`fit`](Self::fit) returned. An input that was never on gets no weights, unless
    /// a slope speaks for it.
    pub(crate) fn quantise(&self, weights: &[f32]) -> Parameters {
        let weights = rows(weights);
        let row = |units: &Units| Row(units.map(|weight| (weight * ONE).round() as i16));
        let is_known = |input: usize| {
            self.seen[input] || self.counts.iter().any(|count| count.contains(&input))
        };
        let input_row = |input| if is_known(input) { row(&weights[input]) } else { Row::ZERO };
        let head = |(units, bias): (&Units, f32)| Head {
            weights: row(units),
            bias: (bias * (1 << Head::FRACTION_BITS) as f32) as i32,
        };
        Parameters {
            rows: (0..self.seen.len()).map(input_row).collect(),
            biases: weights[self.biases()].iter().map(row).collect(),
            heads: weights[self.heads()].iter().zip(weights[self.heads().end]).map(head).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_number_network_gives_what_the_float_one_was_fitted_to() {
        let values = Values::new(&[], 2).unwrap();
        let target = |count: u16, flag: u16| f32::from(count) / 10.0 - 0.8 * f32::from(flag);
        let mut trainer = Trainer::new(&[Field::OneOf(8), Field::Set(1)], 2, &mut Rng::new(1));
        let cases = || (0..8).flat_map(|count| [(count, 0), (count, 1)]);
        let active = |count: u16, flag: u16| [count, 8].into_iter().take(1 + usize::from(flag));
        let weights = trainer.fit(1500, Pace { rate: 0.003, decay: 0.0 }, values, &mut |batch| {
            batch.clear();
            for (count, flag) in cases() {
                batch.active.extend(active(count, flag));
                batch.ends.push(batch.active.len());
                batch.movers.push(0);
                batch.targets.push(target(count, flag));
            }
        });

        let Parameters { rows, biases, heads } = trainer.quantise(&weights);
        for (count, flag) in cases() {
            let term = |unit: usize| {
                let inputs = active(count, flag).map(|input| rows[usize::from(input)].0[unit]);
                let sum = i32::from(biases[0].0[unit] + inputs.sum::<i16>());
                sum.clamp(0, 255).pow(2) / 2 * i32::from(heads[0].weights.0[unit])
            };
            let total = (0..WIDTH).map(term).sum::<i32>() + heads[0].bias;
            let value = values.of_output(total as f32 / (1 << Head::FRACTION_BITS) as f32);
            assert!((value - target(count, flag)).abs() < 0.03, "{count}, {flag}: {value}");
        }
    }
}

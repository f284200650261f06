//! One block of a network in floating point: its outputs, its gradient, and a step of Adam.

use std::ops::Range;

use bestreply::{Rng, Seat};
use bestreply_gametree::engine::{Field, add_scaled, dot};
use bestreply_network::parts::{Block, Head, Row, WIDTH, outputs};
use serde::{Deserialize, Serialize};

use super::Pace;

type Units = [f32; WIDTH];

const ONE: f32 = Row::ONE as f32;
const CEILING: f32 = Row::CEILING as f32 / ONE;
const MAX_HEAD_WEIGHT: f32 = Head::MAX_WEIGHT as f32 / ONE;
const MOMENTUM: f32 = 0.9;
const SQUARES_MOMENTUM: f32 = 0.998;
/// A `one_of` of this many values or more is likely a count, whose effect is partly linear.
const LEAST_COUNT: usize = 5;

/// Its vectors hold rows of `WIDTH`: the inputs', a slope for each count, a bias for each mover,
/// the heads, and last the heads' biases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FloatBlock {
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

/// What a block needs only while it is fitted.
pub(super) struct Scratch {
    /// The weights as the network has them, with each slope spread over its count's inputs.
    merged: Vec<f32>,
    gradient: Vec<f32>,
    mean: Vec<f32>,
    /// The hidden units of the last position, and their derivatives.
    squares: Units,
    slopes: Units,
}

fn rows(values: &[f32]) -> &[Units] {
    values.as_chunks().0
}

fn rows_mut(values: &mut [f32]) -> &mut [Units] {
    values.as_chunks_mut().0
}

/// How much of its count's slope an input gets.
fn steepness(count: &Range<usize>, input: usize) -> f32 {
    4.0 * (input - count.start) as f32 / (count.len() - 1) as f32 - 2.0
}

impl FloatBlock {
    pub(super) fn new(fields: &[Field], seats: usize, rng: &mut Rng) -> Self {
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
        let mut block =
            Self { seats, seen, counts, most_active: 1, weights, means, squares, unwarmed: 1.0 };

        let mut noise = |size: f32| -> Units {
            std::array::from_fn(|_| (rng.fraction() as f32 * 2.0 - 1.0) * size)
        };
        let (biases, heads) = (block.biases(), block.heads());
        let weights = rows_mut(&mut block.weights);
        weights[..inputs].fill_with(|| noise(0.05));
        weights[biases].fill(noise(0.1).map(|noise| 0.3 + noise));
        // Every mover starts with the same heads, since most games look alike from every seat.
        let shared: Vec<_> = (0..outputs(seats)).map(|_| noise(0.2)).collect();
        weights[heads].chunks_mut(shared.len()).for_each(|own| own.copy_from_slice(&shared));
        block
    }

    /// Goes on from a finished block of the same shape.
    pub(super) fn adopt(&mut self, block: &Block) {
        let units = |row: &Row| row.0.map(|weight| f32::from(weight) / ONE);
        let (biases, heads) = (self.biases(), self.heads());
        let weights = rows_mut(&mut self.weights);
        for (input, row) in block.rows.iter().enumerate() {
            (weights[input], self.seen[input]) = (units(row), *row != Row::ZERO);
        }
        for (place, row) in biases.zip(&block.biases) {
            weights[place] = units(row);
        }
        for (number, head) in block.heads.iter().enumerate() {
            weights[heads.start + number] = units(&head.weights);
            weights[heads.end][number] = head.bias as f32 / (1 << Head::FRACTION_BITS) as f32;
        }
    }

    /// Whether a stored block has the shape of this one.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let shape = |block: &Self| {
            let lengths = [&block.weights, &block.means, &block.squares].map(Vec::len);
            (block.seats, block.seen.len(), block.counts.clone(), lengths)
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

    /// Makes a new block leave a network's outputs as they are.
    pub(super) fn silence(&mut self) {
        let heads = self.heads();
        rows_mut(&mut self.weights)[heads].fill([0.0; WIDTH]);
    }

    /// Brings `scratch` up to the present weights, and adds `share` of them to its mean.
    #[inline(always)]
    pub(super) fn merge(&self, scratch: &mut Scratch, share: f32) {
        let (merged, limit) = (&mut scratch.merged, self.max_weight());
        merged.copy_from_slice(&self.weights);
        for (count, slope) in self.counts.iter().zip(&rows(&self.weights)[self.seen.len()..]) {
            for input in count.clone() {
                let row = &mut rows_mut(merged)[input];
                add_scaled(row, slope, steepness(count, input));
                row.iter_mut().for_each(|weight| *weight = weight.clamp(-limit, limit));
            }
        }
        if share > 0.0 {
            for (mean, row) in rows_mut(&mut scratch.mean).iter_mut().zip(rows(merged)) {
                add_scaled(mean, row, share);
            }
        }
    }

    pub(super) fn scratch(&self) -> Scratch {
        let zeros = || vec![0.0; self.weights.len()];
        let (squares, slopes) = ([0.0; WIDTH], [0.0; WIDTH]);
        Scratch { merged: zeros(), gradient: zeros(), mean: zeros(), squares, slopes }
    }

    /// Adds this block's part of each of a position's outputs to `sums`.
    #[inline(always)]
    pub(super) fn forward(
        &self,
        scratch: &mut Scratch,
        active: &[u16],
        mover: Seat,
        sums: &mut [f32],
    ) {
        let (weights, heads, last) = (rows(&scratch.merged), self.heads(), self.seen.len() - 1);
        let mut hidden = weights[self.biases().start + mover];
        for &input in active {
            add_scaled(&mut hidden, &weights[usize::from(input).min(last)], 1.0);
        }
        for (unit, sum) in hidden.into_iter().enumerate() {
            let clipped = sum.clamp(0.0, CEILING);
            scratch.squares[unit] = clipped * clipped;
            scratch.slopes[unit] = if sum < CEILING { 2.0 * clipped } else { 0.0 };
        }
        for (head, sum) in (mover * sums.len()..).zip(sums) {
            *sum += dot(&scratch.squares, &weights[heads.start + head]) + weights[heads.end][head];
        }
    }

    /// Adds to the gradient, for the position that last went [forward](Self::forward).
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        scratch: &mut Scratch,
        active: &[u16],
        mover: Seat,
        errors: &[f32],
    ) {
        let (weights, gradient) = (rows(&scratch.merged), rows_mut(&mut scratch.gradient));
        let (heads, last, mut blame) = (self.heads(), self.seen.len() - 1, [0.0; WIDTH]);
        for (head, &error) in (mover * errors.len()..).zip(errors) {
            add_scaled(&mut gradient[heads.start + head], &scratch.squares, error);
            gradient[heads.end][head] += error;
            add_scaled(&mut blame, &weights[heads.start + head], error);
        }
        for (blame, slope) in blame.iter_mut().zip(scratch.slopes) {
            *blame *= slope;
        }
        add_scaled(&mut gradient[self.biases().start + mover], &blame, 1.0);
        for input in active.iter().map(|&input| usize::from(input).min(last)) {
            add_scaled(&mut gradient[input], &blame, 1.0);
            self.seen[input] = true;
        }
        self.most_active = self.most_active.max(active.len());
    }

    #[inline(always)]
    fn sum_slopes(&self, gradient: &mut [Units]) {
        for (slope, count) in (self.seen.len()..).zip(&self.counts) {
            let mut sum = [0.0; WIDTH];
            count
                .clone()
                .for_each(|input| add_scaled(&mut sum, &gradient[input], steepness(count, input)));
            gradient[slope] = sum;
        }
    }

    /// One step of Adam with weight decay, which leaves the gradient zero.
    #[inline(always)]
    pub(super) fn step(&mut self, scratch: &mut Scratch, Pace { rate, decay }: Pace) {
        // It slows rare inputs, and keeps the means from sinking into slow denormal numbers.
        const DAMPING: f32 = 1e-2;
        const FLOOR: f32 = 1e-12;
        let gradient = &mut scratch.gradient;
        self.sum_slopes(rows_mut(gradient));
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

    /// Rounds the mean weights. An input that was never on gets no weights, unless
    /// a slope speaks for it.
    pub(super) fn quantise(&self, scratch: &Scratch) -> Block {
        let weights = rows(&scratch.mean);
        let row = |units: &Units| Row(units.map(|weight| (weight * ONE).round() as i16));
        let is_known = |input: usize| {
            self.seen[input] || self.counts.iter().any(|count| count.contains(&input))
        };
        let input_row = |input| if is_known(input) { row(&weights[input]) } else { Row::ZERO };
        let head = |(units, bias): (&Units, f32)| Head {
            weights: row(units),
            bias: (bias * (1 << Head::FRACTION_BITS) as f32) as i32,
        };
        Block {
            rows: (0..self.seen.len()).map(input_row).collect(),
            biases: weights[self.biases()].iter().map(row).collect(),
            heads: weights[self.heads()].iter().zip(weights[self.heads().end]).map(head).collect(),
        }
    }
}

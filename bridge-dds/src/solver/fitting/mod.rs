//! Fitting the weights of move ordering and of the estimate. It is not public API.
#![allow(missing_docs, missing_debug_implementations)]

mod learning;
mod study;

pub use study::Study;

use super::{Deadline, Solver, estimate};
use crate::Play;

impl Solver {
    /// Starts collecting samples in move ordering, with weights that favour no card.
    pub fn begin_study(&mut self) {
        self.search.study = Some(Box::default());
    }

    /// Fits the ordering to the samples since the last fit, and searches with it from here on.
    /// Returns the contents of `ordering/weights.bin`.
    pub fn fit_ordering(&mut self) -> Vec<u8> {
        let Some(study) = &mut self.search.study else { return Vec::new() };
        let weights = learning::fit(std::mem::take(&mut study.samples));
        study.weights.copy_from_slice(&weights);
        weights
    }

    /// Fits the ordering for the last time, and stops collecting samples.
    pub fn end_study(&mut self) -> Vec<u8> {
        let weights = self.fit_ordering();
        self.search.study = None;
        weights
    }

    /// Fits `estimate.bin` to positions between tricks and their exact results.
    pub fn fit_estimate(&mut self, samples: &[(Play, u8)]) -> Vec<u8> {
        let mut describe = |(play, tricks): &(Play, u8)| {
            let node = self.root(play, &Deadline::default()).node;
            (
                estimate::facts(&node, self.search.live_trumps(&node)),
                f32::from(*tricks) - node.left as f32 / 2.0,
            )
        };
        let samples: Vec<_> = samples.iter().map(&mut describe).collect();
        let mut weights = [0.0; estimate::WEIGHT_COUNT];
        for pass in 0..30 {
            for (facts, target) in &samples {
                let error = target - facts.iter().map(|&fact| weights[fact as usize]).sum::<f32>();
                facts
                    .iter()
                    .for_each(|&fact| weights[fact as usize] += error * 0.03 / (1 + pass) as f32);
            }
        }
        weights.map(|weight| (weight * estimate::SCALE as f32).round() as i8 as u8).to_vec()
    }
}

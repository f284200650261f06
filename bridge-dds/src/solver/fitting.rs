//! Fitting the weights of move ordering and of the estimate. It is not public API.
#![allow(missing_docs, missing_debug_implementations)]

use bestreply_gametree::Rng;

use super::node::{lowest_bit, suit_shift};
use super::ordering::{self, Choice, Facts};
use super::search::{Search, sequence_from, stand_in};
use super::{Deadline, Solver, estimate};
use crate::Play;

/// The ordering weights are in these parts of a unit of log-odds.
const SCALE: f32 = 24.0;
const STUDIED_ONE_IN: usize = 24;

/// Learns while the solver runs. At some nodes it searches every card, and moves the weights
/// toward the cards that would have settled the node at least cost.
pub struct Study {
    pub(super) weights: [u8; ordering::WEIGHT_COUNT],
    exact: Vec<f32>,
    squared_steps: Vec<f32>,
    rng: Rng,
    busy: bool,
}

impl Solver {
    /// Starts learning, from weights that favour no card.
    pub fn begin_study(&mut self) {
        let (exact, squared_steps) =
            (vec![0.0; ordering::WEIGHT_COUNT], vec![30.0; ordering::WEIGHT_COUNT]);
        let weights = [128; ordering::WEIGHT_COUNT];
        self.search.study =
            Some(Box::new(Study { weights, exact, squared_steps, rng: Rng::new(1), busy: false }));
    }

    /// Ends learning, and returns the contents of `ordering.bin`.
    pub fn end_study(&mut self) -> Vec<u8> {
        self.search.study.take().map(|study| study.weights.to_vec()).unwrap_or_default()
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

impl Search {
    pub(super) fn study_choice<const PLACE: usize>(
        &mut self,
        choice: &Choice<'_>,
        need: i32,
        mut candidates: u64,
    ) {
        let Some(study) = self.study.as_mut().filter(|study| !study.busy) else { return };
        if study.rng.below(STUDIED_ONE_IN) != 0 {
            return;
        }
        let mut cards = Vec::new();
        while candidates != 0 {
            cards.push(lowest_bit(candidates));
            candidates &= candidates - 1;
        }
        // Later cards profit from the patterns of earlier ones, so none may always be late.
        study.rng.shuffle(&mut cards);
        study.busy = true;
        let Choice { node, trick, trumps, .. } = *choice;
        let try_card = |card: u64| {
            let played =
                stand_in::<PLACE>(node, trick, trumps, sequence_from(card, node.hands[PLACE]));
            let before = self.meter.nodes;
            let answer =
                self.go_on(PLACE + 1, node, &trick.with(PLACE, played, trumps), trumps, need);
            let cost =
                (self.meter.nodes - before) as f32 + 2.0 + 0.5 * answer.ranks.count_ones() as f32;
            (
                choice.facts::<PLACE>(suit_shift(card), card),
                answer.makes == PLACE.is_multiple_of(2),
                cost,
            )
        };
        let trials: Vec<_> = cards.into_iter().map(try_card).collect();
        if let Some(study) = &mut self.study {
            study.busy = false;
            study.learn(&trials);
        }
    }
}

impl Study {
    /// Each trial is a card's facts, whether it settles the node, and its cost.
    fn learn(&mut self, trials: &[(Facts, bool, f32)]) {
        let successes = trials.iter().filter(|trial| trial.1).map(|trial| trial.2);
        let (Some(cheapest), count) =
            (successes.clone().reduce(f32::min), successes.clone().count())
        else {
            return;
        };
        let typical = successes.sum::<f32>() / count as f32;
        let totals: Vec<f32> = trials
            .iter()
            .map(|trial| trial.2 + if trial.1 { 0.0 } else { 2.0 * typical })
            .collect();
        let importance =
            (totals.iter().sum::<f32>() / totals.len() as f32 - cheapest).max(0.0).powf(0.6);
        let normalised = |values: Vec<f32>| {
            values.iter().map(|value| value / values.iter().sum::<f32>()).collect::<Vec<_>>()
        };
        let targets = normalised(totals.iter().map(|total| (cheapest / total).powi(3)).collect());
        let logit =
            |facts: &Facts| facts.iter().map(|&fact| self.exact[usize::from(fact)]).sum::<f32>();
        let chances = normalised(trials.iter().map(|trial| logit(&trial.0).exp()).collect());
        for ((trial, target), chance) in trials.iter().zip(targets).zip(chances) {
            let step = importance * (target - chance);
            for fact in trial.0.map(usize::from) {
                self.squared_steps[fact] += step * step;
                self.exact[fact] += 0.08 * step / self.squared_steps[fact].sqrt();
                self.weights[fact] = (128.0 + SCALE * self.exact[fact]).round() as u8;
            }
        }
    }
}

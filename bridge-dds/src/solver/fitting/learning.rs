//! Fitting the ordering's weights to the costs of cards.

use bestreply_gametree::Rng;

use crate::solver::ordering::{FEATURES, LANES, ROWS, row_of};

/// The weights are in these parts of a unit of log-odds.
const SCALE: f32 = 8.0;
const PASSES: usize = 2;
const STEP: f32 = 0.3;
/// Keeps the first steps of a rare row small.
const FIRST_SQUARED_STEPS: f32 = 200.0;
/// Each rank that an answer rests on makes its pattern narrower, and so later searches dearer.
const COST_OF_A_RANK: f32 = 1.3;
/// The share of the loss that is expected cost. The rest, cross-entropy, keeps it from stalling.
const COST_SHARE: f32 = 0.8;

/// The search of one card.
pub(super) struct Trial {
    pub(super) cuts_off: bool,
    pub(super) nodes: f32,
    pub(super) ranks: i32,
}

impl Trial {
    fn cost(&self) -> f32 {
        (self.nodes + 0.5) * (1.0 + 0.2 * self.ranks as f32) * COST_OF_A_RANK.powi(self.ranks - 8)
    }
}

/// One suit of a choice, with a trial for each lane.
pub(super) struct Holding {
    pub(super) situation: u64,
    pub(super) trials: Vec<Trial>,
}

struct Candidate {
    situation: u64,
    lane: usize,
    /// The chance that it should be given.
    target: f32,
    /// What trying it first wastes, where the mean is 1.
    regret: f32,
}

/// A choice at which some card is better than another.
pub(super) struct Sample {
    kind: usize,
    importance: f32,
    candidates: Vec<Candidate>,
}

impl Sample {
    pub(super) fn new(kind: usize, holdings: Vec<Holding>) -> Option<Self> {
        let trials = || holdings.iter().flat_map(|holding| &holding.trials);
        let successes = || trials().filter(|trial| trial.cuts_off).map(Trial::cost);
        let cheapest = successes().reduce(f32::min)?;
        let typical = successes().sum::<f32>() / successes().count() as f32;
        let total = |trial: &Trial| trial.cost() + if trial.cuts_off { 0.0 } else { 2.0 * typical };
        let merit = |trial: &Trial| (cheapest / total(trial)).powi(6);
        let merits: f32 = trials().map(merit).sum();
        let waste =
            trials().map(|trial| total(trial) - cheapest).sum::<f32>() / trials().count() as f32;
        let mut candidates = Vec::new();
        for &Holding { situation, ref trials } in &holdings {
            for (lane, trial) in trials.iter().enumerate() {
                let (target, regret) = (merit(trial) / merits, (total(trial) - cheapest) / waste);
                candidates.push(Candidate { situation, lane, target, regret });
            }
        }
        let importance = (waste / COST_OF_A_RANK.powi(trials().next()?.ranks - 8)).powf(0.4);
        (waste > 0.0).then_some(Self { kind, importance, candidates })
    }

    /// The weights that rate a candidate.
    fn weights_of(&self, candidate: &Candidate) -> impl Iterator<Item = usize> {
        let row = |&feature: &u64| row_of(self.kind, feature, candidate.situation);
        FEATURES[self.kind].iter().map(row).map(|row| LANES * row + candidate.lane)
    }

    /// One step of AdaGrad.
    fn descend(&self, weights: &mut [f32], squared_steps: &mut [f32]) {
        let odds =
            |candidate| self.weights_of(candidate).map(|index| weights[index]).sum::<f32>().exp();
        let odds: Vec<f32> = self.candidates.iter().map(odds).collect();
        let sum: f32 = odds.iter().sum();
        let chances = || self.candidates.iter().zip(odds.iter().map(|odds| odds / sum));
        let expected: f32 = chances().map(|(candidate, chance)| chance * candidate.regret).sum();
        for (candidate, chance) in chances() {
            let toward_target = (1.0 - COST_SHARE) * (candidate.target - chance);
            let toward_cheap = COST_SHARE * 2.0 * chance * (expected - candidate.regret);
            let step = self.importance * (toward_target + toward_cheap);
            for index in self.weights_of(candidate) {
                squared_steps[index] += step * step;
                weights[index] += STEP * step / squared_steps[index].sqrt();
            }
        }
    }
}

/// The weights, in the form that the ordering reads.
pub(super) fn fit(mut samples: Vec<Sample>) -> Vec<u8> {
    Rng::new(1).shuffle(&mut samples);
    let mut weights = vec![0.0; LANES * ROWS];
    let mut squared_steps = vec![FIRST_SQUARED_STEPS; LANES * ROWS];
    for _ in 0..PASSES {
        samples.iter().for_each(|sample| sample.descend(&mut weights, &mut squared_steps));
    }
    let pack = |row: &[f32]| {
        let add = |sum: i32, weight: &f32| (sum << 8).wrapping_add((weight * SCALE).round() as i32);
        row.iter().rev().fold(0, add).to_le_bytes()
    };
    weights.chunks(LANES).flat_map(pack).collect()
}

//! Fitting the two networks to recorded boards. It is not public API.
#![allow(missing_docs)]

use std::ops::Range;

use bestreply_gametree::Rng;

use super::calls::{self, Bidding, Odds};
use super::cards::{SCORE_LIMIT, Turn, bounded};
use super::network::{Inputs, Network, Row, SCALE, UNITS};
use crate::{Board, Hand, Seat, Setting, Suit, System};

const MOST_ROWS: usize = 2000;
const DECAY: f32 = 0.0002;
/// The altered deals that each true one must be told from.
const DECOYS: usize = 31;

/// A network being fitted by Adagrad.
struct Learner {
    network: Network,
    squared_steps: Vec<f32>,
    rows_used: usize,
    rate: f32,
    rng: Rng,
}

impl Learner {
    fn new() -> Self {
        let mut rng = Rng::new(1);
        let row = |_| std::array::from_fn(|_| (rng.fraction() as f32 - 0.48) * 0.1);
        let network = Network { rows: (0..MOST_ROWS).map(row).collect() };
        Self { network, squared_steps: vec![0.01; MOST_ROWS], rows_used: 0, rate: 0.0, rng }
    }

    fn step(&mut self, row: usize, gradient: &Row) {
        self.squared_steps[row] += gradient.iter().map(|g| g * g).sum::<f32>() / UNITS as f32;
        let rate = self.rate / self.squared_steps[row].sqrt();
        for (weight, gradient) in self.network.rows[row].iter_mut().zip(gradient) {
            *weight = (*weight + rate * (gradient - DECAY * *weight)).clamp(-1.98, 1.98);
        }
    }

    /// Moves each output by its share of `pulls`.
    fn learn(&mut self, inputs: &Inputs, units: &Row, pulls: impl Iterator<Item = (usize, f32)>) {
        let mut back = [0.0; UNITS];
        for (output, pull) in pulls.filter(|pull| pull.1.abs() > 1e-4) {
            let weights = &self.network.rows[output];
            (0..UNITS).filter(|&i| units[i] > 0.0).for_each(|i| back[i] += pull * weights[i]);
            self.step(output, &units.map(|unit| unit * pull));
        }
        inputs.rows().for_each(|row| self.step(row, &back));
    }

    /// Passes over the boards, and reports the mean loss on the tenth that it never learns from.
    fn fit(
        boards: &[Board],
        (passes, rate): (usize, f32),
        lesson: impl Fn(&mut Self, &Board) -> (f32, usize),
    ) -> Vec<u8> {
        let is_held_out =
            |board: &&Board| bestreply_gametree::mix(board.deal[Seat::North].0).is_multiple_of(10);
        let (held_out, mut taught): (Vec<_>, Vec<_>) = boards.iter().partition(is_held_out);
        let mut learner = Self::new();
        for pass in 0..=passes {
            learner.rate = 0.0;
            let losses = held_out.iter().map(|board| lesson(&mut learner, board));
            let (loss, count) = losses.fold((0.0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
            eprintln!("after {pass} passes: {:.4} nats, over {count} choices", loss / count as f32);
            learner.rate = rate * (1.0 - pass as f32 / passes as f32);
            learner.rng.shuffle(&mut taught);
            taught
                .iter()
                .filter(|_| pass < passes)
                .for_each(|board| _ = lesson(&mut learner, board));
        }
        let weights = learner.network.rows[..learner.rows_used].as_flattened();
        weights.iter().map(|weight| (weight * SCALE).round() as i8 as u8).collect()
    }

    fn units(&mut self, inputs: &Inputs) -> Row {
        self.rows_used = self.rows_used.max(inputs.next_row);
        self.network.units(inputs)
    }
}

/// For scores of which the first is the truth's: its loss, and how each should move.
fn contrast(scores: &[f32]) -> (f32, Vec<f32>) {
    let top = scores.iter().copied().fold(f32::MIN, f32::max);
    let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
    let pull = |(index, score): (usize, &f32)| f32::from(index == 0) - (score - top).exp() / total;
    (total.ln() + top - scores[0], scores.iter().enumerate().map(pull).collect())
}

/// Returns the contents of `cards.bin`.
pub fn fit_cards(boards: &[Board]) -> Vec<u8> {
    Learner::fit(boards, (8, 0.06), |learner, board| {
        let (mut loss, mut count) = (0.0, 0);
        let turns =
            board.play.zip(setting(board)).map(|(play, setting)| Turn::all(&play, &setting));
        for turn in turns.unwrap_or_default() {
            let dealt = board.deal[turn.chooser];
            let cards = std::iter::once(turn.card).chain((turn.choices(dealt) - turn.card).cards());
            let inputs: Vec<_> = cards.map(|card| turn.inputs(card, dealt)).collect();
            if inputs.len() == 1 {
                continue;
            }
            let units: Vec<_> = inputs.iter().map(|inputs| learner.units(inputs)).collect();
            let scores: Vec<_> =
                units.iter().map(|units| bounded(learner.network.output(units, 0))).collect();
            let (lost, pulls) = contrast(&scores);
            (loss, count) = (loss + lost, count + 1);
            if learner.rate == 0.0 {
                continue;
            }
            for card in 0..inputs.len() {
                let slope = 1.0 - (scores[card] / SCORE_LIMIT).powi(2);
                learner.learn(&inputs[card], &units[card], [(0, pulls[card] * slope)].into_iter());
            }
        }
        (loss, count)
    })
}

fn setting(board: &Board) -> Option<Setting> {
    let bidding = Bidding::read(&board.auction, System::American)?;
    let plain = Setting::new(bidding.contract, bidding.declarer);
    Some(
        Seat::ALL
            .into_iter()
            .fold(plain, |all, seat| all.with_shown(seat, bidding.shown[seat as usize])),
    )
}

/// The true deal, then decoys in which the same few cards are dealt again.
fn with_decoys(board: &Board, rng: &mut Rng) -> Vec<[Hand; 4]> {
    let mut cards: Vec<_> = Hand::DECK.cards().collect();
    rng.shuffle(&mut cards);
    cards.truncate(6 + rng.below(16));
    let (truth, moved) = (board.deal.0, Hand::from_iter(cards.iter().copied()));
    let decoy = |_| {
        rng.shuffle(&mut cards);
        let mut rest = cards.iter().copied();
        truth
            .map(|hand| (hand - moved) | rest.by_ref().take((hand & moved).len()).collect::<Hand>())
    };
    std::iter::once(truth).chain((0..DECOYS).map(decoy)).collect()
}

/// For each measure of a topic, the outputs whose sum is the log-odds of its value in `hands`.
fn steps_taken(hands: &[Hand; 4], seat: Seat, suit: Option<Suit>) -> [Range<usize>; 3] {
    let (own, side) = (hands[seat as usize], hands[seat as usize] | hands[seat.partner() as usize]);
    let up_to = |steps: Range<usize>, value: usize| steps.start..steps.end.min(steps.start + value);
    match suit {
        None => [
            up_to(calls::POINTS, own.points() as usize),
            up_to(calls::SIDE_POINTS, side.points() as usize),
            0..0,
        ],
        Some(suit) => [
            up_to(calls::LENGTH, own.suit(suit).len()),
            up_to(calls::SUIT_POINTS, own.suit(suit).points() as usize),
            up_to(calls::FIT, side.suit(suit).len()),
        ],
    }
}

/// Returns the contents of `calls.bin`.
pub fn fit_calls(boards: &[Board]) -> Vec<u8> {
    Learner::fit(boards, (10, 0.015), |learner, board| {
        let Some(bidding) = Bidding::read(&board.auction, System::American) else {
            return (0.0, 0);
        };
        let seed = if learner.rate > 0.0 { learner.rng.word() } else { board.deal[Seat::East].0 };
        let (deals, ranges) =
            (with_decoys(board, &mut Rng::new(seed)), bidding.shown.map(Odds::of_ranges));
        let by_ranges = |hands: &[Hand; 4]| {
            let factors = hands.iter().zip(&ranges).map(|(hand, odds)| {
                let lengths =
                    Suit::ALL.map(|suit| odds.lengths[suit as usize][hand.suit(suit).len()]);
                odds.points[hand.points() as usize] * lengths.iter().product::<f64>()
            });
            factors.product::<f64>().ln() as f32
        };
        let (mut scores, mut topics) =
            (deals.iter().map(by_ranges).collect::<Vec<_>>(), Vec::new());
        for seat in Seat::ALL {
            for suit in Suit::ALL.map(Some).into_iter().chain([None]) {
                let inputs = bidding.inputs(seat, suit);
                let (units, mut sums) = (learner.units(&inputs), [0.0; calls::OUTPUTS + 1]);
                (0..calls::OUTPUTS)
                    .for_each(|i| sums[i + 1] = sums[i] + learner.network.output(&units, i));
                let steps: Vec<_> =
                    deals.iter().map(|hands| steps_taken(hands, seat, suit)).collect();
                for (score, steps) in scores.iter_mut().zip(&steps) {
                    *score +=
                        steps.iter().map(|steps| sums[steps.end] - sums[steps.start]).sum::<f32>();
                }
                topics.push((inputs, units, steps));
            }
        }
        let (loss, pulls) = contrast(&scores);
        topics.retain(|_| learner.rate > 0.0);
        for (inputs, units, steps) in topics {
            let mut by_output = [0.0; calls::OUTPUTS];
            for (steps, pull) in steps.into_iter().zip(&pulls) {
                steps.into_iter().flatten().for_each(|output| by_output[output] += pull);
            }
            learner.learn(&inputs, &units, by_output.into_iter().enumerate());
        }
        (loss, 1)
    })
}

//! Positions in which dice are due: the average over the rolls, with Ballard's Star1 and Star2.
//!
//! Each roll's worth is known to lie in a range, which at first is all that a worth can be. The
//! search narrows one range after another, and stops once the average must fall outside the window.

use std::cmp::Reverse;
use std::ops::Range;

use bestreply_gametree::{Evaluator, Game};

use super::choices::{Known, Probe};
use super::pause::Paused;
use super::{Bounds, Node, Search, Window, is_chance};
use crate::Turns;
use crate::worth::SURE;

#[derive(Clone, Copy)]
pub(super) struct Roll<M> {
    mv: M,
    weight: i64,
    worth: Bounds,
    known: Option<Known<M>>,
}

/// The search of one position's rolls.
pub(super) struct Averaging {
    places: Range<usize>,
    /// The places of the rolls that Star2 has yet to probe.
    unprobed: Range<usize>,
    /// Those that Star1 has yet to search.
    unsearched: Range<usize>,
    sums: Sums,
}

/// The weighted sums of the rolls' ranges.
struct Sums {
    total_weight: i64,
    least: i64,
    most: i64,
    /// The greatest sum whose average is at most `alpha`.
    fails_low: i64,
    /// The least sum whose average is at least `beta`.
    fails_high: i64,
}

impl Sums {
    fn new(total_weight: i64, window: Window) -> Self {
        let (alpha, beta) = (i64::from(window.alpha), i64::from(window.beta));
        // Averages round towards zero.
        let rounding = total_weight - 1;
        Self {
            total_weight,
            least: -i64::from(SURE) * total_weight,
            most: i64::from(SURE) * total_weight,
            fails_low: alpha * total_weight + if alpha >= 0 { rounding } else { 0 },
            fails_high: beta * total_weight - if beta <= 0 { rounding } else { 0 },
        }
    }

    /// The bound on the average, if it has left the window.
    #[inline(always)]
    fn cutoff(&self) -> Option<i32> {
        if self.most <= self.fails_low {
            Some(self.average(self.most))
        } else {
            (self.least >= self.fails_high).then(|| self.average(self.least))
        }
    }

    #[inline(always)]
    fn average(&self, sum: i64) -> i32 {
        (sum / self.total_weight) as i32
    }

    /// The part of a roll's range in which its worth would not cause a cutoff by itself.
    #[inline(always)]
    fn window<M>(&self, roll: &Roll<M>) -> Window {
        let Bounds { least, most } = roll.worth;
        let width = i64::from(most - least) * roll.weight;
        let (fall, rise) = (self.most - self.fails_low, self.fails_high - self.least);
        let steps = |sum: i64| (sum as u64).div_ceil(roll.weight as u64) as i32;
        Window {
            alpha: if fall < width { most - steps(fall) } else { least },
            beta: if rise < width { least + steps(rise) } else { most },
        }
    }

    #[inline(always)]
    fn narrow<M>(&mut self, roll: &mut Roll<M>, found: Bounds) {
        let worth = roll.worth.and(found);
        self.least += i64::from(worth.least - roll.worth.least) * roll.weight;
        self.most -= i64::from(roll.worth.most - worth.most) * roll.weight;
        roll.worth = worth;
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    pub(super) fn average(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        let mut averaging = match self.unpause() {
            Some(Paused::Averaging(averaging)) => averaging,
            _ => self.begin_averaging(game, window),
        };
        let Averaging { places, unprobed, unsearched, sums } = &mut averaging;
        while unsearched.start < unsearched.end && sums.cutoff().is_none() {
            let probes = unprobed.start < unprobed.end;
            let place = if probes { &mut unprobed.start } else { &mut unsearched.start };
            let (node, roll) = (node.after_roll(), self.state.rolls[*place]);
            if roll.worth.least < roll.worth.most {
                let Probe { worth, known } = match probes {
                    true => self.probe_roll(game, node, &roll, sums.window(&roll)),
                    false => self.search_roll(game, node, &roll, sums.window(&roll)),
                };
                if self.meter.stopped() {
                    return self.pause(Paused::Averaging(averaging));
                }
                self.record(node, worth);
                self.state.rolls[*place].known = known;
                sums.narrow(&mut self.state.rolls[*place], worth);
            }
            *place += 1;
        }
        self.state.rolls.truncate(places.start);
        sums.cutoff().unwrap_or_else(|| sums.average(sums.least))
    }

    #[inline(always)]
    fn begin_averaging(&mut self, game: &G, window: Window) -> Averaging {
        let window = if self.options.star1 { window } else { Window::FULL };
        let places = self.list_rolls(game);
        let weight: i64 = self.state.rolls[places.clone()].iter().map(|roll| roll.weight).sum();
        // A probe can only show that the roller does better than its rival would allow.
        let can_cut = if self.is_ours(game) { window.beta < SURE } else { window.alpha > -SURE };
        Averaging {
            unprobed: if self.options.star2 && can_cut { places.clone() } else { 0..0 },
            unsearched: places.clone(),
            places,
            sums: Sums::new(weight.max(1), window),
        }
    }

    /// Star2: bounds a roll by one move after it.
    #[inline]
    fn probe_roll(
        &mut self,
        game: &mut G,
        node: Node,
        roll: &Roll<G::Move>,
        window: Window,
    ) -> Probe<G::Move> {
        let probed = self.enter(game, roll.mv, node, |search, next, node| {
            let is_choice = !is_chance(next) && !search.needs_replier(next, node);
            if is_choice { search.probe(next, node, window) } else { Probe::NOTHING }
        });
        probed.unwrap_or_else(|end| Probe { worth: Bounds { least: end, most: end }, known: None })
    }

    /// Star1: searches a roll in the window that the others leave it.
    #[inline]
    fn search_roll(
        &mut self,
        game: &mut G,
        node: Node,
        roll: &Roll<G::Move>,
        window: Window,
    ) -> Probe<G::Move> {
        let searched = self.enter(game, roll.mv, node, |search, next, node| match roll.known {
            Some(_) => search.choose(next, node, window, roll.known),
            None => search.expand(next, node, window),
        });
        Probe { worth: window.bounds(searched.unwrap_or_else(|worth| worth)), known: None }
    }

    /// Pushes the rolls, the likeliest first, and returns their places.
    #[inline]
    fn list_rolls(&mut self, game: &G) -> Range<usize> {
        self.state.scratch.clear();
        game.moves(&mut self.state.scratch);
        let start = self.state.rolls.len();
        self.state.rolls.extend(self.state.scratch.iter().map(|&mv| {
            let weight = game.chance_weight(mv).max(1).into();
            Roll { mv, weight, worth: Bounds::ANY, known: None }
        }));
        let rolls = &mut self.state.rolls[start..];
        rolls.sort_unstable_by_key(|roll| Reverse(roll.weight));
        if self.state.thread > 0 {
            rolls.rotate_right(self.state.thread % rolls.len().max(1));
        }
        start..self.state.rolls.len()
    }
}

//! Positions in which dice are due: the average over the rolls, with Ballard's Star1 and Star2.
//!
//! Each roll's worth is known to lie in a range, which at first is all that a worth can be. The
//! search narrows one range after another, and stops once the average must fall outside the window.

use std::cmp::Reverse;
use std::ops::Range;

use bestreply_gametree::{Evaluator, Game};

use super::choices::{Known, Probe};
use super::{Node, Search, Window, is_chance};
use crate::Turns;
use crate::worth::SURE;

#[derive(Clone, Copy)]
pub(super) struct Roll<M> {
    mv: M,
    weight: i64,
    least: i32,
    most: i32,
    known: Option<Known<M>>,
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
        let width = i64::from(roll.most - roll.least) * roll.weight;
        let (fall, rise) = (self.most - self.fails_low, self.fails_high - self.least);
        let steps = |sum: i64| (sum as u64).div_ceil(roll.weight as u64) as i32;
        Window {
            alpha: if fall < width { roll.most - steps(fall) } else { roll.least },
            beta: if rise < width { roll.least + steps(rise) } else { roll.most },
        }
    }

    #[inline(always)]
    fn narrow<M>(&mut self, roll: &mut Roll<M>, least: i32, most: i32) {
        let (least, most) = (least.max(roll.least), most.min(roll.most));
        self.least += i64::from(least - roll.least) * roll.weight;
        self.most -= i64::from(roll.most - most) * roll.weight;
        (roll.least, roll.most) = (least, most);
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    pub(super) fn average(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        let window = if self.options.star1 { window } else { Window::FULL };
        let places = self.list_rolls(game);
        let total_weight: i64 = self.rolls[places.clone()].iter().map(|roll| roll.weight).sum();
        let mut sums = Sums::new(total_weight.max(1), window);
        // A probe can only show that the roller does better than its rival would allow.
        let can_cut = if self.is_ours(game) { window.beta < SURE } else { window.alpha > -SURE };
        if self.options.star2 && can_cut {
            self.probe_rolls(game, node.after_roll(), places.clone(), &mut sums);
        }
        self.search_rolls(game, node.after_roll(), places.clone(), &mut sums);
        self.rolls.truncate(places.start);
        sums.cutoff().unwrap_or_else(|| sums.average(sums.least))
    }

    /// Star2: bounds each roll by one move after it.
    #[inline]
    fn probe_rolls(&mut self, game: &mut G, node: Node, places: Range<usize>, sums: &mut Sums) {
        for place in places {
            if sums.cutoff().is_some() || self.meter.stopped() {
                return;
            }
            let (mv, window) = (self.rolls[place].mv, sums.window(&self.rolls[place]));
            let probed = self.enter(game, mv, node, |search, next, node| {
                let is_choice = !is_chance(next) && !search.needs_replier(next, node);
                if is_choice { search.probe(next, node, window) } else { Probe::NOTHING }
            });
            let Probe { least, most, known } =
                probed.unwrap_or_else(|worth| Probe { least: worth, most: worth, known: None });
            self.rolls[place].known = known;
            sums.narrow(&mut self.rolls[place], least, most);
        }
    }

    /// Star1: searches each roll in the window that the others leave it.
    #[inline]
    fn search_rolls(&mut self, game: &mut G, node: Node, places: Range<usize>, sums: &mut Sums) {
        for place in places {
            if sums.cutoff().is_some() || self.meter.stopped() {
                return;
            }
            let roll = self.rolls[place];
            if roll.least >= roll.most {
                continue;
            }
            let window = sums.window(&roll);
            let searched = self.enter(game, roll.mv, node, |search, next, node| match roll.known {
                Some(_) => search.choose(next, node, window, roll.known),
                None => search.expand(next, node, window),
            });
            let worth = searched.unwrap_or_else(|worth| worth);
            let least = if worth > window.alpha { worth } else { -SURE };
            let most = if worth < window.beta { worth } else { SURE };
            sums.narrow(&mut self.rolls[place], least, most);
        }
    }

    /// Pushes the rolls, the likeliest first, and returns their places.
    #[inline]
    fn list_rolls(&mut self, game: &G) -> Range<usize> {
        self.scratch.clear();
        game.moves(&mut self.scratch);
        let start = self.rolls.len();
        self.rolls.extend(self.scratch.iter().map(|&mv| {
            let weight = game.chance_weight(mv).max(1).into();
            Roll { mv, weight, least: -SURE, most: SURE, known: None }
        }));
        let rolls = &mut self.rolls[start..];
        rolls.sort_unstable_by_key(|roll| Reverse(roll.weight));
        if self.thread > 0 {
            rolls.rotate_right(self.thread % rolls.len().max(1));
        }
        start..self.rolls.len()
    }
}

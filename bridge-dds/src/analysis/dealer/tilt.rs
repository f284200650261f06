//! A bias towards the points wanted, which is undone exactly.
//!
//! Only `*`, `/` and `+` are used, since they round alike on every machine.

use std::f64::consts::SQRT_2;

use super::layouts::{Honours, Layouts};
use super::limited_groups;
use crate::analysis::constraint::{ALL_POINTS, Constraint};

/// Keeps the weight of forty points well within a float.
const MAX_RATIO: f64 = 4096.0;
/// A change to the ratios must cut the tries to this share of what they were.
const WORTHWHILE: f64 = 0.98;

/// Makes a deal likelier by a seat's ratio for each point that the seat holds.
#[derive(Clone, Copy)]
pub(super) struct Tilt {
    ratios: [f64; 4],
    /// No deal with the right points weighs less.
    lightest: f64,
}

impl Tilt {
    /// A tilt under which about the fewest tries are needed. Any would give the right odds.
    pub(super) fn best(constraints: &[Constraint; 4], layouts: &Layouts) -> Self {
        let groups = limited_groups(constraints);
        let mut best = Self::new([1.0; 4], constraints);
        let mut fewest = best.tries(layouts);
        for step in [4.0, 2.0, SQRT_2] {
            let mut has_gained = true;
            while std::mem::take(&mut has_gained) {
                for (group, factor) in groups.iter().flat_map(|g| [(g, step), (g, 1.0 / step)]) {
                    let mut ratios = best.ratios;
                    group.iter().for_each(|&seat| ratios[seat as usize] *= factor);
                    if ratios.iter().all(|ratio| (1.0 / MAX_RATIO..=MAX_RATIO).contains(ratio)) {
                        let tilt = Self::new(ratios, constraints);
                        let tries = tilt.tries(layouts);
                        if tries < WORTHWHILE * fewest {
                            (best, fewest, has_gained) = (tilt, tries, true);
                        }
                    }
                }
            }
        }
        best
    }

    fn new(ratios: [f64; 4], constraints: &[Constraint; 4]) -> Self {
        // The lightest deal gives the spare points to the seats with the lowest ratios.
        let mut points = constraints.each_ref().map(|seat| *seat.points.start());
        let mut seats = [0, 1, 2, 3];
        seats.sort_by(|&a, &b| ratios[a].total_cmp(&ratios[b]));
        for seat in seats {
            let spare = ALL_POINTS - points.iter().sum::<u8>();
            points[seat] = (points[seat] + spare).min(*constraints[seat].points.end());
        }
        Self { ratios, lightest: weight(ratios, points) }
    }

    /// The tries that a deal takes, times the number of deals that fit, which no tilt changes.
    fn tries(&self, layouts: &Layouts) -> f64 {
        let times = |a: f64, b: f64| a * b;
        layouts.fold(|honours| self.of(honours), times, |a, b| a + b, times) / self.lightest
    }

    pub(super) fn of(&self, honours: Honours) -> f64 {
        weight(self.ratios, honours.points())
    }

    /// Keeping deals with this chance makes them all equally likely again.
    pub(super) fn chance_of_keeping(&self, points: [u8; 4]) -> f64 {
        self.lightest / weight(self.ratios, points)
    }
}

fn weight(ratios: [f64; 4], points: [u8; 4]) -> f64 {
    let of_seat = |(ratio, points): (f64, u8)| std::iter::repeat_n(ratio, points.into());
    ratios.into_iter().zip(points).flat_map(of_seat).product()
}

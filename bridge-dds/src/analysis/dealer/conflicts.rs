//! Why no deal fits.

use std::collections::BTreeSet;
use std::ops::BitOr;

use super::layouts::Layouts;
use super::limited_groups;
use crate::analysis::constraint::{ALL_POINTS, Constraint, SUITS, partitions};
use crate::{BridgeError, Hand, Seat};

fn conflict(cause: impl AsRef<str>) -> BridgeError {
    BridgeError::invalid(format!("no deal fits: {}", cause.as_ref()))
}

pub(super) fn check_cards_and_lengths(constraints: &[Constraint; 4]) -> Result<(), BridgeError> {
    for (seat, constraint) in Seat::ALL.into_iter().zip(constraints) {
        for (other, earlier) in Seat::ALL.into_iter().zip(&constraints[..seat as usize]) {
            if let Some(card) = (constraint.cards & earlier.cards).cards().next() {
                return Err(conflict(format!("{card} is given to {other:#} and to {seat:#}")));
            }
        }
        let cards = constraint.cards.len();
        if cards > 13 {
            return Err(conflict(format!("{seat:#} is given {cards} cards")));
        } else if constraint.points.is_empty() {
            return Err(conflict(format!("no number of points is in range for {seat:#}")));
        } else if !partitions().any(|shape| constraint.allows_shape(shape)) {
            return Err(conflict(format!(
                "no hand of 13 has the lengths, shape and cards asked of {seat:#}"
            )));
        }
    }
    for (place, suit) in SUITS.into_iter().enumerate() {
        let (mut fewest, mut most) = (0, 0);
        for constraint in constraints {
            let shapes = || partitions().filter(|&shape| constraint.allows_shape(shape));
            fewest += shapes().map(|shape| shape[place]).min().unwrap_or(0);
            most += shapes().map(|shape| shape[place]).max().unwrap_or(0);
        }
        if fewest > 13 {
            return Err(conflict(format!("the hands need {fewest} {suit:#}, and there are 13")));
        } else if most < 13 {
            return Err(conflict(format!("the hands have room for {most} of the 13 {suit:#}")));
        }
    }
    Ok(())
}

pub(super) fn check_shapes_and_points(
    constraints: &[Constraint; 4],
    layouts: &Layouts,
) -> Result<(), BridgeError> {
    if layouts.families.is_empty() {
        return Err(conflict("the four shapes cannot make up 13 cards in every suit"));
    }
    for group in limited_groups(constraints) {
        let ranges = || group.iter().map(|&seat| &constraints[seat as usize].points);
        let low: u8 = ranges().map(|range| range.start()).sum();
        let high: u8 = ranges().map(|range| range.end()).sum();
        let possible = possible_points(&group, layouts);
        if !possible.iter().any(|points| (low..=high).contains(points)) {
            let wanted = match (low, high) {
                _ if low == high => low.to_string(),
                (_, ALL_POINTS..) => format!("{low} or more"),
                _ => format!("{low} to {high}"),
            };
            let together = if group.len() > 1 { " together" } else { "" };
            return Err(conflict(format!(
                "the points of {}{together} must be {wanted}, but can only be {}",
                names(&group),
                runs(&possible)
            )));
        }
    }
    Ok(())
}

/// Whether whole honours can make up every seat's points, whatever the shapes.
pub(super) fn check_honours(constraints: &[Constraint; 4]) -> Result<(), BridgeError> {
    let given = constraints.each_ref().map(Constraint::cards);
    let free = given.iter().fold(Hand::DECK, |free, &hand| free - hand);
    let mut shares = BTreeSet::from([given.map(|hand| hand.points() as u8)]);
    for worth in free.cards().map(|card| Hand::from(card).points() as u8).filter(|&n| n > 0) {
        let to_each_seat = |share: [u8; 4]| {
            (0..4).filter_map(move |seat| {
                let mut share = share;
                share[seat] += if constraints[seat].limits_points() { worth } else { 0 };
                (share[seat] <= *constraints[seat].points.end()).then_some(share)
            })
        };
        shares = shares.into_iter().flat_map(to_each_seat).collect();
    }
    let fits = |share: &[u8; 4]| constraints.iter().zip(share).all(|(c, n)| c.points.contains(n));
    match shares.iter().any(fits) {
        true => Ok(()),
        false => Err(conflict(format!(
            "the honours cannot be shared out to give {} their points",
            limited_seats(constraints)
        ))),
    }
}

pub(super) fn none_found(constraints: &[Constraint; 4]) -> BridgeError {
    let seats = limited_seats(constraints);
    conflict(format!("no way was found to give {seats} their points with these shapes"))
}

fn limited_seats(constraints: &[Constraint; 4]) -> String {
    names(&limited_groups(constraints).pop().unwrap_or_default())
}

/// The totals that `group` can hold, lowest first.
fn possible_points(group: &[Seat], layouts: &Layouts) -> Vec<u8> {
    // Sets of totals are kept as bits.
    let sums = |mut left: u64, right: u64| {
        let mut sums = 0;
        while left != 0 {
            sums |= right << left.trailing_zeros();
            left &= left - 1;
        }
        sums
    };
    let totals = layouts.fold(
        |honours| 1 << group.iter().map(|&seat| honours.points()[seat as usize]).sum::<u8>(),
        |totals, _| totals,
        u64::bitor,
        sums,
    );
    (0..=ALL_POINTS).filter(|points| totals >> points & 1 != 0).collect()
}

fn names(seats: &[Seat]) -> String {
    list(seats.iter().map(|seat| format!("{seat:#}")).collect(), "and")
}

/// Such as "0 or 2 to 36".
fn runs(numbers: &[u8]) -> String {
    let run = |run: &[u8]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    list(numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect(), "or")
}

fn list(mut items: Vec<String>, conjunction: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

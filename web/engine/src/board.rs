//! A diagram in true proportions, for a screen.

use bestreply::{BoardStyle, Cell, Content, Diagram, Seat};
use serde_json::{Value, json};

type Place = (f64, f64);

/// Each cell's centre, with the middle of the board at the origin and the nearest two cells 1 apart.
fn places(diagram: &Diagram) -> Vec<Place> {
    let row_height = match diagram.style {
        BoardStyle::Holes => 3f64.sqrt(),
        BoardStyle::Pits => 3.6,
        _ => 2.0,
    };
    let place = |cell: &Cell| (f64::from(cell.x), f64::from(cell.y) * row_height);
    let places: Vec<Place> = diagram.cells.iter().map(place).collect();
    let middle = |axis: fn(&Place) -> f64| {
        let along = || places.iter().map(axis);
        along().fold(f64::MAX, f64::min).midpoint(along().fold(f64::MIN, f64::max))
    };
    let (across, down) = (middle(|place| place.0), middle(|place| place.1));
    let gaps = places.iter().flat_map(|&a| places.iter().map(move |&b| distance(a, b)));
    let unit = gaps.filter(|&gap| gap > 0.0).fold(f64::MAX, f64::min);
    places.iter().map(|&(x, y)| ((x - across) / unit, (y - down) / unit)).collect()
}

fn distance(a: Place, b: Place) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt()
}

pub(crate) fn owner(cell: &Cell) -> Option<Seat> {
    match cell.content {
        Content::Piece(seat, _) | Content::Seeds(seat, _) | Content::Stack(seat, 1..) => Some(seat),
        _ => None,
    }
}

pub(crate) fn seeds(cell: &Cell) -> Option<u8> {
    match cell.content {
        Content::Seeds(_, seeds) => Some(seeds),
        _ => None,
    }
}

pub(crate) fn describe(diagram: &Diagram) -> Value {
    let cell = |(cell, (x, y)): (&Cell, Place)| {
        let mut described = json!({
            "name": cell.name,
            "x": x,
            "y": y,
            "special": cell.special,
            "seat": owner(cell),
            "seeds": seeds(cell),
            "isKing": matches!(cell.content, Content::Piece(_, 'K')),
            "goalOf": cell.goal_of,
        });
        if let Content::Stack(_, count) = cell.content {
            described["stack"] = count.into();
        }
        described
    };
    let tallies = diagram.tallies.iter();
    let tallies = tallies
        .map(|tally| json!({ "seat": tally.seat, "what": tally.what, "count": tally.count }));
    json!({
        "style": format!("{:?}", diagram.style).to_lowercase(),
        "cells": diagram.cells.iter().zip(places(diagram)).map(cell).collect::<Vec<_>>(),
        "lines": diagram.lines,
        "loops": diagram.loops,
        "sides": diagram.sides,
        "tallies": tallies.collect::<Vec<_>>(),
        "notes": diagram.notes,
    })
}

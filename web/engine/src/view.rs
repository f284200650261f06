//! A position as the page shows it: the board, how to enter each move, the last turn, and the end.

use bestreply::{BoardStyle, Cell, Content, Diagram, Die, Ending, ParseError, Seat};
use bestreply_anygame::AnyRecord;
use serde_json::{Value, json};

use crate::Answer;
use crate::board::{self, owner, seeds};

pub(crate) fn of(record: &AnyRecord) -> Answer {
    let diagram = record.diagram();
    let choice = |text: String| -> Answer {
        let path = cells_visited(record, &diagram, &text)?;
        // Two routes between the same holes are one move, so a player gives only the ends.
        let taps = match (diagram.style, path.as_slice()) {
            (BoardStyle::Holes, &[from, .., to]) => vec![from, to],
            _ => path.clone(),
        };
        let mut captured = Vec::new();
        if record.is_capture(&text)? {
            let mut next = record.clone();
            next.play(&text)?;
            captured = captures(&diagram, &next.diagram(), record.to_move());
        }
        let caption = record.caption(&text)?;
        Ok(
            json!({ "caption": caption, "text": text, "taps": taps, "path": path, "captured": captured }),
        )
    };
    // Nobody chooses a roll.
    let moves = if record.is_chance() { Vec::new() } else { record.legal_moves() };
    let choices = moves.into_iter().map(choice).collect::<Result<Vec<_>, _>>()?;
    let ending = |ending: Ending| {
        let Ending { subject, reason, scores, unit, cells, .. } = ending;
        json!({ "subject": subject, "reason": reason, "scores": scores, "unit": unit, "cells": cells })
    };
    let best_paid = || record.points()?.iter().position(|&points| points == 1.0);
    let mut view = json!({
        "board": board::describe(&diagram),
        "seats": record.seats(),
        "toMove": record.to_move(),
        "isOver": record.outcome().is_some(),
        "winner": record.outcome().and_then(|outcome| outcome.winner()).or_else(best_paid),
        "choices": choices,
        "turn": last_turn(record)?,
        "ending": record.ending().map(ending),
    });
    if record.has_chance() {
        let die = |die: &Die| json!({ "faces": die.faces, "shows": die.shows });
        let mut earlier = record.clone();
        view["dice"] = json!({
            "areDue": record.is_chance(),
            "areFresh": earlier.undo() && earlier.is_chance(),
            "shown": diagram.dice.iter().map(die).collect::<Vec<_>>(),
        });
    }
    Ok(view)
}

fn cells_visited(
    record: &AnyRecord,
    diagram: &Diagram,
    mv: &str,
) -> Result<Vec<usize>, ParseError> {
    // Cells that share a name are a column, whose lowest free cell is meant, or a pit of each seat.
    let index = |name: &String| {
        let is_usable = |cell: &Cell| cell.lane_of.is_none_or(|seat| seat == record.to_move());
        let cells = diagram.cells.iter().enumerate();
        let named = cells.filter(|(_, cell)| cell.name == *name && is_usable(cell));
        let fit = |cell| owner(cell) == seeds(cell).map(|_| record.to_move());
        named.max_by_key(|&(_, cell)| (fit(cell), cell.y)).map(|(index, _)| index)
    };
    Ok(record.path(mv)?.iter().filter_map(index).collect())
}

/// The cells where `mover` took another seat's piece or seeds.
fn captures(before: &Diagram, after: &Diagram, mover: Seat) -> Vec<usize> {
    let is_captured =
        |index: &usize| match (before.cells[*index].content, after.cells[*index].content) {
            (Content::Seeds(seat, had), Content::Seeds(_, has)) => seat != mover && has < had,
            (had @ Content::Piece(seat, _), has) => seat != mover && has != had,
            _ => false,
        };
    (0..before.cells.len().min(after.cells.len())).filter(is_captured).collect()
}

/// Every move that the last seat to choose one has made running, in order and without its rolls.
fn last_turn(record: &AnyRecord) -> Result<Vec<Value>, ParseError> {
    let (mut earlier, mut after) = (record.clone(), record.diagram());
    let (mut steps, mut mover) = (Vec::new(), None);
    for text in record.moves().iter().rev() {
        earlier.undo();
        let before = earlier.diagram();
        if !earlier.is_chance() {
            if *mover.get_or_insert(earlier.to_move()) != earlier.to_move() {
                break;
            }
            steps.insert(0, step(&earlier, text, &before, &after)?);
        }
        after = before;
    }
    Ok(steps)
}

fn step(
    earlier: &AnyRecord,
    text: &str,
    before: &Diagram,
    after: &Diagram,
) -> Result<Value, ParseError> {
    let mover = earlier.to_move();
    let captured = captures(before, after, mover);
    // A removal is named in the move, but the piece that moves does not go there.
    let mut path = cells_visited(earlier, before, text)?;
    path.retain(|index| !captured.contains(index) || owner(&after.cells[*index]) == Some(mover));
    let count = |cell| seeds(cell).map_or(0, i32::from);
    let pairs = before.cells.iter().zip(&after.cells);
    let changes: Vec<i32> = pairs.map(|(had, has)| count(has) - count(had)).collect();
    Ok(
        json!({ "text": text, "seat": mover, "path": path, "captured": captured, "seedChanges": changes }),
    )
}

//! A position as the page shows it: the board, how to enter each move, and the last move.

use bestreply::{BoardStyle, Cell, Content, Diagram, Die, ParseError};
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
        Ok(json!({ "caption": record.caption(&text)?, "text": text, "taps": taps, "path": path }))
    };
    // Nobody chooses a roll.
    let moves = if record.is_chance() { Vec::new() } else { record.legal_moves() };
    let choices = moves.into_iter().map(choice).collect::<Result<Vec<_>, _>>()?;
    let (chosen, is_after_roll) = without_last_rolls(record);
    let mut view = json!({
        "board": board::describe(&diagram),
        "seats": record.seats(),
        "toMove": record.to_move(),
        "isOver": record.outcome().is_some(),
        "winner": record.outcome().and_then(|outcome| outcome.winner()),
        "choices": choices,
        "last": last_move(&chosen, &chosen.diagram())?,
    });
    if record.has_chance() {
        let die = |die: &Die| json!({ "faces": die.faces, "shows": die.shows });
        view["dice"] = json!({
            "areDue": record.is_chance(),
            "areFresh": is_after_roll,
            "shown": diagram.dice.iter().map(die).collect::<Vec<_>>(),
        });
    }
    Ok(view)
}

/// The game up to the last move that a seat chose, and whether any rolls came after that.
fn without_last_rolls(record: &AnyRecord) -> (AnyRecord, bool) {
    let (mut chosen, mut earlier, mut has_rolled) = (record.clone(), record.clone(), false);
    while earlier.undo() && earlier.is_chance() {
        has_rolled = chosen.undo();
    }
    (chosen, has_rolled)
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

fn last_move(record: &AnyRecord, after: &Diagram) -> Answer {
    let Some(text) = record.moves().pop() else { return Ok(Value::Null) };
    let mut earlier = record.clone();
    earlier.undo();
    let (mover, before) = (earlier.to_move(), earlier.diagram());
    let pairs = || before.cells.iter().zip(&after.cells);
    let is_captured =
        |index: &usize| match (before.cells[*index].content, after.cells[*index].content) {
            (Content::Seeds(seat, had), Content::Seeds(_, has)) => seat != mover && has < had,
            (had @ Content::Piece(seat, _), has) => seat != mover && has != had,
            _ => false,
        };
    let captured: Vec<usize> = (0..pairs().len()).filter(is_captured).collect();
    // A removal is named in the move, but the piece that moves does not go there.
    let mut path = cells_visited(&earlier, &before, &text)?;
    path.retain(|index| !captured.contains(index) || owner(&after.cells[*index]) == Some(mover));
    let count = |cell| seeds(cell).map_or(0, i32::from);
    let changes: Vec<i32> = pairs().map(|(had, has)| count(has) - count(had)).collect();
    Ok(
        json!({ "text": text, "seat": mover, "path": path, "captured": captured, "seedChanges": changes }),
    )
}

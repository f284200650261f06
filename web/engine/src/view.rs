//! A position as the page shows it: the board, how to enter each move, and the last move.

use bestreply::{BoardStyle, Content, Diagram, ParseError};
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
    let choices = record.legal_moves().into_iter().map(choice).collect::<Result<Vec<_>, _>>()?;
    Ok(json!({
        "board": board::describe(&diagram),
        "seats": record.seats(),
        "toMove": record.to_move(),
        "isOver": record.outcome().is_some(),
        "winner": record.outcome().and_then(|outcome| outcome.winner()),
        "choices": choices,
        "last": last_move(record, &diagram)?,
    }))
}

fn cells_visited(
    record: &AnyRecord,
    diagram: &Diagram,
    mv: &str,
) -> Result<Vec<usize>, ParseError> {
    // Cells that share a name are a column, whose lowest free cell is meant, or a pit of each seat.
    let index = |name: &String| {
        let named = diagram.cells.iter().enumerate().filter(|(_, cell)| cell.name == *name);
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

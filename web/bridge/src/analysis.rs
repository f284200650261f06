//! What best play with open cards says of a finished board.

use bestreply_bridge_dds::{Deadline, Solver};
use serde_json::{Value, json};

use crate::board::Board;
use crate::game::Game;
use crate::view::cards;
use crate::{Answer, PATIENCE_SECONDS, patience};

pub(crate) fn too_hard() -> String {
    format!("the deal could not be solved in {PATIENCE_SECONDS} seconds")
}

/// The double-dummy table, as bounds, and the par if the table was finished in time.
pub(crate) fn table(board: &Board) -> Value {
    let bounds = Solver::new().table_until(&board.deal, &Deadline::start(&patience()));
    let exact = bounds.exact().filter(|_| !board.is_ending());
    let par = exact.map(|table| table.par(board.auction.dealer(), board.vulnerability));
    json!({ "tricks": bounds, "par": par })
}

/// Each card played, with what it cost, the cards that were better, and declarer's tricks with
/// best play after it.
pub(crate) fn review(game: &Game) -> Answer {
    let (play, declarer, mut solver) = (game.position()?, game.board.declarer, Solver::new());
    // A review takes no deadline, so its hardest position is tried first.
    let start = solver.tricks_until(&game.board.start(), &Deadline::start(&patience()));
    start.exact().ok_or_else(too_hard)?;

    let review = solver.review(&play);
    let mut tricks = review.tricks_at_start(declarer);
    let describe = |(seat, card)| {
        let (cost, better) =
            review.mistake(card).map(|mistake| (mistake.cost, mistake.better)).unwrap_or_default();
        tricks = if declarer.is_with(seat) { tricks - cost } else { tricks + cost };
        json!({ "seat": seat, "card": card, "cost": cost, "better": cards(better), "tricks": tricks })
    };
    let cards: Vec<Value> = play.history().map(describe).collect();
    Ok(json!({ "tricks": review.tricks_at_start(declarer), "cards": cards }))
}

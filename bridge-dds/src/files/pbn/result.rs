//! The `Result` tag.

use super::board::parse_tag;
use super::record::Record;
use crate::files::Board;
use crate::files::extras::FULL_RESULT;
use crate::{BridgeError, Seat};

pub(super) fn read(record: &Record, board: &mut Board) {
    board.result = board.tricks_played_out();
    let names = [FULL_RESULT, "Result"];
    let Some((field, value)) = record.given(&names).filter(|_| !board.passed_out) else { return };
    let so_far = (board.cards().count() / 4) as u8;
    let partial = declarers_tricks(value, so_far, board).ok();
    if board.extras.play.continues && board.result.is_none() && partial.is_some() {
        board.extras.partial_result = partial;
        return;
    }
    let whole = declarers_tricks(value, board.deal.size() as u8, board);
    let Some(tricks) = parse_tag(record, &names, board, |_| whole) else { return };
    board.extras.result_agreed = value.starts_with('^');
    if let Some(played) = board.result.replace(tricks)
        && played != tricks
        && !board.extras.result_agreed
    {
        let message = format!("the result is {tricks} tricks, but the play gives {played}");
        board.warn(field.line, BridgeError::invalid(message));
    }
}

/// Reads `9`, `NS 9`, `EW 4 NS 9`, or the `=`, `+1` and `-1` of score sheets, of `total` tricks.
fn declarers_tricks(value: &str, total: u8, board: &Board) -> Result<u8, BridgeError> {
    let text = value.trim_start_matches('^').to_ascii_uppercase();
    let text = text.replace("NS", " NS ").replace("EW", " EW ");
    let side = |seat: Seat| if seat.is_with(Seat::North) { "NS" } else { "EW" };
    let (ours, theirs) = board.declarer.map(|seat| (side(seat), side(seat.after(1)))).unzip();
    let promised = board.contract.map(|contract| contract.bid.tricks());
    let tricks = match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["="] => promised,
        [extra] if extra.starts_with(['+', '-']) => {
            promised.zip(extra.parse().ok()).and_then(|(bid, extra)| bid.checked_add_signed(extra))
        }
        [tricks] => tricks.parse().ok(),
        ["NS" | "EW", ..] if ours.is_none() => {
            return Err(BridgeError::invalid("the result is by side, but there is no declarer"));
        }
        [side, tricks] | [side, tricks, _, _] if Some(side) == ours => tricks.parse().ok(),
        [_, _, side, tricks] if Some(side) == ours => tricks.parse().ok(),
        [side, lost] if Some(side) == theirs => {
            lost.parse().ok().and_then(|lost| total.checked_sub(lost))
        }
        _ => None,
    };
    // An ending's result may count the tricks that came before it.
    let most =
        if board.extras.play.continues && total < board.deal.size() as u8 { total } else { 13 };
    tricks
        .filter(|&tricks| tricks <= most)
        .ok_or_else(|| BridgeError::expected("a result such as 9, NS 9 or EW 4", value))
}

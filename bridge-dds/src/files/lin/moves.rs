//! The calls and cards of a LIN board, with their explanations and comments.

use super::header::Outcome;
use super::{Pair, as_written};
use crate::BridgeError;
use crate::files::Board;
use crate::files::extras::{Tag, comment};

/// PBN numbers a section's notes up to this.
const MAX_NOTES: usize = 32;
const ALERT: &str = "Alert";

/// Calls `read` on each pair of `keys`, up to the first fault. All of them are then kept as written.
fn read_each(
    pairs: &[Pair],
    keys: &[&str],
    board: &mut Board,
    mut read: impl FnMut(&Pair, &mut Board) -> Result<(), BridgeError>,
) {
    let wanted = || pairs.iter().filter(|pair| pair.is_any(keys));
    let is_sound = wanted().all(|pair| {
        let read = read(pair, board);
        board.accept(pair.line, read).is_some()
    });
    if !is_sound {
        board.extras.comments.push(comment(&format!("As written: {}", as_written(wanted()))));
    }
}

pub(super) fn read_auction(pairs: &[Pair], board: &mut Board) {
    let mut explanations: Vec<(usize, String)> = Vec::new();
    read_each(pairs, &["mb", "an"], board, |pair, board| {
        let mut explain = |board: &Board, text: &str| {
            let place = board.auction.calls().len().saturating_sub(1);
            match explanations.last_mut().filter(|last| last.0 == place) {
                Some(last) if last.1 == ALERT => last.1 = text.into(),
                Some(last) => last.1.extend(["; ", text]),
                None => explanations.push((place, text.into())),
            }
        };
        if pair.key == "an" {
            explain(board, &pair.value);
            return Ok(());
        }
        // A dash, a contract and its declarer stand for an auction that is not shown.
        if let Some(Ok(Outcome::Played(contract, declarer, _))) =
            pair.value.strip_prefix('-').map(Outcome::parse)
        {
            (board.contract, board.declarer) = (Some(contract), Some(declarer));
            return Ok(());
        }
        // Several calls may be run together, as in `1Sp2Sppp`.
        let plain = pair
            .value
            .replace(['-', ' ', ',', '+', '?'], "")
            .to_ascii_uppercase()
            .replace("NT", "N");
        let mut rest = plain.as_str();
        while let Some(first) = rest.chars().next() {
            let word =
                ["PASS", "RDBL", "DBL", "XX", "AP"].into_iter().find(|word| rest.starts_with(word));
            let length = word.map_or(if first.is_ascii_digit() { 2 } else { 1 }, str::len);
            let call;
            (call, rest) = rest.split_at(rest.ceil_char_boundary(length));
            match call {
                "!" | "*" => explain(board, ALERT),
                _ => board.auction.push_word(call)?,
            }
        }
        Ok(())
    });
    for (index, (place, text)) in explanations.into_iter().enumerate() {
        if index < MAX_NOTES {
            board.extras.auction.references.push((place, format!("={}=", index + 1)));
            board.extras.auction.notes.push(Tag::new("Note", &format!("{}:{text}", index + 1)));
        } else {
            board.extras.comments.push(comment(&format!("On call {}: {text}", place + 1)));
        }
    }
}

pub(super) fn read_play(pairs: &[Pair], board: &mut Board) {
    read_each(pairs, &["pc"], board, |pair, board| {
        let no_contract = || BridgeError::invalid("a card is played before there is a contract");
        let play = board.play.as_mut().ok_or_else(no_contract)?;
        let symbols: Vec<char> =
            pair.value.replace("10", "T").replace([' ', ',', '+', '!'], "").chars().collect();
        symbols.chunks(2).try_for_each(|card| play.play(String::from_iter(card).parse()?))
    });
}

/// Keeps the commentary, each remark with the call or card that it follows.
pub(super) fn keep_commentary(pairs: &[Pair], board: &mut Board) {
    let mut last_move = None;
    for pair in pairs {
        if pair.is_any(&["mb", "pc"]) {
            last_move = Some(pair.value.as_str());
        } else if pair.is_any(&["nt", "at"]) {
            let label = last_move.take().map(|text| format!("After {text}:"));
            board
                .extras
                .comments
                .extend(label.iter().chain([&pair.value]).map(|text| comment(text)));
        }
    }
}

//! What a match's file says before its boards: the event (`vg`), results (`rs`) and players (`pn`).

use super::Pair;
use crate::{BridgeError, Contract, Seat};

/// A board's contract, declarer and tricks, as in `4SWx-1`.
#[derive(Debug)]
pub(super) enum Outcome {
    PassedOut,
    Played(Contract, Seat, Option<u8>),
}

impl Outcome {
    pub(super) fn parse(text: &str) -> Result<Self, BridgeError> {
        let plain = text.replace(' ', "").to_ascii_uppercase().replace("NT", "N");
        if ["P", "PASS", "AP"].contains(&plain.as_str()) {
            return Ok(Self::PassedOut);
        }
        let played = || {
            let (bid, rest) = plain.split_at_checked(2)?;
            let (who, extra) = rest.split_at(rest.find(['=', '+', '-']).unwrap_or(rest.len()));
            let (doubles, seat): (String, String) = who.chars().partition(|c| "X*".contains(*c));
            let contract: Contract = format!("{bid}{doubles}").parse().ok()?;
            let tricks = match extra {
                "" => None,
                "=" => Some(contract.bid.tricks()),
                _ => Some(contract.bid.tricks().checked_add_signed(extra.parse().ok()?)?),
            };
            (tricks <= Some(13)).then_some(Self::Played(contract, seat.parse().ok()?, tricks))
        };
        played().ok_or_else(|| BridgeError::expected("a result such as 3NN+1 or 4SWx-1", text))
    }
}

#[derive(Debug, Default)]
pub(super) struct Header {
    /// The title, the segment, the scoring, the first and last board, and the teams with scores.
    fields: Vec<String>,
    first_board: Option<usize>,
    /// For each board, the open room's and then the closed room's.
    results: Vec<String>,
    results_line: usize,
    boards_read: usize,
    /// From South clockwise, for the open room and then the closed.
    pub(super) players: String,
}

fn list(value: &str) -> Vec<String> {
    value.split(',').map(|item| item.trim().into()).collect()
}

impl Header {
    pub(super) fn new(value: &str) -> Self {
        let fields = list(value);
        let first_board = fields.get(3).and_then(|first| first.parse().ok());
        Self { fields, first_board, ..Self::default() }
    }

    pub(super) fn is_match(&self) -> bool {
        !self.fields.is_empty() && self.boards_read == 0
    }

    pub(super) fn set_results(&mut self, pair: &Pair) {
        (self.results, self.results_line) = (list(&pair.value), pair.line);
    }

    pub(super) fn set_players(&mut self, pair: &Pair) {
        self.players.clone_from(&pair.value);
    }

    /// The PBN tags that say the same, with their values.
    pub(super) fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        [("Event", 0), ("Stage", 1), ("HomeTeam", 5), ("VisitTeam", 7)]
            .into_iter()
            .filter_map(|(name, at)| Some((name, self.fields.get(at)?.as_str())))
    }

    /// The result of the next board, with its line. One with no number goes by its place.
    pub(super) fn next_result(
        &mut self,
        number: Option<usize>,
        is_closed: bool,
    ) -> Option<(usize, &str)> {
        self.boards_read += 1;
        self.first_board = self.first_board.or(number);
        let place = number.zip(self.first_board);
        let place =
            place.map_or(Some(self.boards_read - 1), |(this, first)| this.checked_sub(first))?;
        // A file of one table's boards may have no column for the closed room.
        let last_board = self.fields.get(4).and_then(|last| last.parse::<usize>().ok());
        let span =
            last_board.zip(self.first_board).and_then(|(last, first)| last.checked_sub(first));
        let has_one_room = span == self.results.len().checked_sub(1) && !is_closed;
        let at = if has_one_room { place } else { place.checked_mul(2)? + usize::from(is_closed) };
        let result = self.results.get(at).filter(|result| !["", "-"].contains(&result.as_str()))?;
        Some((self.results_line, result))
    }
}

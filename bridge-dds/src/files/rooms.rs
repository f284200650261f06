//! The second room of a match, whose record may leave out the deal.

use std::collections::HashMap;

use super::Board;
use crate::{BridgeError, Deal, Seat, Vulnerability};

/// Far more than one session has. It keeps an endless file from filling the memory.
const MAX_BOARDS: usize = 10_000;

#[derive(Debug)]
struct Dealt {
    line: usize,
    deal: Deal,
    dealer: Seat,
    vulnerability: Vulnerability,
}

/// The latest deal under each board's name.
#[derive(Debug, Default)]
pub(super) struct Rooms(HashMap<String, Dealt>);

impl Rooms {
    pub(super) fn remember(&mut self, board: &Board) {
        if self.0.len() == MAX_BOARDS {
            self.clear();
        }
        let &Board { line, deal, dealer, vulnerability, .. } = board;
        self.0.insert(board.name.clone(), Dealt { line, deal, dealer, vulnerability });
    }

    /// For a board whose deal is unsound, so that its other room does not take an older one.
    pub(super) fn forget(&mut self, name: &str) {
        self.0.remove(name);
    }

    /// For a new event, whose numbers start again.
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// A board dealt as the last of this name was, with a warning at `line` that says so.
    pub(super) fn replay(&self, name: &str, line: usize) -> Option<Board> {
        let dealt = self.0.get(name)?;
        let mut board = Board::new(name, dealt.deal);
        (board.dealer, board.vulnerability) = (dealt.dealer, dealt.vulnerability);
        let message = format!("the board has no deal, and takes that of line {}", dealt.line);
        board.warn(line, BridgeError::invalid(message));
        Some(board)
    }
}

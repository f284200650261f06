//! The words for the endings that several games have.

use bestreply_gametree::{Ending, Game, Outcome};

use crate::{Bits, Layout, Pieces, Turn};

/// The seat that has won in `game`, if one has.
pub fn winner(game: &impl Game) -> Option<usize> {
    game.outcome().and_then(Outcome::winner)
}

/// The ending of a game that has made no progress for too long.
pub fn stalled(turn: Turn) -> Ending {
    Ending::new(format!("{} moves in a row captured nothing", turn.quiet()))
}

/// The ending of a game in which the seat to move is stuck.
pub fn blocked(turn: Turn) -> Ending {
    Ending::by(turn.seat(), "had no move left")
}

impl Layout {
    /// The ending of a game in which the seat to move `is_stuck`, for want of pieces or of room,
    /// or which has otherwise stalled.
    pub fn stuck_or_stalled<B: Bits>(
        &self,
        pieces: &Pieces<B>,
        turn: Turn,
        is_stuck: bool,
    ) -> Ending {
        match pieces.of(turn.seat()) {
            _ if !is_stuck => stalled(turn),
            own if own.any() => blocked(turn).with_cells(self.cells(own)),
            _ => Ending::by(turn.seat(), "lost every piece"),
        }
    }
}

//! The position as a network sees it.

use bestreply_games_common::learning::{Mirror, count, two_sets};
use bestreply_games_common::{Bits, Turn};
use bestreply_gametree::{Inputs, Seat};
use std::sync::LazyLock;

use crate::{Position, Squares};

/// The square's symmetries, each also with the inner and outer squares exchanged.
static MIRRORS: LazyLock<Vec<Mirror>> = LazyLock::new(|| {
    let inside_out = |point: u8| if point < 24 { 16 - (point & 24) + (point & 7) } else { point };
    let turns: Vec<_> = (0..).map_while(|index| Squares::<false>::layout().mirror(index)).collect();
    let both = turns.iter().map(|turn| Mirror::new(|point| inside_out(turn.point(point))));
    turns.iter().copied().cloned().chain(both).chain([Mirror::new(inside_out)]).collect()
});

impl<const DIAGONALS: bool> Position<DIAGONALS> {
    /// See `Game::inputs`.
    #[inline(always)]
    pub fn inputs(&self, inputs: &mut impl Inputs) {
        let (mover, other) = (self.turn.seat(), self.turn.other());
        two_sets(inputs, self.pieces.of(mover), self.pieces.of(other), 24);
        self.write_side(mover, inputs);
        self.write_side(other, inputs);
        count(inputs, self.in_hand(mover) + self.in_hand(other), 24);
        self.turn.write_stall(inputs, Turn::QUIET_LIMIT);
    }

    #[inline(always)]
    fn write_side(&self, seat: Seat, inputs: &mut impl Inputs) {
        let (own, empty, total) = (self.pieces.of(seat), self.empty(), self.total(seat));
        let lines = Squares::<DIAGONALS>::pairs(own);
        let (mut steps, mut closing) = (0, 0);
        for (targets, closed) in
            Squares::<DIAGONALS>::steps(own).into_iter().zip(lines.closed_by_steps())
        {
            steps += (targets & empty).count();
            closing |= targets & empty & closed;
        }
        count(inputs, total, 12);
        count(inputs, steps, 17);
        count(inputs, (lines.any() & empty).count().min(3) + 4 * closing.count().min(2), 11);
        count(inputs, (lines.any() & own).count(), 9);
    }

    /// See `Game::symmetry`.
    pub fn symmetry(&self, index: usize) -> Option<Self> {
        Some(Self { pieces: MIRRORS.get(index)?.pieces(&self.pieces), ..*self })
    }
}

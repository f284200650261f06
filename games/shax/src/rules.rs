//! Placing, the two first removals, and moving.

use bestreply_games_common::Bits;
use bestreply_gametree::{Dial, Game, Inputs, Level, Outcome, Plan};
use bestreply_mills::{Move, Position, Squares, mill_rules};

type Board = Squares<false>;

/// A position of Shax. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shax {
    pub(crate) position: Position<false>,
    /// The seat that made the first mill, until the board is full.
    pub(crate) first_mill: Option<u8>,
}

impl Shax {
    #[inline(always)]
    fn write_first_mill(&self, inputs: &mut impl Inputs) {
        inputs.one_of(self.first_mill.map_or(2, |seat| usize::from(seat) ^ self.to_move()), 3);
    }

    #[inline(always)]
    pub(crate) fn is_placing(&self) -> bool {
        self.position.in_hand(0) + self.position.in_hand(1) > 0
    }

    #[inline(always)]
    fn list(&self, quiet_too: bool, moves: &mut Vec<Move>) {
        let (position, other) = (&self.position, self.position.turn.other());
        let enemies = position.pieces.of(other);
        if self.is_placing() {
            position.list(false, 0, quiet_too, moves);
        } else if position.empty().count() < 2 {
            moves.extend(
                enemies.points().map(|victim| Move::new(Move::NOWHERE, Move::NOWHERE, victim)),
            );
        } else if !position.can_step(self.to_move()) {
            moves.extend(quiet_too.then_some(Move::PASS));
        } else if position.can_step(other) {
            position.list(false, enemies, quiet_too, moves);
        } else {
            position.list(false, 0, quiet_too, moves);
            let frees = |mv: &Move| Board::neighbours(enemies).has(mv.origin());
            if moves.iter().any(frees) {
                moves.retain(frees);
            }
        }
    }
}

impl Game for Shax {
    mill_rules!(more_inputs: write_first_mill);

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.list(true, moves);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (seat, places) = (self.to_move(), self.is_placing());
        self.position.play(mv);
        if places {
            let makes_mill = Board::completions(self.position.pieces.of(seat)).has(mv.target());
            self.first_mill = self.first_mill.or(makes_mill.then_some(seat as u8));
            if !self.is_placing() {
                self.position.turn.give(self.first_mill.take().unwrap_or(1).into(), true);
            }
        }
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.position.win_by_captures().or(self.position.turn.ending(true))
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.position.key_with(self.first_mill.map_or(2, u64::from))
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        self.list(false, moves);
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, if self.is_placing() { [2; 3] } else { [2, 3, 4] }).with_pool(2, 6)
    }

    fn dial(&self) -> Dial {
        Dial::new([5, 11, 16, 20, 23, 28, 35, 48, 63])
    }
}

//! Moves, the two kinds of capture, and endings.

use bestreply_games_common::rook::{self, BOARD, CORNERS, EDGE, OFFSETS, neighbours};
use bestreply_games_common::{Bits, Pieces, Turn, each_direction, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

use crate::Move;

pub(crate) const PIECES: i32 = 9;
pub(crate) const WINNING_LEAD: i32 = 3;
const MANY_MOVES: usize = 60;

/// A position of Hasami Shogi. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HasamiShogi {
    pub(crate) pieces: Pieces<u128>,
    pub(crate) turn: Turn,
    pub(crate) long_game: bool,
}

impl HasamiShogi {
    /// The same position, where only a lone corner piece can be sealed in, and only taking eight
    /// pieces wins.
    #[must_use]
    pub fn with_long_game(self) -> Self {
        Self { long_game: true, ..self }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> u128 {
        BOARD & !self.pieces.all()
    }

    /// A seat with this many pieces or fewer has lost.
    #[inline(always)]
    pub(crate) fn too_few(&self) -> i32 {
        PIECES - if self.long_game { 8 } else { 5 }
    }

    /// The free squares on which a piece of `seat` would close a row of enemies.
    #[inline(always)]
    pub(crate) fn closing_squares(&self, seat: Seat) -> u128 {
        let (own, enemies, mut squares) = (self.pieces.of(seat), self.pieces.of(1 - seat), 0);
        each_direction!(direction < 4 => {
            let mut row = own.shifted(OFFSETS[direction]) & enemies;
            while row.any() {
                squares |= row.shifted(OFFSETS[direction]);
                row = row.shifted(OFFSETS[direction]) & enemies;
            }
        });
        squares & self.empty()
    }

    /// Every square on which a move of `seat` could capture, and a few on which it would not.
    #[inline(always)]
    pub(crate) fn suspect_squares(&self, seat: Seat) -> u128 {
        let (enemies, empty) = (self.pieces.of(1 - seat), self.empty());
        // A group that can be sealed has no piece with two free neighbours, nor one joined to such.
        let [a, b, c, d] = OFFSETS.map(|offset| empty.shifted(offset));
        let mut safe = enemies & ((a | b) & (c | d) | a & b | c & d);
        safe |= neighbours(safe) & enemies;
        // Sealing also takes a piece on the edge, and one of the mover's already in place.
        let cramped = enemies & !safe;
        let sealable = (cramped & EDGE).any() && (neighbours(cramped) & self.pieces.of(seat)).any();
        self.closing_squares(seat) | if sealable { neighbours(cramped) & empty } else { 0 }
    }

    #[inline(always)]
    fn victims(&self, mv: Move) -> u128 {
        let (to, enemies) = (u128::point(mv.target()), self.pieces.of(self.turn.other()));
        if (neighbours(to) & enemies).any() { self.victims_beside(mv) } else { 0 }
    }

    fn victims_beside(&self, mv: Move) -> u128 {
        let (to, enemies) = (u128::point(mv.target()), self.pieces.of(self.turn.other()));
        let own = self.pieces.of(self.to_move()) ^ u128::point(mv.origin()) ^ to;
        let mut victims = 0;
        each_direction!(direction < 4 => {
            let (mut row, mut next) = (0, to.shifted(OFFSETS[direction]));
            while (next & enemies).any() {
                (row, next) = (row | next, next.shifted(OFFSETS[direction]));
            }
            victims |= if (next & own).any() { row } else { 0 };
        });
        let breathing = neighbours(BOARD & !own & !enemies);
        for first in (neighbours(to) & enemies & !breathing).points() {
            let (mut group, mut grown) = (0, u128::point(first));
            while grown != group {
                (group, grown) = (grown, grown | neighbours(grown) & enemies);
            }
            let exposed = if self.long_game { group & !CORNERS == 0 } else { (group & EDGE).any() };
            victims |= if exposed && !(group & breathing).any() { group } else { 0 };
        }
        victims
    }
}

impl Game for HasamiShogi {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        for from in self.pieces.of(self.to_move()).points() {
            rook::push_moves(from, rook::reach(from, self.pieces.all()).0, moves);
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let victims = self.victims(mv);
        self.pieces.shift(self.to_move(), mv.origin(), mv.target());
        self.pieces.remove(self.turn.other(), victims);
        self.turn.pass(victims.any());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let (seat, own) = (self.to_move(), self.pieces.of(self.to_move()));
        if own.count() <= self.too_few() {
            Some(Outcome::win(1 - seat))
        } else if !self.long_game && self.pieces.lead(seat) >= WINNING_LEAD {
            Some(Outcome::win(seat))
        } else {
            self.turn.ending((neighbours(own) & self.empty()).any())
        }
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pieces.key() ^ self.turn.key_with(self.long_game.into())
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        mv.id()
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let (mv, own) = (Move::from_id(id), self.pieces.of(self.to_move()));
        (!mv.is_marked() && rook::connects(mv.origin(), mv.target(), own, self.pieces.all()))
            .then_some(mv)
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.victims(mv).any()
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        let own = self.pieces.of(self.to_move());
        for to in self.suspect_squares(self.to_move()).points() {
            let arrivals = (rook::reach(to, self.pieces.all()).1 & own)
                .points()
                .map(|from| Move::step(from, to));
            moves.extend(arrivals.filter(|&mv| self.is_capture(mv)));
        }
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        let mut moves = Vec::new();
        self.moves(&mut moves);
        Plan::standard(level, [2, 3, if moves.len() > MANY_MOVES { 3 } else { 4 }]).with_pool(3, 10)
    }

    fn dial(&self) -> Dial {
        Dial::new([4, 9, 13, 17, 21, 27, 31, 36, 54])
    }
}

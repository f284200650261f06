//! Moves, captures, the king and endings.

use bestreply_games_common::lines::{flanked, flanking_points};
use bestreply_games_common::rook::{self, BOARD, CORNERS, EDGE, FILES, neighbours};
use bestreply_games_common::{Bits, Pieces, Turn, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

use crate::Move;

pub(crate) const ATTACKERS: Seat = 0;
pub(crate) const DEFENDERS: Seat = 1;
pub(crate) const THRONE: u128 = 1 << 44;
/// Where the king is once he has been taken: off the board.
pub(crate) const TAKEN: u8 = 120;
const MANY_MOVES: usize = 55;

/// A position of Tablut. Seat 0 attacks. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tablut {
    /// The king is among the defenders.
    pub(crate) pieces: Pieces<u128>,
    pub(crate) turn: Turn,
    pub(crate) king: u8,
    pub(crate) edge_escape: bool,
    pub(crate) strong_king: bool,
}

impl Tablut {
    /// The same position, where the king escapes at any edge and corners are ordinary squares.
    #[must_use]
    pub fn with_edge_escape(self) -> Self {
        Self { edge_escape: true, ..self }
    }

    /// The same position, where the king is taken only when he is enclosed on four sides.
    #[must_use]
    pub fn with_strong_king(self) -> Self {
        Self { strong_king: true, ..self }
    }

    #[inline(always)]
    pub(crate) fn king_set(&self) -> u128 {
        u128::point(self.king) & BOARD
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> u128 {
        BOARD & !self.pieces.all()
    }

    /// The squares on which only the king may stop. Empty, they help to capture.
    #[inline(always)]
    pub(crate) fn royal_squares(&self) -> u128 {
        if self.edge_escape { THRONE } else { THRONE | CORNERS }
    }

    #[inline(always)]
    pub(crate) fn exits(&self) -> u128 {
        if self.edge_escape { EDGE } else { CORNERS }
    }

    /// The enemies of `seat` that two sides suffice to take, and the squares that can be one side.
    #[inline(always)]
    fn victims_and_anvils(&self, seat: Seat) -> (u128, u128) {
        let protected =
            if self.strong_king { BOARD } else { THRONE | neighbours(THRONE) } & self.king_set();
        (
            self.pieces.of(1 - seat) & !protected,
            self.pieces.of(seat) | self.royal_squares() & self.empty(),
        )
    }

    /// The one square that would complete the enclosure of a king who needs it, if there is one.
    #[inline(always)]
    fn last_side_of_king(&self) -> u128 {
        let king = self.king_set();
        let needs_enclosing = self.strong_king || (king & (THRONE | neighbours(THRONE))).any();
        let open = neighbours(king) & !self.pieces.of(ATTACKERS) & !THRONE;
        if needs_enclosing && !(king & EDGE).any() && !open.rest().any() { open } else { 0 }
    }

    /// The free squares on which a piece of `seat` would capture.
    #[inline(always)]
    pub(crate) fn capture_squares(&self, seat: Seat) -> u128 {
        let (victims, anvils) = self.victims_and_anvils(seat);
        let king_trap = if seat == ATTACKERS { self.last_side_of_king() } else { 0 };
        (flanking_points(victims, anvils, FILES) | king_trap) & self.empty()
    }

    /// Where the piece on `from` may stop, if it gets there.
    #[inline(always)]
    fn open_to(&self, from: u8) -> u128 {
        if from == self.king { BOARD } else { !self.royal_squares() }
    }

    #[cold]
    fn can_move_far(&self) -> bool {
        let reaches =
            |from: u8| (rook::reach(from, self.pieces.all()).0 & self.open_to(from)).any();
        self.pieces.of(self.to_move()).points().any(reaches)
    }
}

impl Game for Tablut {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        for from in self.pieces.of(self.to_move()).points() {
            rook::push_moves(
                from,
                rook::reach(from, self.pieces.all()).0 & self.open_to(from),
                moves,
            );
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (seat, to) = (self.to_move(), u128::point(mv.target()));
        let mut taken = 0;
        if (neighbours(to) & self.pieces.of(1 - seat)).any() {
            let (victims, anvils) = self.victims_and_anvils(seat);
            taken = flanked(to, victims, anvils, FILES);
            if seat == ATTACKERS && self.last_side_of_king() == to {
                taken |= self.king_set();
            }
            self.pieces.remove(1 - seat, taken);
        }
        self.pieces.shift(seat, mv.origin(), mv.target());
        if taken.has(self.king) {
            self.king = TAKEN;
        } else if self.king == mv.origin() {
            self.king = mv.target();
        }
        self.turn.pass(taken.any());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.king == TAKEN {
            return Some(Outcome::win(ATTACKERS));
        }
        if self.exits().has(self.king) {
            return Some(Outcome::win(DEFENDERS));
        }
        let can_step =
            (neighbours(self.pieces.of(self.to_move())) & self.empty() & !self.royal_squares())
                .any();
        self.turn.ending(can_step || self.can_move_far())
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        let rest = [self.king, self.edge_escape.into(), self.strong_king.into(), 0];
        self.pieces.key() ^ self.turn.key_with(u32::from_le_bytes(rest).into())
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        mv.id()
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let (mv, own) = (Move::from_id(id), self.pieces.of(self.to_move()));
        let reaches =
            !mv.is_marked() && rook::connects(mv.origin(), mv.target(), own, self.pieces.all());
        (reaches && self.open_to(mv.origin()).has(mv.target())).then_some(mv)
    }

    /// The king's escape comes first.
    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        if mv.origin() == self.king && self.exits().has(mv.target()) { 1000 } else { 0 }
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.capture_squares(self.to_move()).has(mv.target())
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        let own = self.pieces.of(self.to_move());
        for to in self.capture_squares(self.to_move()).points() {
            let arrivals = (rook::reach(to, self.pieces.all()).1 & own).points();
            moves.extend(
                arrivals
                    .filter(|&from| self.open_to(from).has(to))
                    .map(|from| Move::step(from, to)),
            );
        }
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        let mut moves = Vec::new();
        self.moves(&mut moves);
        Plan::standard(level, [2, 3, if moves.len() > MANY_MOVES { 3 } else { 4 }]).with_pool(3, 2)
    }

    fn dial(&self) -> Dial {
        Dial::new([4, 9, 15, 23, 31, 38, 47, 57, 70])
    }
}

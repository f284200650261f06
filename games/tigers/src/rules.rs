//! Moves, captures and endings.

use std::marker::PhantomData;

use bestreply_games_common::{Bits, Move, Pieces, Turn, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

use crate::Variant;
use crate::board::{Board, NO_POINT};

pub(crate) const GOATS: Seat = 0;
pub(crate) const TIGERS: Seat = 1;

/// A position of a tiger hunt. Seat 0 has the goats. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hunt<V> {
    pub(crate) pieces: Pieces<u32>,
    pub(crate) turn: Turn,
    pub(crate) in_hand: u8,
    pub(crate) captured: u8,
    pub(crate) captures_to_win: u8,
    pub(crate) variant: PhantomData<V>,
}

impl<V: Variant> Hunt<V> {
    pub(crate) const BOARD: &'static Board = &V::BOARD;

    #[inline(always)]
    pub(crate) fn empty(&self) -> u32 {
        Self::BOARD.points & !self.pieces.all()
    }

    /// The pieces of `seat` that can step.
    #[inline(always)]
    pub(crate) fn steppers(&self, seat: Seat) -> u32 {
        let (own, empty, mut steppers) = (self.pieces.of(seat), self.empty(), 0);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| steppers |= shift.steppers(own, empty),
        );
        steppers
    }

    /// The points to which `seat` can step.
    #[inline(always)]
    pub(crate) fn step_targets(&self, seat: Seat) -> u32 {
        let (own, mut targets) = (self.pieces.of(seat), 0);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| targets |= (own & shift.steps).rotate_left(shift.near),
        );
        targets & self.empty()
    }

    /// The tigers that can jump.
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> u32 {
        let (tigers, goats, empty, mut jumpers) =
            (self.pieces.of(TIGERS), self.pieces.of(GOATS), self.empty(), 0);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| jumpers |= shift.jumpers(tigers, goats, empty),
        );
        jumpers
    }

    #[inline(always)]
    fn is_placing(&self) -> bool {
        self.to_move() == GOATS && self.in_hand > 0
    }

    #[inline(always)]
    fn leapt(mv: Move<Self>) -> u8 {
        let leapt = Self::BOARD.leapt[usize::from(mv.origin() % 32)][usize::from(mv.target() % 32)];
        if mv.has_origin() { leapt } else { NO_POINT }
    }
}

#[inline(always)]
fn push<G>(origins: u32, rotation: u32, moves: &mut Vec<Move<G>>) {
    for from in origins.points() {
        moves.push(Move::step(from, (from + rotation as u8) % 32));
    }
}

impl<V: Variant> Game for Hunt<V> {
    type Move = Move<Self>;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move<Self>>) {
        let (own, empty) = (self.pieces.of(self.to_move()), self.empty());
        if self.is_placing() {
            return moves.extend(empty.points().map(Move::placement));
        }
        self.captures(moves);
        Self::BOARD.for_each_shift(
            #[inline(always)]
            |shift| push(shift.steppers(own, empty), shift.near, moves),
        );
    }

    #[inline(always)]
    fn play(&mut self, mv: Move<Self>) {
        let (seat, leapt) = (self.to_move(), Self::leapt(mv));
        let (places, captures) = (!mv.has_origin(), leapt != NO_POINT);
        self.pieces.toggle_if(!places, seat, mv.origin());
        self.pieces.toggle(seat, mv.target());
        self.pieces.toggle_if(captures, GOATS, leapt);
        self.in_hand -= u8::from(places);
        self.captured += u8::from(captures);
        self.turn.pass(places || captures);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.captured >= self.captures_to_win {
            return Some(Outcome::win(TIGERS));
        }
        let seat = self.to_move();
        self.turn.ending(
            self.is_placing()
                || self.steppers(seat).any()
                || (seat == TIGERS && self.jumpers().any()),
        )
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pieces.key()
            ^ self.turn.key_with(u16::from_le_bytes([self.in_hand, self.captures_to_win]).into())
    }

    #[inline(always)]
    fn move_id(mv: Move<Self>) -> MoveId {
        mv.id()
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move<Self>> {
        let mv = Move::from_id(id);
        let (from, to, leapt) = (mv.origin(), mv.target(), Self::leapt(mv));
        let arrives = if self.is_placing() {
            !mv.has_origin()
        } else {
            let jumps =
                self.to_move() == TIGERS && leapt != NO_POINT && self.pieces.of(GOATS).has(leapt);
            from < 32
                && !mv.is_marked()
                && self.pieces.of(self.to_move()).has(from)
                && (jumps || Self::BOARD.joins(from, to))
        };
        (arrives && to < 32 && self.empty().has(to)).then_some(mv)
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move<Self>) -> bool {
        Self::leapt(mv) != NO_POINT
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move<Self>>) {
        let (tigers, goats, empty) = (self.pieces.of(TIGERS), self.pieces.of(GOATS), self.empty());
        if self.to_move() == TIGERS && self.jumpers().any() {
            Self::BOARD.for_each_shift(
                #[inline(always)]
                |shift| push(shift.jumpers(tigers, goats, empty), shift.far, moves),
            );
        }
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, if self.in_hand > 0 { [2, 3, 3] } else { [2, 4, 5] }).with_pool(3, 10)
    }

    fn dial(&self) -> Dial {
        V::DIAL
    }
}

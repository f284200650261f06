//! Placing, stepping, chains of captures, and endings.

use bestreply_games_common::lines::{beside, directions, flanked, flanking_points, rectangle};
use bestreply_games_common::{
    Bits, Pieces, Turn, each_direction, learning_hooks, more_wins, stall_rules,
};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

use crate::Move;

pub(crate) const BOARD: u32 = rectangle(5, 5, false) as u32;
pub(crate) const CENTRE: u32 = 1 << 14;
const OFFSETS: [i32; 8] = directions(5);

/// A position of Seega. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seega {
    pub(crate) pieces: Pieces<u32>,
    pub(crate) turn: Turn,
    pub(crate) hands: [u8; 2],
    /// The piece that has captured this turn and may do so again; otherwise empty.
    pub(crate) chain: u32,
}

impl Seega {
    #[inline(always)]
    pub(crate) fn is_placing(&self) -> bool {
        self.hands != [0; 2]
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> u32 {
        BOARD & !self.pieces.all()
    }

    /// The pieces of `seat`, on the board and in hand.
    #[inline(always)]
    pub(crate) fn total(&self, seat: Seat) -> i32 {
        self.pieces.of(seat).count() + i32::from(self.hands[seat % 2])
    }

    /// The free points on which a piece of `seat` would capture.
    #[inline(always)]
    pub(crate) fn capture_points(&self, seat: Seat) -> u32 {
        flanking_points(self.pieces.of(1 - seat) & !CENTRE, self.pieces.of(seat), 5) & self.empty()
    }

    #[inline(always)]
    pub(crate) fn count_steps(&self, seat: Seat) -> i32 {
        let mut steps = 0;
        each_direction!(direction < 4 => steps += (self.pieces.of(seat).shifted(OFFSETS[direction]) & self.empty()).count());
        steps
    }

    #[inline(always)]
    fn push_steps(&self, targets: u32, moves: &mut Vec<Move>) {
        let movers = if self.chain.any() { self.chain } else { self.pieces.of(self.to_move()) };
        each_direction!(direction < 4 => for to in (movers.shifted(OFFSETS[direction]) & targets).points() {
            moves.push(Move::step(to.wrapping_add_signed(-OFFSETS[direction] as i8), to));
        });
    }
}

impl Game for Seega {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        if self.is_placing() {
            moves.extend((self.empty() & !CENTRE).points().map(Move::placement));
        } else if self.chain.any() {
            self.captures(moves);
            moves.push(Move::STOP);
        } else {
            self.push_steps(self.empty(), moves);
            if moves.is_empty() {
                moves.push(Move::PASS);
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let seat = self.to_move();
        if self.is_placing() {
            self.pieces.toggle(seat, mv.target());
            self.hands[seat] -= 1;
            let goes_again = self.hands[seat] % 2 == 1 || !self.is_placing();
            return self.turn.give(if goes_again { seat } else { 1 - seat }, true);
        }
        let (mut victims, to) = (0, u32::point(mv.target()));
        if mv.has_origin() {
            self.pieces.shift(seat, mv.origin(), mv.target());
            victims = flanked(to, self.pieces.of(1 - seat) & !CENTRE, self.pieces.of(seat), 5);
            self.pieces.remove(1 - seat, victims);
        }
        let goes_on = victims.any() && (beside(to, 5) & self.capture_points(seat)).any();
        self.chain = if goes_on { to } else { 0 };
        self.turn.give(if goes_on { seat } else { 1 - seat }, victims.any());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.total(0).min(self.total(1)) < 2 || self.turn.is_stalled())
            .then(|| self.repetition_outcome())
    }

    fn repetition_outcome(&self) -> Outcome {
        more_wins([self.total(0), self.total(1)])
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pieces.key()
            ^ self
                .turn
                .key_with(u64::from(self.chain) << 16 | u64::from(u16::from_le_bytes(self.hands)))
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        mv.id()
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        mv.has_origin() && self.capture_points(self.to_move()).has(mv.target())
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        if !self.is_placing() {
            self.push_steps(self.capture_points(self.to_move()), moves);
        }
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, if self.is_placing() { [2; 3] } else { [2, 4, 5] }).with_pool(3, 10)
    }

    fn dial(&self) -> Dial {
        Dial::new([3, 6, 10, 14, 18, 22, 27, 32, 51])
    }
}

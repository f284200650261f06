//! Steps, routes of jumps, and endings.

use bestreply_games_common::lines::{directions, rectangle};
use bestreply_games_common::{Bits, Pieces, Turn, each_direction, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

pub(crate) const BOARD: u32 = rectangle(5, 5, false) as u32;
pub(crate) const STRONG: u32 = rectangle(5, 5, true) as u32;
pub(crate) const OFFSETS: [i32; 8] = directions(5);
pub(crate) const MAX_JUMPS: u32 = 12;

/// A position of Alquerque. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alquerque {
    pub(crate) pieces: Pieces<u32>,
    pub(crate) turn: Turn,
    pub(crate) backward_steps: bool,
}

/// A step, or a whole route of jumps.
// From the low bit up: the origin (5 bits), the jumps (4), then each leg's direction (3 each).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u64);

impl Move {
    #[inline(always)]
    pub(crate) fn step(from: u8, direction: usize) -> Self {
        Self(u64::from(from) | (direction as u64) << 9)
    }

    /// A route with no jumps yet.
    #[inline(always)]
    pub(crate) fn starting_at(from: u8) -> Self {
        Self(from.into())
    }

    #[inline(always)]
    pub(crate) fn then_jump(self, direction: usize) -> Self {
        Self((self.0 | (direction as u64) << (9 + 3 * self.jumps())) + (1 << 5))
    }

    #[inline(always)]
    pub(crate) fn origin(self) -> u8 {
        self.0 as u8 % 32
    }

    #[inline(always)]
    pub(crate) fn jumps(self) -> u32 {
        (self.0 >> 5) as u32 % 16
    }

    #[inline(always)]
    pub(crate) fn offset(self, leg: u32) -> i8 {
        OFFSETS[(self.0 >> (9 + 3 * leg)) as usize % 8] as i8
    }
}

/// The `pieces` that have a line in `direction`, or at least would on an endless board.
#[inline(always)]
fn on_line(pieces: u32, direction: usize) -> u32 {
    if direction < 4 { pieces } else { pieces & STRONG }
}

/// The `pieces` that can jump in `direction`.
#[inline(always)]
pub(crate) fn jumpers(pieces: u32, enemies: u32, empty: u32, direction: usize) -> u32 {
    on_line(pieces, direction)
        & (enemies & empty.shifted(-OFFSETS[direction])).shifted(-OFFSETS[direction])
}

/// Adds every way to finish `route`, whose piece stands on `at`. Its origin counts as empty.
fn finish_route(route: Move, at: u32, enemies: u32, empty: u32, moves: &mut Vec<Move>) {
    let mut open = 0u32;
    each_direction!(direction < 8 => open |= u32::from(jumpers(at, enemies, empty, direction).any()) << direction);
    if !open.any() {
        moves.push(route);
    }
    for direction in open.points().map(usize::from) {
        let leapt = at.rotate_left(OFFSETS[direction] as u32 % 32);
        let landing = leapt.rotate_left(OFFSETS[direction] as u32 % 32);
        finish_route(route.then_jump(direction), landing, enemies ^ leapt, empty | leapt, moves);
    }
}

impl Alquerque {
    /// The same position, under the rule that no step may go backward. Jumps still may.
    #[must_use]
    pub fn without_backward_steps(self) -> Self {
        Self { backward_steps: false, ..self }
    }

    #[inline(always)]
    pub(crate) fn empty(&self) -> u32 {
        BOARD & !self.pieces.all()
    }

    /// The pieces of `seat` that can step in `direction`.
    #[inline(always)]
    pub(crate) fn steppers(&self, seat: Seat, direction: usize) -> u32 {
        let backward = direction >= 2 && direction % 2 != seat;
        let pieces = if backward && !self.backward_steps { 0 } else { self.pieces.of(seat) };
        on_line(pieces, direction) & self.empty().shifted(-OFFSETS[direction])
    }

    /// The pieces of `seat` that can jump.
    #[inline(always)]
    pub(crate) fn all_jumpers(&self, seat: Seat) -> u32 {
        let (own, enemies, mut all) = (self.pieces.of(seat), self.pieces.of(1 - seat), 0);
        each_direction!(direction < 8 => all |= jumpers(own, enemies, self.empty(), direction));
        all
    }

    /// The points to which `seat` can step.
    #[inline(always)]
    pub(crate) fn step_targets(&self, seat: Seat) -> u32 {
        let mut targets = 0;
        each_direction!(direction < 8 => targets |= self.steppers(seat, direction).shifted(OFFSETS[direction]));
        targets
    }
}

impl Game for Alquerque {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.captures(moves);
        if moves.is_empty() {
            each_direction!(direction < 8 => for from in self.steppers(self.to_move(), direction).points() {
                moves.push(Move::step(from, direction));
            });
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let mut at = mv.origin();
        for leg in 0..mv.jumps() {
            self.pieces.toggle(self.turn.other(), at.wrapping_add_signed(mv.offset(leg)));
            at = at.wrapping_add_signed(2 * mv.offset(leg));
        }
        let to = if mv.jumps() == 0 { at.wrapping_add_signed(mv.offset(0)) } else { at };
        self.pieces.shift(self.to_move(), mv.origin(), to);
        self.turn.pass(mv.jumps() > 0);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.turn.ending(
            self.step_targets(self.to_move()).any() || self.all_jumpers(self.to_move()).any(),
        )
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pieces.key() ^ self.turn.key_with(self.backward_steps.into())
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        mv.0 as MoveId
    }

    /// Vouches for steps only.
    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let (mv, seat) = (Move(id.into()), self.to_move());
        let steps = id < 1 << 12
            && mv.jumps() == 0
            && self.steppers(seat, usize::from(id >> 9)).has(mv.origin());
        (steps && !self.all_jumpers(seat).any()).then_some(mv)
    }

    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        mv.jumps() as i32
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        mv.jumps() > 0
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        for from in self.all_jumpers(self.to_move()).points() {
            let (at, enemies) = (u32::point(from), self.pieces.of(self.turn.other()));
            finish_route(Move::starting_at(from), at, enemies, self.empty() | at, moves);
        }
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 4, 6])
    }

    fn dial(&self) -> Dial {
        Dial::new([6, 10, 13, 17, 20, 25, 32, 35, 42])
    }
}

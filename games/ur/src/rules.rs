//! Rolls, moves and the end of the race.

use bestreply_games_common::Bits;
use bestreply_games_common::learning::two_sets;
use bestreply_gametree::{Dial, Game, Inputs, Level, MoveId, Outcome, Plan, Seat, mix};

pub(crate) const PIECES: u8 = 7;
pub(crate) const START: u8 = 0;
pub(crate) const HOME: u8 = 15;
pub(crate) const DICE: u8 = 4;
/// By sum: the ways in which the dice can show it.
pub(crate) const WAYS: [u32; DICE as usize + 1] = [1, 4, 6, 4, 1];

// Sets of squares have a bit for each, by its number.
pub(crate) const ROSETTES: u32 = 1 << 4 | SAFE | 1 << 14;
pub(crate) const SAFE: u32 = 1 << 8;
pub(crate) const MIDDLE_ROW: u32 = 0xff << 5;
const ON_BOARD: u32 = (1 << HOME) - 2;

/// A position of the Royal Game of Ur. The default is the opening position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ur {
    pub(crate) sides: [Side; 2],
    pub(crate) seat: u8,
    pub(crate) roll: Option<u8>,
}

/// One seat's pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    squares: u16,
    pub(crate) waiting: u8,
    pub(crate) home: u8,
}

/// A roll of the dice, or what a seat does with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The dice show this sum, from 0 to 4.
    Roll(u8),
    /// The piece on this square moves, where 0 enters a new one.
    From(u8),
    /// No piece can move.
    Pass,
}

impl Default for Side {
    fn default() -> Self {
        Self { waiting: PIECES, ..Self::EMPTY }
    }
}

impl Side {
    pub(crate) const EMPTY: Self = Self { squares: 0, waiting: 0, home: 0 };

    /// The squares that its pieces hold, from 1 to 14.
    #[inline(always)]
    pub(crate) fn squares(self) -> u32 {
        self.squares.into()
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, square: u8) {
        self.squares |= (1 << square) & ON_BOARD as u16;
        self.waiting += u8::from(square == START);
        self.home += u8::from(square == HOME);
    }

    #[inline(always)]
    fn lift(&mut self, square: u8) {
        self.squares &= !(1 << square);
        self.waiting -= u8::from(square == START);
    }

    #[inline(always)]
    fn word(self) -> u64 {
        u64::from(self.squares) | u64::from(self.waiting) << 16
    }
}

impl Ur {
    /// The pieces of the seat to move, and those of its rival.
    #[inline(always)]
    pub(crate) fn own_and_other(&self) -> (Side, Side) {
        (self.sides[self.to_move()], self.sides[self.to_move() ^ 1])
    }

    /// The square that a move of the piece on `from` reaches.
    #[inline(always)]
    pub(crate) fn target(&self, from: u8) -> u8 {
        from + self.roll.unwrap_or(0)
    }

    /// The squares from which a piece can move by `roll`.
    #[inline(always)]
    fn movable(&self, roll: u8) -> u32 {
        let (own, other) = self.own_and_other();
        let pieces = own.squares() | u32::from(own.waiting > 0);
        let open = (ON_BOARD | 1 << HOME) & !own.squares() & !(other.squares() & SAFE);
        pieces & open >> roll
    }
}

impl Game for Ur {
    type Move = Move;
    const HAS_CAPTURES: bool = true;
    const HAS_CHANCE: bool = true;

    #[inline(always)]
    fn to_move(&self) -> Seat {
        usize::from(self.seat & 1)
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        match self.roll.map(|roll| self.movable(roll)) {
            None => moves.extend((0..=DICE).map(Move::Roll)),
            Some(0) => moves.push(Move::Pass),
            Some(squares) => moves.extend(squares.points().map(Move::From)),
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (seat, mut goes_again) = (self.to_move(), false);
        match mv {
            Move::Roll(roll) => return self.roll = Some(roll),
            Move::From(from) => {
                let to = self.target(from);
                if self.is_capture(mv) {
                    self.sides[seat ^ 1].lift(to);
                    self.sides[seat ^ 1].put(START);
                }
                self.sides[seat].lift(from);
                self.sides[seat].put(to);
                goes_again = ROSETTES >> to & 1 != 0;
            }
            Move::Pass => {}
        }
        (self.seat, self.roll) = (self.seat ^ u8::from(!goes_again), None);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.sides.iter().position(|side| side.home == PIECES).map(Outcome::win)
    }

    #[inline(always)]
    fn is_chance(&self) -> bool {
        self.roll.is_none()
    }

    #[inline(always)]
    fn chance_weight(&self, roll: Move) -> u32 {
        if let Move::Roll(sum) = roll { WAYS[usize::from(sum)] } else { 0 }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let turn = u64::from(self.roll.map_or(0, |roll| roll + 1) << 1 | self.seat);
        mix(self.sides[0].word() | self.sides[1].word() << 24 | turn << 48)
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        match mv {
            Move::From(square) => square.into(),
            Move::Pass => HOME.into(),
            Move::Roll(sum) => MoveId::from(sum) + 16,
        }
    }

    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        let Move::From(from) = mv else { return 0 };
        let to = self.target(from);
        let capture = if self.is_capture(mv) { 20 + i32::from(to) } else { 0 };
        let rosette = if ROSETTES >> to & 1 != 0 { 28 } else { 0 };
        let gives_up_safety = if SAFE >> from & 1 != 0 { 20 } else { 0 };
        capture + rosette - gives_up_safety + i32::from(from)
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        let exposed = self.own_and_other().1.squares() & MIDDLE_ROW;
        matches!(mv, Move::From(from) if exposed >> self.target(from) & 1 != 0)
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [1, 2, 3]).with_pool(2, 1)
    }

    fn dial(&self) -> Dial {
        Dial::new([2, 4, 7, 9, 12, 15, 18, 21, 26])
    }

    /// A search judges positions before their roll, so the roll is no input.
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        let (own, other) = self.own_and_other();
        two_sets(inputs, own.squares() >> 1, other.squares() >> 1, usize::from(HOME) - 1);
        for count in [own.waiting, own.home, other.waiting, other.home] {
            inputs.one_of(count.into(), usize::from(PIECES) + 1);
        }
    }
}

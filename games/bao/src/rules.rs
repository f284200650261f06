//! The position, and the game as engines see it.

use std::ops::ControlFlow::{Break, Continue};

use bestreply_games_common::{Turn, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, mix};

use crate::ring::{Ring, Way};

pub(crate) const NO_BAR: u8 = 16;

/// A position of Bao. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bao {
    /// The side of the seat to move, then the other.
    pub(crate) sides: [Side; 2],
    /// The mover's pit that takasia has barred.
    pub(crate) barred: u8,
    pub(crate) turn: Turn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    pub(crate) ring: Ring,
    pub(crate) hand: u8,
    pub(crate) has_house: bool,
}

/// A whole turn: its first pit, its direction, and whether it goes on safari.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) seat: u8,
    pub(crate) pit: u8,
    /// The way that its letter points round the ring; none for a capture at a kimbi in namua.
    pub(crate) way: Option<Way>,
    pub(crate) safari: bool,
}

impl Game for Bao {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 2);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        _ = self.for_each_move(|mv| {
            moves.push(mv);
            Continue(())
        });
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (namua, captures) = (self.is_namua(), self.is_capture(mv));
        self.sow_turn(mv, captures);
        self.sides.swap(0, 1);
        let takasia_applies = !captures && self.sides.iter().all(|side| side.hand == 0);
        self.barred = if takasia_applies { self.takasia() } else { NO_BAR };
        self.turn.pass(namua || captures);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.turn.ending(
            !self.sides[0].ring.front_is_empty() && self.for_each_move(|_| Break(())).is_break(),
        )
    }

    /// Sowing updates the packed rings by addition, so they serve as the incremental key.
    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        let [own, other] = self.sides;
        let rest = [
            own.hand,
            other.hand,
            u8::from(own.has_house) + 2 * u8::from(other.has_house),
            self.barred,
        ];
        let fold = |key: u64, ring: Ring| mix(mix(key ^ ring.0 as u64) ^ (ring.0 >> 64) as u64);
        fold(self.turn.key_with(u32::from_le_bytes(rest).into()), own.ring)
            ^ fold(u64::MAX, other.ring)
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        MoveId::from(mv.pit | u8::from(mv.way == Some(Way::Up)) << 4 | u8::from(mv.safari) << 5)
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let way = if id & 16 == 0 { Way::Down } else { Way::Up };
        if id < 32 { self.plain_move(id as u8 % 16, way) } else { None }
    }

    /// The seeds that the turn captures.
    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        let mut after = *self;
        if self.is_capture(mv) {
            after.sow_turn(mv, true);
        }
        self.sides[1].ring.totals()[0] - after.sides[1].ring.totals()[0]
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        self.first_capture(mv).is_some()
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 3, 4]).with_pool(2, 20)
    }

    fn dial(&self) -> Dial {
        Dial::new([4, 8, 12, 16, 22, 28, 32, 36, 49])
    }
}

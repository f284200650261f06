//! Approach, withdrawal, chains and endings.

use bestreply_games_common::lines::{beside, diagonally_beside, directions, rectangle};
use bestreply_games_common::{Bits, Pieces, Turn, each_direction, learning_hooks, stall_rules};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

pub(crate) const BOARD: u64 = rectangle(9, 5, false) as u64;
pub(crate) const STRONG: u64 = rectangle(9, 5, true) as u64;
pub(crate) const OFFSETS: [i32; 8] = directions(9);

/// A position of Fanorona. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fanorona {
    pub(crate) pieces: Pieces<u64>,
    pub(crate) turn: Turn,
    pub(crate) chain: Chain,
}

/// The captures of this turn so far. The default is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Chain {
    /// Every point that the piece has held.
    pub(crate) held: u64,
    /// The direction of each capture, three bits each, with the latest lowest.
    pub(crate) directions: u64,
    pub(crate) at: u8,
}

impl Chain {
    #[inline(always)]
    pub(crate) fn extended(self, from: u8, direction: u8) -> Self {
        let at = from.wrapping_add_signed(OFFSETS[usize::from(direction % 8)] as i8);
        let held = self.held | u64::point(from) | u64::point(at);
        Self { held, directions: self.directions << 3 | u64::from(direction), at }
    }
}

/// One step, with or without a capture, or `stop`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: u8,
    pub(crate) direction: u8,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Paika,
    Approach,
    Withdrawal,
    Stop,
}

impl Move {
    /// Ends a chain that could go on.
    pub const STOP: Self = Self { from: 0, direction: 0, kind: Kind::Stop };

    #[inline(always)]
    pub(crate) fn to(self) -> u8 {
        self.from.wrapping_add_signed(OFFSETS[usize::from(self.direction % 8)] as i8)
    }
}

impl Fanorona {
    #[inline(always)]
    pub(crate) fn empty(&self) -> u64 {
        BOARD & !self.pieces.all()
    }

    /// The pieces of `seat` that may step in `direction`, in `chain` if one has begun.
    #[inline(always)]
    fn steppers(&self, seat: Seat, chain: &Chain, direction: usize) -> u64 {
        let pieces = match chain.held {
            0 => self.pieces.of(seat),
            _ => u64::from(chain.directions % 8 != direction as u64) << chain.at,
        };
        let on_line = if direction < 4 { pieces } else { pieces & STRONG };
        on_line & (self.empty() & !chain.held).shifted(-OFFSETS[direction])
    }

    /// Those of them that capture by approach, and by withdrawal.
    #[inline(always)]
    fn capturers(&self, seat: Seat, chain: &Chain, direction: usize) -> [u64; 2] {
        let (steppers, enemies) = (self.steppers(seat, chain, direction), self.pieces.of(1 - seat));
        [
            steppers & enemies.shifted(-2 * OFFSETS[direction]),
            steppers & enemies.shifted(OFFSETS[direction]),
        ]
    }

    /// The pieces of `seat` that can capture.
    #[inline(always)]
    pub(crate) fn all_capturers(&self, seat: Seat, chain: &Chain) -> u64 {
        let mut all = 0;
        each_direction!(direction < 8 => {
            let [approaching, withdrawing] = self.capturers(seat, chain, direction);
            all |= approaching | withdrawing;
        });
        all
    }

    /// The points to which `seat` can step.
    #[inline(always)]
    pub(crate) fn step_targets(&self, seat: Seat) -> u64 {
        let own = self.pieces.of(seat);
        (beside(own, 9) | diagonally_beside(own & STRONG, 9)) & self.empty()
    }

    /// The row of enemies that a move takes.
    #[inline(always)]
    fn victims(&self, mv: Move) -> u64 {
        let (start, direction) = match mv.kind {
            Kind::Approach => (mv.to(), mv.direction),
            Kind::Withdrawal => (mv.from, mv.direction ^ 1),
            Kind::Paika | Kind::Stop => return 0,
        };
        let (turn, enemies) =
            (OFFSETS[usize::from(direction % 8)] as u32 % 64, self.pieces.of(self.turn.other()));
        let (mut victims, mut next) = (0, u64::point(start).rotate_left(turn) & enemies);
        while next.any() {
            victims |= next;
            next = next.rotate_left(turn) & enemies;
        }
        victims
    }
}

#[inline(always)]
fn push(origins: u64, direction: usize, kind: Kind, moves: &mut Vec<Move>) {
    for from in origins.points() {
        moves.push(Move { from, direction: direction as u8, kind });
    }
}

impl Game for Fanorona {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.captures(moves);
        if self.chain.held.any() {
            moves.push(Move::STOP);
        } else if moves.is_empty() {
            each_direction!(direction < 8 => push(self.steppers(self.to_move(), &self.chain, direction), direction, Kind::Paika, moves));
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (seat, victims) = (self.to_move(), self.victims(mv));
        if mv.kind != Kind::Stop {
            self.pieces.shift(seat, mv.from, mv.to());
        }
        self.pieces.remove(1 - seat, victims);
        let chain = self.chain.extended(mv.from, mv.direction);
        let goes_on = victims.any() && self.all_capturers(seat, &chain).any();
        self.chain = if goes_on { chain } else { Chain::default() };
        self.turn.give(if goes_on { seat } else { 1 - seat }, victims.any());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.turn.ending(self.step_targets(self.to_move()).any())
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        let Chain { held, directions, at } = self.chain;
        self.pieces.key() ^ self.turn.key_with(held << 9 | u64::from(at) << 3 | (directions % 8))
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        MoveId::from(mv.from) << 5 | MoveId::from(mv.direction) << 2 | mv.kind as MoveId
    }

    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        self.victims(mv).count()
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        matches!(mv.kind, Kind::Approach | Kind::Withdrawal)
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        each_direction!(direction < 8 => {
            let [approaching, withdrawing] = self.capturers(self.to_move(), &self.chain, direction);
            push(approaching, direction, Kind::Approach, moves);
            push(withdrawing, direction, Kind::Withdrawal, moves);
        });
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 4, 6])
    }

    fn dial(&self) -> Dial {
        Dial::new([5, 10, 16, 22, 27, 30, 34, 38, 57])
    }
}

//! The position, playing a move, and the end of the game.

use bestreply_gametree::{
    Dial, Game, Inputs, Level, MoveId, Outcome, ParseError, Plan, Rng, Seat, SkipTurn,
};
use bestreply_ttable::zobrist;

use crate::board::{
    CENTRE, GEOMETRY, Hole, Holes, MARBLES, bit_of, holes_of, lattice_of, opposite,
};
use crate::lanes::dispatch;
use crate::movegen::{Check, Draw, List};

pub(crate) const ROUNDS: u16 = 200;
/// The start point of each seat, by the number of seats less two.
const STARTS: [[u8; 6]; 5] = [
    [0, 3, 0, 0, 0, 0],
    [0, 2, 4, 0, 0, 0],
    [0, 1, 3, 4, 0, 0],
    [0, 1, 2, 3, 4, 0],
    [0, 1, 2, 3, 4, 5],
];
static MARBLE_KEYS: [[u64; 256]; 6] = zobrist::grid(0xcc);
const CLOCK_KEY: u64 = zobrist::keys::<1>(0xcd)[0] | 1;

/// A position of Chinese checkers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChineseCheckers {
    pub(crate) marbles: [Holes; 6],
    pub(crate) occupied: Holes,
    marble_key: u64,
    /// By region: the marbles in it, and how many of them have it as their target.
    pub(crate) filled: [u8; 8],
    pub(crate) arrived: [u8; 8],
    starts: [u8; 6],
    pub(crate) plies: u16,
    pub(crate) seats: u8,
    pub(crate) turn: u8,
    winner: Option<u8>,
}

/// A marble's move from one hole to another, by whatever route, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(crate) from: Hole,
    pub(crate) to: Hole,
}

impl Move {
    /// The only move of a seat that has no other.
    pub const PASS: Self = Self { from: 0, to: 0 };
}

impl ChineseCheckers {
    /// The opening position.
    ///
    /// # Errors
    /// Unless there are 2 to 6 players.
    pub fn new(players: usize) -> Result<Self, ParseError> {
        let mut game = Self::empty(players)?;
        for seat in 0..players {
            holes_of(GEOMETRY.regions[game.start(seat)]).for_each(|hole| game.put(seat, hole));
        }
        Ok(game)
    }

    /// The steps that the marbles of `seat` are, in all, from the tip of their target: from 20,
    /// when all are home, to 140. It is `None` for a seat that is not in the game.
    pub fn steps_to_go(&self, seat: Seat) -> Option<u32> {
        (seat < self.seats()).then(|| {
            let distance = &GEOMETRY.distance[self.start(seat)];
            holes_of(self.marbles[seat]).map(|hole| u32::from(distance[usize::from(hole)])).sum()
        })
    }

    pub(crate) fn empty(players: usize) -> Result<Self, ParseError> {
        let starts = STARTS.get(players.wrapping_sub(2)).ok_or_else(|| {
            ParseError::new(format!("Chinese checkers has 2 to 6 players, not {players}"))
        })?;
        Ok(Self {
            marbles: [[0; 4]; 6],
            occupied: [0; 4],
            marble_key: 0,
            filled: [0; 8],
            arrived: [0; 8],
            starts: *starts,
            plies: 0,
            seats: players as u8,
            turn: 0,
            winner: None,
        })
    }

    #[inline(always)]
    pub(crate) fn start(&self, seat: Seat) -> usize {
        self.starts[seat].into()
    }

    #[inline(always)]
    pub(crate) fn own_start(&self) -> usize {
        self.start(self.to_move())
    }

    #[inline(always)]
    pub(crate) fn own_marbles(&self) -> &Holes {
        &self.marbles[self.to_move()]
    }

    #[inline(always)]
    pub(crate) fn last_ply(&self) -> u16 {
        ROUNDS * u16::from(self.seats)
    }

    /// Adds a marble, or with a `change` of -1 takes one away. Returns the hole's region.
    #[inline(always)]
    fn toggle(&mut self, seat: Seat, hole: Hole, change: i8) -> usize {
        self.marbles[seat][lattice_of(hole)] ^= bit_of(hole);
        self.occupied[lattice_of(hole)] ^= bit_of(hole);
        self.marble_key ^= MARBLE_KEYS[seat][usize::from(hole)];
        let region = usize::from(GEOMETRY.region[usize::from(hole)] % 8);
        let arrival = if region == opposite(self.start(seat)) { change } else { 0 };
        self.filled[region] = self.filled[region].wrapping_add_signed(change);
        self.arrived[region] = self.arrived[region].wrapping_add_signed(arrival);
        region
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, seat: Seat, hole: Hole) {
        let region = self.toggle(seat, hole, 1);
        if self.is_won(region) {
            let start = opposite(region) as u8;
            self.winner = self.starts.iter().position(|&own| own == start).map(|seat| seat as u8);
        }
    }

    /// Whether `region` is a point that is full and holds a marble of the seat that aims for it.
    #[inline(always)]
    pub(crate) fn is_won(&self, region: usize) -> bool {
        (region != CENTRE) & (self.filled[region] == MARBLES) & (self.arrived[region] > 0)
    }

    /// Whether a move takes the last empty hole of the mover's target from outside it.
    #[cfg(feature = "fitting")]
    #[inline(always)]
    pub(crate) fn fills_target(&self, Move { from, to }: Move) -> bool {
        let target = opposite(self.own_start());
        let is_home = |hole: Hole| usize::from(GEOMETRY.region[usize::from(hole)]) == target;
        self.filled[target] == MARBLES - 1 && is_home(to) && !is_home(from)
    }

    /// The rows by which a move takes its marble toward its target.
    #[inline(always)]
    pub(crate) fn advance(&self, mv: Move) -> i32 {
        let distance = &GEOMETRY.distance[self.own_start()];
        i32::from(distance[usize::from(mv.from)]) - i32::from(distance[usize::from(mv.to)])
    }

    #[cold]
    fn most_advanced(&self) -> Outcome {
        let least = (0..self.seats()).map(|seat| self.steps_to_go(seat)).min().flatten();
        let mut leaders = (0..self.seats()).filter(|&seat| self.steps_to_go(seat) == least);
        match (leaders.next(), leaders.next()) {
            (Some(seat), None) => Outcome::win(seat),
            _ => Outcome::DRAW,
        }
    }
}

impl Game for ChineseCheckers {
    type Move = Move;

    #[inline(always)]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline(always)]
    fn to_move(&self) -> Seat {
        self.turn.into()
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        dispatch(List(self, moves));
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        if mv != Move::PASS {
            self.toggle(self.to_move(), mv.from, -1);
            self.put(self.to_move(), mv.to);
        }
        self.skip_turn();
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(seat) => Some(Outcome::win(seat.into())),
            None if self.plies >= self.last_ply() => Some(self.most_advanced()),
            None => None,
        }
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        self.marble_key ^ CLOCK_KEY.wrapping_mul(u64::from(self.plies) * 8 + u64::from(self.turn))
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        u16::from_le_bytes([mv.from, mv.to])
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let [from, to] = id.to_le_bytes();
        Some(Move { from, to }).filter(|&mv| dispatch(Check(self, mv)))
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng, scratch: &mut Vec<Move>) -> Option<Move> {
        if let Some(mv) = dispatch(Draw(self, rng)) {
            return Some(mv);
        }
        scratch.clear();
        self.moves(scratch);
        rng.pick(scratch)
    }

    #[inline(always)]
    fn priority(&self, mv: Move) -> i32 {
        self.advance(mv)
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        crate::inputs::write(self, inputs);
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        let (depth, percent) = match level {
            Level::Easy => (1, 40),
            Level::Medium => (2, 20),
            Level::Hard => (3, 8),
            Level::Expert => (4, 0),
            Level::Master => return Plan::Strongest,
        };
        Plan::Fallible { depth, percent, sensible: |game, mv| game.advance(mv) > 0 }
    }

    fn dial(&self) -> Dial {
        Dial::new([11, 16, 23, 31, 37, 45, 53, 62, 73])
    }
}

/// A skipped turn counts toward the round limit, as a pass does.
impl SkipTurn for ChineseCheckers {
    #[inline(always)]
    fn skip_turn(&mut self) {
        self.plies += 1;
        self.turn = if self.turn + 1 == self.seats { 0 } else { self.turn + 1 };
    }
}

//! Steps, captures and endings.

use bestreply_games_common::lines::{beside, diagonally_beside, directions, rectangle};
use bestreply_games_common::{
    Bits, Pieces, Turn, each_direction, learning_hooks, more_wins, stall_rules,
};
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan, Seat};

use crate::Move;
use crate::circuits::{TRACKS, for_each_run};

pub(crate) const BOARD: u64 = rectangle(6, 6, false) as u64;
const OFFSETS: [i32; 8] = directions(6);

/// A position of Surakarta. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Surakarta {
    pub(crate) pieces: Pieces<u64>,
    /// The occupied places of the circuits.
    pub(crate) track: u64,
    pub(crate) turn: Turn,
}

impl Surakarta {
    /// The free points beside the pieces of `seat`.
    #[inline(always)]
    pub(crate) fn step_targets(&self, seat: Seat) -> u64 {
        let own = self.pieces.of(seat);
        (beside(own, 6) | diagonally_beside(own, 6)) & BOARD & !self.pieces.all()
    }

    /// The pieces, of either seat, that an enemy could capture.
    #[inline(always)]
    pub(crate) fn attacked(&self) -> u64 {
        let (first, mut attacked) = (self.pieces.of(0), 0);
        for_each_run(
            self.track,
            #[inline(always)]
            |from, to| attacked |= ((first >> from ^ first >> to) & 1) << to,
        );
        attacked & !1
    }

    /// Whether a move captures with a piece that cannot be taken back at once.
    fn is_safe_capture(&self, mv: Move) -> bool {
        let mut next = *self;
        next.play(mv);
        mv.is_marked() && !next.attacked().has(mv.target())
    }
}

impl Game for Surakarta {
    type Move = Move;

    stall_rules!(turn, shortest_cycle: 4);
    learning_hooks!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.captures(moves);
        let (own, empty) = (self.pieces.of(self.to_move()), BOARD & !self.pieces.all());
        each_direction!(direction < 8 => for to in (own.shifted(OFFSETS[direction]) & empty).points() {
            moves.push(Move::step(to.wrapping_add_signed(-OFFSETS[direction] as i8), to));
        });
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.pieces.shift(self.to_move(), mv.origin(), mv.target());
        self.pieces.toggle_if(mv.is_marked(), self.turn.other(), mv.target());
        self.track = self.track ^ TRACKS[usize::from(mv.origin() % 64)]
            | TRACKS[usize::from(mv.target() % 64)];
        self.turn.pass(mv.is_marked());
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        #[cold]
        fn can_capture(game: &Surakarta) -> bool {
            (game.attacked() & game.pieces.of(game.turn.other())).any()
        }
        if self.step_targets(self.to_move()).any() || can_capture(self) {
            self.turn.is_stalled().then(|| self.repetition_outcome())
        } else {
            Some(Outcome::win(self.turn.other()))
        }
    }

    fn repetition_outcome(&self) -> Outcome {
        more_wins(self.pieces.counts())
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.pieces.key() ^ self.turn.key_with(0)
    }

    #[inline(always)]
    fn move_id(mv: Move) -> MoveId {
        mv.id()
    }

    /// Vouches for steps only.
    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let mv = Move::from_id(id);
        let from = u64::point(mv.origin()) & self.pieces.of(self.to_move());
        let targets = (beside(from, 6) | diagonally_beside(from, 6)) & BOARD & !self.pieces.all();
        (!mv.is_marked() && mv.origin().max(mv.target()) < 64 && targets.has(mv.target()))
            .then_some(mv)
    }

    #[inline(always)]
    fn is_capture(&self, mv: Move) -> bool {
        mv.is_marked()
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        let (own, enemies) =
            (self.pieces.of(self.to_move()), self.pieces.of(self.turn.other()) & !1);
        for_each_run(
            self.track,
            #[inline(always)]
            |from, to| {
                if own.has(from) & enemies.has(to) && !moves.contains(&Move::marked(from, to)) {
                    moves.push(Move::marked(from, to));
                }
            },
        );
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        match level {
            Level::Easy => Plan::Random { one_in: 2, tempting: Self::is_safe_capture },
            _ => Plan::standard(level, [2, 3, 4]).with_pool(3, 5),
        }
    }

    fn dial(&self) -> Dial {
        Dial::new([5, 9, 12, 16, 21, 26, 33, 38, 58])
    }
}

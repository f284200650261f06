//! The rules come from `cozy-chess`. The first four methods are enough to play; the rest are hooks.

use bestreply::prelude::*;
use bestreply::{MoveId, mix};
use cozy_chess::{Board, GameStatus, Move, Piece, Square};

#[derive(Clone, Debug, Default, Hash)]
pub struct Chess(pub Board);

pub fn worth(piece: Piece) -> i32 {
    [100, 320, 330, 500, 900, 0][piece as usize]
}

impl Chess {
    /// Castling is written as the king taking its own rook, so the colour matters.
    fn victim(&self, mv: Move) -> Option<Piece> {
        self.0.piece_on(mv.to).filter(|_| self.0.colors(!self.0.side_to_move()).has(mv.to))
    }
}

impl Game for Chess {
    type Move = Move;
    const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(3).shortest_cycle(4));
    const HAS_CAPTURES: bool = true;
    const HAS_THREATS: bool = true;

    fn to_move(&self) -> Seat {
        self.0.side_to_move() as Seat
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        self.0.generate_moves(|of_one_piece| {
            moves.extend(of_one_piece);
            false
        });
    }

    fn play(&mut self, mv: Move) {
        self.0.play_unchecked(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        match self.0.status() {
            GameStatus::Ongoing => None,
            GameStatus::Drawn => Some(Outcome::DRAW),
            GameStatus::Won => Some(Outcome::win(1 - self.to_move())),
        }
    }

    /// The count toward the fifty-move rule changes the future, but not what is a repetition.
    fn key(&self) -> u64 {
        self.repetition_key() ^ mix(self.0.halfmove_clock().into())
    }

    fn repetition_key(&self) -> u64 {
        self.0.hash()
    }

    fn reversible_plies(&self) -> usize {
        self.0.halfmove_clock().into()
    }

    fn move_id(mv: Move) -> MoveId {
        let promotion = mv.promotion.map_or(0, |piece| piece as MoveId);
        promotion << 12 | (mv.from as MoveId) << 6 | mv.to as MoveId
    }

    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let id = usize::from(id);
        let promotion = if id >> 12 == 0 { None } else { Some(Piece::try_index(id >> 12)?) };
        let mv = Move { from: Square::index(id >> 6 & 63), to: Square::index(id & 63), promotion };
        self.0.is_legal(mv).then_some(mv)
    }

    /// The dearest victim first, taken by the cheapest piece.
    fn priority(&self, mv: Move) -> i32 {
        let attacker = || self.0.piece_on(mv.from).map_or(0, |piece| piece as i32);
        self.victim(mv).map_or(0, |piece| worth(piece) - attacker()) + mv.promotion.map_or(0, worth)
    }

    fn is_capture(&self, mv: Move) -> bool {
        self.victim(mv).is_some() || mv.promotion == Some(Piece::Queen)
    }

    fn is_threatened(&self) -> bool {
        !self.0.checkers().is_empty()
    }

    /// With only a king and pawns, having to move often loses.
    fn null_move(&self) -> Option<Self> {
        let men = self.0.colors(self.0.side_to_move());
        let pieces = men - self.0.pieces(Piece::Pawn) - self.0.pieces(Piece::King);
        if pieces.is_empty() { None } else { self.0.null_move().map(Self) }
    }
}

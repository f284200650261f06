//! Material, with a little for central pieces and advanced pawns.

use bestreply::Tuning;
use bestreply::prelude::*;
use cozy_chess::{Color, Piece, Square};

use crate::rules::{Chess, worth};

pub struct Material;

fn placing(piece: Piece, square: Square, color: Color) -> i32 {
    let (file, rank) = (square.file() as i32, square.rank().relative_to(color) as i32);
    let centrality = file.min(7 - file) + rank.min(7 - rank);
    match piece {
        Piece::Pawn => (rank - 1) * (rank + file.min(7 - file)),
        Piece::Knight | Piece::Bishop => 6 * centrality,
        Piece::Rook | Piece::Queen => 2 * centrality,
        Piece::King => 0,
    }
}

impl Evaluator<Chess> for Material {
    fn score(&self, Chess(board): &Chess, seat: Seat) -> i32 {
        let total = |color| -> i32 {
            let of_kind = |piece| {
                let squares = board.colored_pieces(color, piece).into_iter();
                squares.map(|square| worth(piece) + placing(piece, square, color)).sum::<i32>()
            };
            Piece::ALL.into_iter().map(of_kind).sum()
        };
        total(Color::index(seat)) - total(!Color::index(seat))
    }

    /// A quiet move is seldom worth a pawn.
    fn tuning(&self, _game: &Chess) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.futility = Some(worth(Piece::Pawn));
        tuning
    }
}

#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_aadu_puli::AaduPuli;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(AaduPuli::default());
//! record.play(record.position().parse_move("c3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::LazyLock;

use bestreply_games_common::{Layout, Point};
use bestreply_gametree::{BoardStyle, Dial};
pub use bestreply_tigers::Classic;
use bestreply_tigers::{Board, Hunt, Variant};

/// A position of Aadu Puli Attam. The default is the opening position.
pub type AaduPuli = Hunt<Triangle>;

/// A placement, a step or a jump.
pub type Move = bestreply_games_common::Move<AaduPuli>;

/// The board and numbers of [`AaduPuli`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Triangle {}

/// Each rank from the top: the bit of its first point, and the column of each in a diagram.
const RANKS: [(u8, &[usize]); 5] = [
    (26, &[24]),
    (18, &[0, 18, 22, 26, 30, 48]),
    (12, &[0, 12, 20, 28, 36, 48]),
    (6, &[0, 6, 18, 30, 42, 48]),
    (1, &[0, 16, 32, 48]),
];

impl Variant for Triangle {
    const ID: &'static str = "aadu-puli";
    const NAME: &'static str = "Aadu Puli Attam";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const START: &'static str = "o/..oo../....../....../.... 0 15 0";
    const DIAL: Dial = Dial::new([12, 18, 22, 25, 27, 30, 33, 37, 57]);
    const PIECES: [i32; 2] = [15, 3];
    const OFFERS_CAPTURE_COUNT: bool = true;
    #[rustfmt::skip]
    const BOARD: Board = Board::new(&[
        &[1, 2, 3, 4], &[6, 7, 8, 9, 10, 11], &[12, 13, 14, 15, 16, 17], &[18, 19, 20, 21, 22, 23],
        &[6, 12, 18], &[11, 17, 23],
        &[1, 7, 13, 19, 26], &[2, 8, 14, 20, 26], &[3, 9, 15, 21, 26], &[4, 10, 16, 22, 26],
    ]);

    fn layout() -> &'static Layout {
        static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
            let rank = |(row, (first_bit, columns)): (usize, (u8, &[usize]))| {
                let point = |(index, &column): (u8, &usize)| Point {
                    bit: first_bit + index,
                    name: format!("{}{}", char::from(b'a' + index), 5 - row),
                    place: (column, 4 * row),
                };
                (0..).zip(columns).map(point).collect()
            };
            Layout::new(BoardStyle::Points, RANKS.into_iter().enumerate().map(rank).collect())
                .with_lines(|a, b| Triangle::BOARD.joins(a, b))
        });
        &LAYOUT
    }
}

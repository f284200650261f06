#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_bagh_chal::BaghChal;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(BaghChal::default());
//! record.play(record.position().parse_move("c3")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::sync::LazyLock;

use bestreply_games_common::Layout;
use bestreply_games_common::lines::alquerque_layout;
use bestreply_gametree::Dial;
pub use bestreply_tigers::Classic;
use bestreply_tigers::{Board, Hunt, Variant};

/// A position of Bagh-Chal. The default is the opening position.
pub type BaghChal = Hunt<Nepal>;

/// A placement, a step or a jump.
pub type Move = bestreply_games_common::Move<BaghChal>;

/// The board and numbers of [`BaghChal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nepal {}

impl Variant for Nepal {
    const ID: &'static str = "bagh-chal";
    const NAME: &'static str = "Bagh-Chal";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const START: &'static str = "o...o/...../...../...../o...o 0 20 0";
    const DIAL: Dial = Dial::new([18, 23, 28, 31, 35, 38, 47, 58, 70]);
    const PIECES: [i32; 2] = [20, 4];
    const OFFERS_CAPTURE_COUNT: bool = false;
    // A point's bit is six times its rank plus its file, both from 0.
    #[rustfmt::skip]
    const BOARD: Board = Board::new(&[
        &[0, 1, 2, 3, 4], &[6, 7, 8, 9, 10], &[12, 13, 14, 15, 16], &[18, 19, 20, 21, 22],
        &[24, 25, 26, 27, 28],
        &[0, 6, 12, 18, 24], &[1, 7, 13, 19, 25], &[2, 8, 14, 20, 26], &[3, 9, 15, 21, 27],
        &[4, 10, 16, 22, 28],
        &[0, 7, 14, 21, 28], &[2, 9, 16], &[12, 19, 26],
        &[4, 9, 14, 19, 24], &[2, 7, 12], &[16, 21, 26],
    ]);

    fn layout() -> &'static Layout {
        static LAYOUT: LazyLock<Layout> = LazyLock::new(|| alquerque_layout(5, 5));
        &LAYOUT
    }
}

//! A C library that stands in for DDS 2.9: the same functions, layouts, flags and error codes.
//!
//! `include/dll.h` declares it and says what each function and field means. A Rust program is
//! better served by [`bestreply_bridge_dds`].
//!
//! ```
//! // North leads to the last trick in no trump. Each hand has one spade: the ace, king, queen, jack.
//! let cards = [14, 13, 12, 11].map(|rank| [1 << rank, 0, 0, 0]);
//! let position = dds::Position { trump: 4, first: 0, cards, ..Default::default() };
//! let mut answer = dds::FutureTricks::default();
//! assert_eq!(dds::SolveBoard(position, -1, 1, 1, Some(&mut answer), 0), 1);
//! assert_eq!((answer.ranks[0], answer.scores[0]), (14, 1));
//! ```

mod encoding;
mod exports;
mod fault;
mod info;
mod par;
mod pbn;
mod position;
mod sequences;
mod solve;
mod tables;
mod trace;
mod types;
mod workers;

pub use exports::*;
pub use types::*;

//! Zobrist keys and a transposition table. Neither knows any game.
//!
//! ```
//! use bestreply_ttable::{Bound, Entry, Table, zobrist};
//!
//! // A key for each of two colours on each of nine squares, made at compile time.
//! const STONES: [[u64; 9]; 2] = zobrist::grid(1);
//!
//! let table = Table::new(1)?;
//! let key = STONES[0][4] ^ STONES[1][0];
//! table.store(key, Entry::new(35, Bound::Exact, 6).with_hint(8));
//! assert_eq!(table.probe(key).map(|entry| (entry.score(), entry.hint())), Some((35, 8)));
//! # Ok::<(), bestreply_ttable::SizeError>(())
//! ```

mod entry;
mod hardware;
mod table;
pub mod zobrist;

pub use entry::{Bound, Entry};
#[doc(hidden)]
pub use hardware::{prefer_huge_pages, prefetch, release};
pub use table::{SizeError, Table};

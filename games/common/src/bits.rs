//! Words as sets of points.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A word whose bits are a set of points.
pub trait Bits:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<i32, Output = Self>
    + Shr<i32, Output = Self>
{
    /// The set of one point.
    fn point(index: u8) -> Self;
    /// How many points it has.
    fn count(self) -> i32;
    /// Its lowest point.
    fn first(self) -> u8;
    /// All but its lowest point.
    fn rest(self) -> Self;

    /// Whether it has a point at all.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::default()
    }

    /// Whether it has this point.
    #[inline(always)]
    fn has(self, index: u8) -> bool {
        (self & Self::point(index)).any()
    }

    /// Every point moved by `offset`.
    #[inline(always)]
    fn shifted(self, offset: i32) -> Self {
        if offset >= 0 { self << offset } else { self >> -offset }
    }

    /// Its points, lowest first.
    #[inline(always)]
    fn points(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let first = self.any().then(|| self.first());
            self = self.rest();
            first
        })
    }
}

macro_rules! implement_bits {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            #[inline(always)]
            fn point(index: u8) -> Self {
                <$word>::wrapping_shl(1, index.into())
            }
            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }
            #[inline(always)]
            fn first(self) -> u8 {
                self.trailing_zeros() as u8
            }
            #[inline(always)]
            fn rest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

implement_bits!(u32, u64, u128);

/// The index of the set bit of `word` that has `skip` others below it, without a branch.
#[inline(always)]
pub fn nth_bit(word: u32, skip: u32) -> u8 {
    static WITHIN_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut byte) = ([[0; 8]; 256], 0usize);
        while byte < 256 {
            let (mut rest, mut rank) = (byte, 0);
            while rest != 0 {
                table[byte][rank] = rest.trailing_zeros() as u8;
                (rest, rank) = (rest & (rest - 1), rank + 1);
            }
            byte += 1;
        }
        table
    };
    let (mut shift, mut passed) = (0, 0);
    for bytes in 1..4 {
        let below = (word & ((1 << (8 * bytes)) - 1)).count_ones();
        shift += 8 * u32::from(below <= skip);
        passed = std::hint::select_unpredictable(below <= skip, below, passed);
    }
    shift as u8 + WITHIN_BYTE[(word >> shift) as usize % 256][(skip - passed) as usize % 8]
}

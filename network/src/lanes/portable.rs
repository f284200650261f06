//! 128-bit vectors: SSE2, NEON or WebAssembly SIMD where the build has them, and scalars elsewhere.

use wide::{i16x8, i32x4};

use super::{Instructions, Lanes};
use crate::model::{Row, WIDTH};

#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy)]
pub(crate) struct Sums([i16x8; WIDTH / 8]);

impl Instructions for Portable {
    type Lanes = Sums;

    #[inline(always)]
    fn load(self, row: &Row) -> Sums {
        Sums(std::array::from_fn(|index| i16x8::new(row.0.as_chunks().0[index])))
    }
}

impl Sums {
    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(i16x8, i16x8) -> i16x8) -> Self {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = join(*own, other);
        }
        self
    }
}

impl Lanes for Sums {
    #[inline(always)]
    fn store(self, row: &mut Row) {
        for (values, vector) in row.0.as_chunks_mut().0.iter_mut().zip(self.0) {
            *values = vector.to_array();
        }
    }

    #[inline(always)]
    fn add_row(self, row: &Row) -> Self {
        self.zip(Portable.load(row), |sum, weight| sum + weight)
    }

    #[inline(always)]
    fn add_signed(self, row: &Row, sign: i16) -> Self {
        self.zip(Portable.load(row), |sum, weight| sum + weight * i16x8::splat(sign))
    }

    #[inline(always)]
    fn output(self, weights: &Row) -> i32 {
        let mut total = i32x4::ZERO;
        for (sum, weight) in self.0.into_iter().zip(Portable.load(weights).0) {
            let unit = sum.max(i16x8::ZERO).min(i16x8::splat(Row::CEILING));
            // The square fills 16 bits, so the mask undoes the shift's copy of its top one.
            let halved: i16x8 = (unit * unit) >> 1;
            total += (halved & i16x8::splat(i16::MAX)).dot(weight);
        }
        total.to_array().into_iter().fold(0, i32::wrapping_add)
    }
}

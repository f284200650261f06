//! 256-bit vectors.
//!
//! Safety: an `Avx2` comes only from [`Avx2::detect`], and `Sums` only from an `Avx2`, so holding
//! either proves that the processor has AVX2. A `Row` and the vectors are plain integers of the
//! same size.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use bestreply_gametree::has_cpu_features;

use super::{Instructions, Lanes};
use crate::model::{Row, WIDTH};

type Vectors = [__m256i; WIDTH / 16];

#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

#[derive(Clone, Copy)]
pub(crate) struct Sums(Vectors);

impl Avx2 {
    #[inline(always)]
    pub(crate) fn detect() -> Option<Self> {
        has_cpu_features().then_some(Self(()))
    }
}

impl Instructions for Avx2 {
    type Lanes = Sums;

    #[inline(always)]
    fn load(self, row: &Row) -> Sums {
        Sums(vectors(row))
    }
}

#[inline(always)]
fn vectors(row: &Row) -> Vectors {
    // SAFETY: see the module's note.
    unsafe { transmute(row.0) }
}

impl Lanes for Sums {
    #[inline(always)]
    fn store(self, row: &mut Row) {
        // SAFETY: see the module's note.
        row.0 = unsafe { transmute::<Vectors, [i16; WIDTH]>(self.0) };
    }

    #[inline(always)]
    fn add_row(mut self, row: &Row) -> Self {
        for (sum, weight) in self.0.iter_mut().zip(vectors(row)) {
            // SAFETY: `self` proves AVX2.
            *sum = unsafe { _mm256_add_epi16(*sum, weight) };
        }
        self
    }

    #[inline(always)]
    fn add_signed(mut self, row: &Row, sign: i16) -> Self {
        for (sum, weight) in self.0.iter_mut().zip(vectors(row)) {
            // SAFETY: `self` proves AVX2.
            *sum = unsafe {
                _mm256_add_epi16(*sum, _mm256_sign_epi16(weight, _mm256_set1_epi16(sign)))
            };
        }
        self
    }

    #[inline(always)]
    fn output(self, weights: &Row) -> i32 {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let (zero, ceiling) = (_mm256_setzero_si256(), _mm256_set1_epi16(Row::CEILING));
            let mut total = zero;
            for (sum, weight) in self.0.into_iter().zip(vectors(weights)) {
                let unit = _mm256_min_epi16(_mm256_max_epi16(sum, zero), ceiling);
                let halved = _mm256_srli_epi16::<1>(_mm256_mullo_epi16(unit, unit));
                total = _mm256_add_epi32(total, _mm256_madd_epi16(halved, weight));
            }
            transmute::<__m256i, [i32; 8]>(total).into_iter().fold(0, i32::wrapping_add)
        }
    }
}

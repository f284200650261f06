//! Lanes in an AVX2 register.
//!
//! Every `unsafe` here has one argument. `Avx2` is private, so its methods run only inside the job
//! that `try_run` starts, and that is after it has detected AVX2 and BMI2.
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;
use std::mem::transmute;

use bestreply_gametree::has_cpu_features;

use super::{Job, Lanes};
use crate::board::{Holes, neighbour_bits};

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[inline(always)]
pub(super) fn try_run<J: Job>(job: J) -> Result<J::Output, J> {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn run<J: Job>(job: J) -> J::Output {
        job.run::<Avx2>()
    }
    if has_cpu_features() { Ok(unsafe { run(job) }) } else { Err(job) }
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn load(holes: &Holes) -> Self {
        Self(unsafe { transmute::<Holes, __m256i>(*holes) })
    }
    #[inline(always)]
    fn store(self) -> Holes {
        unsafe { transmute::<__m256i, Holes>(self.0) }
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(unsafe { _mm256_and_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(unsafe { _mm256_or_si256(self.0, other.0) })
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(unsafe { _mm256_add_epi64(self.0, other.0) })
    }
    #[inline(always)]
    fn up<const BITS: i32>(self) -> Self {
        Self(unsafe { _mm256_slli_epi64::<BITS>(self.0) })
    }
    #[inline(always)]
    fn down<const BITS: i32>(self) -> Self {
        Self(unsafe { _mm256_srli_epi64::<BITS>(self.0) })
    }
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        unsafe {
            let empty = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            _mm256_movemask_pd(_mm256_castsi256_pd(empty)) as u32 ^ 0b1111
        }
    }
    #[inline(always)]
    fn neighbours<const DIRECTION: usize>(self) -> Self {
        let (lattices, turns) = const { neighbour_bits(DIRECTION) };
        let (right, left) =
            (Self::load(&turns).0, Self::load(&super::each(|lane| 64 - turns[lane])).0);
        unsafe {
            let moved = match lattices[0] {
                1 => _mm256_permute4x64_epi64::<0b10_11_00_01>(self.0),
                2 => _mm256_permute4x64_epi64::<0b01_00_11_10>(self.0),
                _ => _mm256_permute4x64_epi64::<0b00_01_10_11>(self.0),
            };
            Self(_mm256_or_si256(_mm256_srlv_epi64(moved, right), _mm256_sllv_epi64(moved, left)))
        }
    }
    #[inline(always)]
    fn drop_lowest(word: u64, skip: u64) -> u64 {
        unsafe { _pdep_u64(u64::MAX << skip, word) }
    }
}

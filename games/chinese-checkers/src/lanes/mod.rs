//! The four lattices of a set of holes as one vector: in AVX2 where the processor has it, and
//! otherwise as four words. Move generation is written once, over this trait.

#[cfg(target_arch = "x86_64")]
mod avx2;

use crate::board::{Holes, neighbour_bits};

pub(crate) trait Lanes: Copy {
    fn load(holes: &Holes) -> Self;
    fn store(self) -> Holes;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn up<const BITS: i32>(self) -> Self;
    fn down<const BITS: i32>(self) -> Self;
    /// A bit for each lane that is not zero.
    fn occupied_lanes(self) -> u32;
    /// For each hole, whether its neighbour in a direction is in the set. A hole with no such
    /// neighbour gets any answer.
    fn neighbours<const DIRECTION: usize>(self) -> Self;
    /// A word with all but its `skip` lowest bits.
    fn drop_lowest(word: u64, skip: u64) -> u64;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self::load(&[word; 4])
    }
}

/// Work that can run on either kind of lanes.
pub(crate) trait Job {
    type Output;
    fn run<L: Lanes>(self) -> Self::Output;
}

#[inline(always)]
pub(crate) fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(target_arch = "x86_64")]
    let job = match avx2::try_run(job) {
        Ok(output) => return output,
        Err(job) => job,
    };
    run_portably(job)
}

#[inline(never)]
pub(crate) fn run_portably<J: Job>(job: J) -> J::Output {
    job.run::<Holes>()
}

#[inline(always)]
fn each(word: impl Fn(usize) -> u64) -> Holes {
    [word(0), word(1), word(2), word(3)]
}

impl Lanes for Holes {
    #[inline(always)]
    fn load(holes: &Holes) -> Self {
        *holes
    }
    #[inline(always)]
    fn store(self) -> Holes {
        self
    }
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        each(|lane| self[lane] & other[lane])
    }
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        each(|lane| self[lane] | other[lane])
    }
    #[inline(always)]
    fn without(self, other: Self) -> Self {
        each(|lane| self[lane] & !other[lane])
    }
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        each(|lane| self[lane].wrapping_add(other[lane]))
    }
    #[inline(always)]
    fn up<const BITS: i32>(self) -> Self {
        each(|lane| self[lane] << BITS)
    }
    #[inline(always)]
    fn down<const BITS: i32>(self) -> Self {
        each(|lane| self[lane] >> BITS)
    }
    #[inline(always)]
    fn occupied_lanes(self) -> u32 {
        (0..4).map(|lane| u32::from(self[lane] != 0) << lane).sum()
    }
    #[inline(always)]
    fn neighbours<const DIRECTION: usize>(self) -> Self {
        let (lattices, turns) = const { neighbour_bits(DIRECTION) };
        each(|lane| self[lattices[lane]].rotate_right(turns[lane] as u32))
    }
    #[inline(always)]
    fn drop_lowest(word: u64, skip: u64) -> u64 {
        (0..skip).fold(word, |word, _| word & word.wrapping_sub(1))
    }
}

//! One player's sixteen pits, at a byte each.
//!
//! They are numbered round the ring: 0 to 7 along the front row from its left, then 8 to 15 back
//! along the other. Sets of pits are masks with one bit a pit.

pub(crate) const HOUSE: u8 = 4;
pub(crate) const FRONT: u32 = 0xff;
pub(crate) const KICHWA: u32 = 0x81;
pub(crate) const KIMBI: u32 = 0xc3;
const ONES: u128 = u128::MAX / 0xff;

/// A way round the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Way {
    /// Rightward along the front row.
    Up,
    Down,
}

impl Way {
    pub(crate) const BOTH: [Self; 2] = [Self::Up, Self::Down];

    /// The pit `steps` on from `pit`.
    #[inline(always)]
    pub(crate) fn advance(self, pit: u8, steps: u8) -> u8 {
        (if self == Self::Up { pit.wrapping_add(steps) } else { pit.wrapping_sub(steps) }) % 16
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ring(pub(crate) u128);

/// One seed in each of so many pits, by the lowest of them.
static RUNS: [[u128; 16]; 16] = {
    let (mut runs, mut index) = ([[0; 16]; 16], 0);
    while index < 256 {
        let (lowest, length) = (index / 16, index % 16);
        runs[lowest][length] = (ONES & ((1 << (8 * length)) - 1)).rotate_left(8 * lowest as u32);
        index += 1;
    }
    runs
};

impl Ring {
    #[inline(always)]
    pub(crate) fn seeds(self, pit: u8) -> u8 {
        (self.0 >> (8 * (pit % 16))) as u8
    }

    #[inline(always)]
    pub(crate) fn add_one(&mut self, pit: u8) {
        self.0 += RUNS[usize::from(pit % 16)][1];
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, pit: u8, seeds: u8) {
        self.0 -= u128::from(seeds) << (8 * (pit % 16));
    }

    /// Drops `seeds` one a pit, starting just past `from`, and returns the last pit.
    #[inline(always)]
    pub(crate) fn sow(&mut self, from: u8, way: Way, seeds: u8) -> u8 {
        let last = way.advance(from, seeds);
        let lowest = if way == Way::Up { from + 1 } else { last };
        self.0 +=
            RUNS[usize::from(lowest % 16)][usize::from(seeds % 16)] + ONES * u128::from(seeds / 16);
        last
    }

    /// The pits that hold at least `seeds`.
    #[inline(always)]
    pub(crate) fn at_least(self, seeds: u8) -> u32 {
        let high_bits = (self.0 + ONES * u128::from(128 - seeds)) & ONES << 7;
        // The product gathers the high bit of each byte into the top one.
        let gather = |half: u64| (half.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32;
        gather(high_bits as u64) | gather((high_bits >> 64) as u64) << 8
    }

    /// The opposing front pits that face seeds of this ring.
    #[inline(always)]
    pub(crate) fn faced(self) -> u32 {
        Self((self.0 as u64).swap_bytes().into()).at_least(1)
    }

    #[inline(always)]
    pub(crate) fn front_is_empty(self) -> bool {
        self.0 as u64 == 0
    }

    /// The seeds in the front row and in the back.
    #[inline(always)]
    pub(crate) fn totals(self) -> [i32; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
            .map(|row| (row.wrapping_mul(ONES as u64) >> 56) as i32)
    }
}

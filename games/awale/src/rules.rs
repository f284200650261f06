//! Sowing and capturing, on rows of one byte a pit.

use bestreply_gametree::notation::Fields;
use bestreply_gametree::{Dial, Evaluator, Inputs, ParseError, Seat, mix};
use bestreply_sowing::Pits;

use crate::{Awale, Classic, eval};

pub(crate) const ONES: u64 = 0x0101_0101_0101;
const HIGHS: u64 = ONES << 7;

/// The pits of [`Awale`], under the Abapa rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Abapa {
    pub(crate) rows: [u64; 2],
}

#[derive(Clone, Copy)]
struct Sown {
    /// What each row gains; the emptied pit's loss is included.
    added: [u64; 2],
    /// The opposing pits up to that of the last seed, or none if it falls in the mover's row.
    reach: u64,
}

/// By pit, and by the seeds in it.
static SOWINGS: [[Sown; 64]; 6] = {
    let (mut table, mut index) = ([[Sown { added: [0; 2], reach: 0 }; 64]; 6], 0);
    while index < 6 * 64 {
        let (pit, seeds) = (index / 64, index % 64);
        let (sown, mut dropped) = (&mut table[pit][seeds], 0);
        sown.added[0] = (seeds as u64).wrapping_neg() << (8 * pit);
        while dropped < seeds {
            let to = (pit + 1 + dropped % 11) % 12;
            sown.added[to / 6] = sown.added[to / 6].wrapping_add(1 << (8 * (to % 6)));
            sown.reach = if to < 6 { 0 } else { (1 << (8 * (to - 5))) - 1 };
            dropped += 1;
        }
        index += 1;
    }
    table
};

/// The high bit of each pit that holds at least as many seeds as its byte of `least`.
#[inline(always)]
pub(crate) fn at_least(row: u64, least: u64) -> u64 {
    ((row | HIGHS) - least) & HIGHS
}

#[inline(always)]
fn sum(row: u64) -> u8 {
    (row.wrapping_mul(ONES) >> 40) as u8
}

impl Pits for Abapa {
    const ID: &'static str = "awale";
    const NAME: &'static str = "Awalé";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const FEATURES: &'static [&'static str] = &eval::FEATURES;
    const START: &'static str = "4,4,4,4,4,4/4,4,4,4,4,4 0 0 0 0";
    const DIAL: Dial = Dial::new([5, 11, 17, 23, 27, 32, 36, 48, 63]);
    const PITS: usize = 6;
    const SEEDS: u8 = 48;
    const QUIET_LIMIT: u16 = 100;
    const DEPTHS: [u32; 3] = [3, 6, 8];
    const LEAN: u32 = 40;

    fn read(
        rows: [&[u8]; 2],
        _to_move: Seat,
        _fields: &mut Fields<'_>,
    ) -> Result<Self, ParseError> {
        Ok(Self {
            rows: rows
                .map(|row| row.iter().rfold(0, |packed, &seeds| packed << 8 | u64::from(seeds))),
        })
    }

    #[inline(always)]
    fn seeds(&self, side: usize, pit: usize) -> u8 {
        (self.rows[side] >> (8 * pit)) as u8
    }

    #[inline(always)]
    fn total(&self, side: usize) -> i32 {
        sum(self.rows[side]).into()
    }

    #[inline(always)]
    fn playable(&self) -> u32 {
        const SEEDS_TO_FEED: u64 = 0x0102_0304_0506;
        let pits = at_least(self.rows[0], if self.rows[1] == 0 { SEEDS_TO_FEED } else { ONES });
        // The product gathers the high bit of each byte into the top one.
        (pits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
    }

    #[inline(always)]
    fn sow(&mut self, pit: usize) -> [u8; 2] {
        let sown = &SOWINGS[pit][usize::from(self.seeds(0, pit) % 64)];
        let (own, other) = (self.rows[0].wrapping_add(sown.added[0]), self.rows[1] + sown.added[1]);
        // The capture runs back from the last seed to the nearest pit of neither two nor three.
        let safe = (at_least(other, 4 * ONES) | !at_least(other, 2 * ONES) & HIGHS) & sown.reach;
        let taken = other & sown.reach & !u64::MAX.unbounded_shr(safe.leading_zeros());
        let taken = if taken == other { 0 } else { taken };
        self.rows = [other ^ taken, own];
        [sum(taken), 0]
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        mix(self.rows[0] ^ mix(self.rows[1] ^ u64::MAX))
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        crate::inputs::write(self, inputs);
    }

    fn classic() -> impl Evaluator<Awale> {
        Classic
    }

    #[inline(always)]
    fn features(game: &Awale, seat: Seat) -> impl AsRef<[i32]> {
        eval::features(game, seat)
    }
}

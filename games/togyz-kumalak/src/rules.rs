//! Sowing, capturing and the tuzdik, on rows of one byte a pit.

use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Dial, Evaluator, Inputs, ParseError, Seat, mix};
use bestreply_sowing::Pits;

use crate::{Classic, TogyzKumalak, eval};

const PITS: usize = 9;
pub(crate) const ONES: u128 = 0x01_0101_0101_0101_0101;
/// A pit beyond the row, which never holds a seed.
pub(crate) const NO_TUZDIK: u8 = 15;

/// The pits of [`TogyzKumalak`], and its tuzdiks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Otau {
    pub(crate) rows: [u128; 2],
    /// By side: the opposing pit that it has claimed.
    pub(crate) tuzdiks: [u8; 2],
}

/// By first pit, then by the number of seeds short of a whole lap: what each row gains.
static SOWINGS: [[[u128; 2]; 2 * PITS]; PITS + 1] = {
    let (mut table, mut first) = ([[[0; 2]; 2 * PITS]; PITS + 1], 0);
    while first <= PITS {
        let mut seeds = 1;
        while seeds < 2 * PITS {
            let last = (first + seeds - 1) % (2 * PITS);
            table[first][seeds] = table[first][seeds - 1];
            table[first][seeds][last / PITS] += 1 << (8 * (last % PITS));
            seeds += 1;
        }
        first += 1;
    }
    table
};

/// Empties a pit, and returns what it held.
#[inline(always)]
fn take(row: &mut u128, pit: usize) -> u8 {
    let seeds = (*row >> (8 * pit)) as u8;
    *row &= !(0xff << (8 * pit));
    seeds
}

impl Pits for Otau {
    const ID: &'static str = "togyz-kumalak";
    const NAME: &'static str = "Togyz Kumalak";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const FEATURES: &'static [&'static str] = &eval::FEATURES;
    const START: &'static str = "9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 0 0 0 - - 0";
    const DIAL: Dial = Dial::new([4, 8, 16, 21, 28, 35, 46, 55, 69]);
    const PITS: usize = PITS;
    const SEEDS: u8 = 162;
    const QUIET_LIMIT: u16 = 400;
    const DEPTHS: [u32; 3] = [3, 5, 7];
    const LEAN: u32 = 8;

    fn read(rows: [&[u8]; 2], to_move: Seat, fields: &mut Fields<'_>) -> Result<Self, ParseError> {
        let mut tuzdiks = [NO_TUZDIK; 2];
        for seat in 0..2 {
            let (word, side) = (fields.word("each seat's tuzdik")?, seat ^ to_move);
            if word != "-" {
                let number = word.parse::<u8>().ok().filter(|number| (1..=8).contains(number));
                tuzdiks[side] = number
                    .ok_or_else(|| ParseError::expected("a tuzdik of 1 to 8, or `-`", word))?
                    - 1;
                require(
                    rows[1 - side][usize::from(tuzdiks[side])] == 0,
                    "a tuzdik never holds seeds",
                )?;
            }
        }
        require(
            tuzdiks[0] != tuzdiks[1] || tuzdiks[0] == NO_TUZDIK,
            "the two tuzdiks have the same number",
        )?;
        let pack =
            |row: &[u8]| row.iter().rfold(0, |packed, &seeds| packed << 8 | u128::from(seeds));
        Ok(Self { rows: rows.map(pack), tuzdiks })
    }

    fn write_extra(&self, to_move: Seat) -> String {
        let field = |pit: u8| if pit == NO_TUZDIK { " -".into() } else { format!(" {}", pit + 1) };
        field(self.tuzdiks[to_move]) + &field(self.tuzdiks[1 - to_move])
    }

    #[inline(always)]
    fn seeds(&self, side: usize, pit: usize) -> u8 {
        (self.rows[side] >> (8 * pit)) as u8
    }

    #[inline(always)]
    fn total(&self, side: usize) -> i32 {
        let first_eight = (self.rows[side] as u64).wrapping_mul(ONES as u64) >> 56;
        first_eight as i32 + i32::from(self.seeds(side, 8))
    }

    fn is_special(&self, side: usize, pit: usize) -> bool {
        usize::from(self.tuzdiks[1 - side]) == pit
    }

    #[inline(always)]
    fn playable(&self) -> u32 {
        const LOWS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        let first_eight = self.rows[0] as u64;
        let occupied = (((first_eight & LOWS) + LOWS) | first_eight) & !LOWS;
        // The product gathers the high bit of each byte into the top one.
        (occupied.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
            | u32::from(self.seeds(0, 8) != 0) << 8
    }

    #[inline(always)]
    fn sow(&mut self, pit: usize) -> [u8; 2] {
        let ([mut own, mut other], [mut own_tuzdik, other_tuzdik]) = (self.rows, self.tuzdiks);
        let seeds = usize::from(take(&mut own, pit));
        let first = pit + usize::from(seeds == 1);
        let (laps, added) =
            ((seeds / (2 * PITS)) as u128 * ONES, &SOWINGS[first][seeds % (2 * PITS)]);
        (own, other) = (own + laps + added[0], other + laps + added[1]);
        let mut captured =
            [take(&mut other, own_tuzdik.into()), take(&mut own, other_tuzdik.into())];

        let last = (first + seeds + 2 * PITS - 1) % (2 * PITS);
        let facing = if last >= PITS { last - PITS } else { NO_TUZDIK.into() };
        let there = (other >> (8 * facing)) as u8;
        let claims = (there == 3)
            & (own_tuzdik == NO_TUZDIK)
            & (facing != PITS - 1)
            & (facing != other_tuzdik.into());
        if claims {
            own_tuzdik = facing as u8;
        }
        let captures = claims | there.is_multiple_of(2);
        captured[0] +=
            take(&mut other, std::hint::select_unpredictable(captures, facing, NO_TUZDIK.into()));
        *self = Self { rows: [other, own], tuzdiks: [other_tuzdik, own_tuzdik] };
        captured
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let rest =
            [self.seeds(0, 8), self.seeds(1, 8), self.tuzdiks[0], self.tuzdiks[1], 1, 0, 0, 0];
        mix(self.rows[0] as u64 ^ mix(self.rows[1] as u64 ^ mix(u64::from_le_bytes(rest))))
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        crate::inputs::write(self, inputs);
    }

    fn classic() -> impl Evaluator<TogyzKumalak> {
        Classic
    }

    #[inline(always)]
    fn features(game: &TogyzKumalak, seat: Seat) -> impl AsRef<[i32]> {
        eval::features(game, seat)
    }
}

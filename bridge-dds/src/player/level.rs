//! How much work each level does.

use crate::Play;

/// By level, the most deals searched: for the opening lead, then with 12 or 13 tricks left, with
/// 10 or 11, and with fewer. Later ones cost much less to solve.
const DEALS: [[usize; 4]; 5] = [
    [72, 48, 72, 96],
    [72, 48, 96, 144],
    [72, 72, 120, 192],
    [72, 72, 144, 288],
    [72, 96, 216, 432],
];
/// By level, the standard error, in tricks, below which a close choice is not worth more deals.
const PRECISION: [f64; 5] = [0.08, 0.06, 0.04, 0.03, 0.02];
const PLAYOUT_DEALS: [usize; 5] = [24, 24, 32, 40, 48];
/// The deals come in this many batches, so that a clear choice can stop early.
const BATCHES: usize = 3;
const SMALLEST_BATCH: usize = 24;

/// The work that one decision may take.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) deals: usize,
    pub(super) batch: usize,
    pub(super) precision: f64,
    pub(super) playout_deals: usize,
}

impl Effort {
    pub(super) fn of(level: u8, play: &Play) -> Self {
        let level = usize::from(level) - 1;
        let stage = match play.tricks_left() {
            13 if play.played().is_empty() => 0,
            12.. => 1,
            10.. => 2,
            _ => 3,
        };
        let deals = DEALS[level][stage];
        Self {
            deals,
            batch: (deals / BATCHES).max(SMALLEST_BATCH),
            precision: PRECISION[level],
            playout_deals: PLAYOUT_DEALS[level],
        }
    }
}

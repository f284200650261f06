//! Sowing one turn, lap by lap.

use crate::ring::{FRONT, HOUSE, Way};
use crate::{Bao, Move};

pub(crate) const FULL_HOUSE: u8 = 6;
const MAX_LAPS: usize = 200;
const TAX: u8 = 2;

/// How a turn's sowing ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Asleep,
    /// It stopped in the house, and could have gone on.
    MayGoOnSafari,
    Endless,
}

/// Seeds in the hand, about to be sown from just past `from`.
struct Lap {
    from: u8,
    way: Way,
    seeds: u8,
}

impl Bao {
    /// Sows a turn for the seat to move, and leaves the turn with it.
    #[inline(always)]
    pub(crate) fn sow_turn(&mut self, mv: Move, captures: bool) -> End {
        let namua = self.is_namua();
        let mut lap = self.first_lap(mv, captures);
        for _ in 0..MAX_LAPS {
            let pit = self.sides[0].ring.sow(lap.from, lap.way, lap.seeds);
            let [own, other] = self.sides;
            let seeds = own.ring.seeds(pit);
            if seeds == 1 || other.ring.front_is_empty() {
                return End::Asleep;
            }
            if captures && pit < 8 && other.ring.seeds(7 - pit) > 0 {
                lap = self.capture(pit, lap.way);
                continue;
            }
            let in_full_house = namua && pit == HOUSE && own.has_house && seeds >= FULL_HOUSE;
            if pit == self.barred || (in_full_house && !captures) {
                return End::Asleep;
            }
            if in_full_house && !mv.safari {
                return End::MayGoOnSafari;
            }
            lap = self.lift(pit, lap.way);
        }
        End::Endless
    }

    #[inline(always)]
    fn first_lap(&mut self, Move { pit, way, .. }: Move, captures: bool) -> Lap {
        let way = way.unwrap_or(Way::Up);
        if !self.is_namua() {
            self.sides.iter_mut().for_each(|side| side.has_house &= !captures);
            return self.lift(pit, way);
        }
        let own = &mut self.sides[0];
        let taxed = pit == HOUSE && own.has_house && own.ring.seeds(pit) >= FULL_HOUSE;
        own.hand -= 1;
        own.ring.add_one(pit);
        if captures {
            // Here the letter names the kichwa, from which the seeds head the other way.
            self.capture(pit, if way == Way::Up { Way::Down } else { Way::Up })
        } else if taxed {
            debug_assert_eq!(own.ring.at_least(1) & FRONT, 1 << HOUSE);
            own.ring.remove(pit, TAX);
            Lap { from: pit, way, seeds: TAX }
        } else {
            self.lift(pit, way)
        }
    }

    #[inline(always)]
    fn lift(&mut self, pit: u8, way: Way) -> Lap {
        Lap { from: pit, way, seeds: self.empty_pit(0, pit) }
    }

    #[inline(always)]
    fn capture(&mut self, pit: u8, way: Way) -> Lap {
        let way = match pit {
            0 | 1 => Way::Up,
            6 | 7 => Way::Down,
            _ => way,
        };
        Lap { from: if way == Way::Up { 15 } else { 8 }, way, seeds: self.empty_pit(1, 7 - pit) }
    }

    #[inline(always)]
    fn empty_pit(&mut self, side: usize, pit: u8) -> u8 {
        let side = &mut self.sides[side];
        let seeds = side.ring.seeds(pit);
        side.ring.remove(pit, seeds);
        side.has_house &= pit != HOUSE;
        seeds
    }
}

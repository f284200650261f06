//! Both seats' pieces, with their Zobrist key.

use bestreply_gametree::Seat;
use bestreply_ttable::zobrist;

use crate::Bits;

static KEYS: [[u64; 128]; 2] = zobrist::grid(14);

/// The points that each seat holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pieces<B> {
    sets: [B; 2],
    key: u64,
}

impl<B: Bits> Pieces<B> {
    /// The points of `seat`.
    #[inline(always)]
    pub fn of(&self, seat: Seat) -> B {
        std::hint::select_unpredictable(seat == 0, self.sets[0], self.sets[1])
    }

    /// The points of both seats.
    #[inline(always)]
    pub fn all(&self) -> B {
        self.sets[0] | self.sets[1]
    }

    /// How many pieces each seat has.
    #[inline(always)]
    pub fn counts(&self) -> [i32; 2] {
        [self.sets[0].count(), self.sets[1].count()]
    }

    /// How many more pieces `seat` has than its opponent.
    #[inline(always)]
    pub fn lead(&self, seat: Seat) -> i32 {
        crate::for_seat(seat, self.sets[0].count() - self.sets[1].count())
    }

    /// The key of the pieces alone.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Puts a piece on an empty point, or takes it off, if `wanted`.
    #[inline(always)]
    pub fn toggle_if(&mut self, wanted: bool, seat: Seat, point: u8) {
        use std::hint::select_unpredictable as select;
        // Selecting, where indexing would do, keeps both sets in registers.
        let (bit, none) = (select(wanted, B::point(point), B::default()), B::default());
        self.sets = [
            self.sets[0] ^ select(seat == 0, bit, none),
            self.sets[1] ^ select(seat == 0, none, bit),
        ];
        self.key ^= select(wanted, KEYS[seat % 2][usize::from(point % 128)], 0);
    }

    /// Puts a piece on an empty point, or takes it off.
    #[inline(always)]
    pub fn toggle(&mut self, seat: Seat, point: u8) {
        self.toggle_if(true, seat, point);
    }

    /// Moves a piece of `seat`.
    #[inline(always)]
    pub fn shift(&mut self, seat: Seat, from: u8, to: u8) {
        self.toggle(seat, from);
        self.toggle(seat, to);
    }

    /// Takes pieces of `seat` off the board.
    #[inline(always)]
    pub fn remove(&mut self, seat: Seat, set: B) {
        for point in set.points() {
            self.toggle(seat, point);
        }
    }
}

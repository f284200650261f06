//! Listening to what a position's `Hash` writes.

use std::hash::{Hash, Hasher};

/// One integer that `Hash` wrote.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// Sign-extended, so that a cell of -1, 0 or 1 has a small range.
    pub(super) number: i64,
    pub(super) bits: u32,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// An `isize`, which is how an enum writes its variant.
    Variant,
    /// A `usize`, which is how an array writes its length.
    Length,
    Plain,
}

/// Shows `visit` each value. At an `optional` place, `None` is 0 and `Some(x)` is `x + 1`.
#[inline(always)]
pub(super) fn for_each_value(game: &impl Hash, optional: &[bool], visit: impl FnMut(Value)) {
    game.hash(&mut Listener { optional, place: 0, inside_some: false, visit });
}

struct Listener<'a, F> {
    optional: &'a [bool],
    place: usize,
    inside_some: bool,
    visit: F,
}

impl<F: FnMut(Value)> Listener<'_, F> {
    #[inline(always)]
    fn hear(&mut self, mut number: i64, bits: u32, kind: Kind) {
        if std::mem::take(&mut self.inside_some) {
            number = number.wrapping_add(i64::from(number >= 0));
        } else if kind == Kind::Variant
            && number == 1
            && self.optional.get(self.place) == Some(&true)
        {
            self.inside_some = true;
            return;
        }
        self.place += 1;
        (self.visit)(Value { number, bits, kind });
    }
}

macro_rules! hear {
    ($($method:ident $type:ty as $signed:ty, $bits:literal, $kind:ident;)*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $type) {
            self.hear(value as $signed as i64, $bits, Kind::$kind);
        }
    )*};
}

impl<F: FnMut(Value)> Hasher for Listener<'_, F> {
    hear! {
        write_u8 u8 as i8, 8, Plain;
        write_u16 u16 as i16, 16, Plain;
        write_u32 u32 as i32, 32, Plain;
        write_u64 u64 as i64, 64, Plain;
        write_usize usize as isize, 64, Length;
        write_isize isize as isize, 64, Variant;
    }

    #[inline(always)]
    fn write_u128(&mut self, value: u128) {
        self.write_u64(value as u64);
        self.write_u64((value >> 64) as u64);
    }

    /// An array of integers arrives as its bytes.
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u8(byte);
        }
    }

    fn finish(&self) -> u64 {
        0
    }
}

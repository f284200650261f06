//! Rectangular boards with a spare bit after each rank, so that a shift never wraps round.

use bestreply_gametree::BoardStyle;

use crate::{Bits, Layout};

/// The points of a rectangle. With `strong_only`, just `a1` and those of its colour.
pub const fn rectangle(files: i32, ranks: i32, strong_only: bool) -> u128 {
    let (mut set, mut index) = (0, 0);
    while index < files * ranks {
        let (file, rank) = (index % files, index / files);
        if !strong_only || (file + rank) % 2 == 0 {
            set |= 1 << (rank * (files + 1) + file);
        }
        index += 1;
    }
    set
}

/// The offsets of the eight directions: along ranks and files first, then the diagonals.
/// Each is followed by its opposite.
pub const fn directions(files: i32) -> [i32; 8] {
    let up = files + 1;
    [1, -1, up, -up, up + 1, -up - 1, up - 1, 1 - up]
}

/// The points beside any of `set` along a rank or file, and perhaps some spare bits.
#[inline(always)]
pub fn beside<B: Bits>(set: B, files: i32) -> B {
    set << 1 | set >> 1 | set << (files + 1) | set >> (files + 1)
}

/// The points diagonally beside any of `set`, and perhaps some spare bits.
#[inline(always)]
pub fn diagonally_beside<B: Bits>(set: B, files: i32) -> B {
    set << files | set >> files | set << (files + 2) | set >> (files + 2)
}

/// The empty or occupied points that have one of `victims` beside them and one of `anvils`
/// directly behind that, along a rank or file.
#[inline(always)]
pub fn flanking_points<B: Bits>(victims: B, anvils: B, files: i32) -> B {
    let along = |offset: i32| (anvils.shifted(offset) & victims).shifted(offset);
    along(1) | along(-1) | along(files + 1) | along(-files - 1)
}

/// The `victims` that lie between `point` and one of `anvils`, along a rank or file.
#[inline(always)]
pub fn flanked<B: Bits>(point: B, victims: B, anvils: B, files: i32) -> B {
    let along = |offset: i32| point.shifted(offset) & anvils.shifted(-offset);
    (along(1) | along(-1) | along(files + 1) | along(-files - 1)) & victims
}

/// A board with lines along its ranks and files, and diagonals through the strong points.
pub fn alquerque_layout(files: i32, ranks: i32) -> Layout {
    let strong = rectangle(files, ranks, true);
    Layout::grid(BoardStyle::Points, files as usize, ranks as usize).with_lines(|a, b| {
        let point = u128::point(a);
        (beside(point, files) | diagonally_beside(point & strong, files)).has(b)
    })
}

/// Runs `$body` for each of the first four, or all eight, directions. Writing them out makes
/// every shift a constant.
#[doc(hidden)]
#[macro_export]
macro_rules! each_direction {
    ($direction:ident < 4 => $body:expr) => {
        $crate::each_direction!($direction in [0, 1, 2, 3] => $body)
    };
    ($direction:ident < 8 => $body:expr) => {
        $crate::each_direction!($direction in [0, 1, 2, 3, 4, 5, 6, 7] => $body)
    };
    ($direction:ident in [$($index:literal),*] => $body:expr) => {{
        $({
            let $direction: usize = $index;
            $body;
        })*
    }};
}

//! Sets of squares, with `a1` as bit 0 and `h8` as bit 63.

pub(crate) const CORNERS: u64 = 0x8100_0000_0000_0081;
pub(crate) const EDGE: u64 = 0xff81_8181_8181_81ff;
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;
/// The shift of a step along each axis, and the squares that a run on it can pass through.
const AXES: [(u32, u64); 4] = [(1, !(FILE_A | FILE_H)), (8, !0), (7, !EDGE), (9, !EDGE)];
const LONGEST_RUN: usize = 6;

#[inline(always)]
pub(crate) fn sideways(squares: u64) -> u64 {
    (squares & !FILE_H) << 1 | (squares & !FILE_A) >> 1
}

#[inline(always)]
pub(crate) fn up_and_down(squares: u64) -> u64 {
    squares << 8 | squares >> 8
}

/// `squares`, and all that touch them.
#[inline(always)]
pub(crate) fn around(squares: u64) -> u64 {
    let wide = squares | sideways(squares);
    wide | up_and_down(wide)
}

/// For each direction: the unbroken runs of `others` that begin beside `from`, and the squares
/// one step on from those of the runs.
#[inline(always)]
fn for_each_run(from: u64, others: u64, mut visit: impl FnMut(u64, u64)) {
    for (shift, inner) in AXES {
        let (mut up, mut down) = (0, 0);
        for _ in 0..LONGEST_RUN {
            up = (up | from) << shift & others & inner;
            down = (down | from) >> shift & others & inner;
        }
        visit(up, up << shift);
        visit(down, down >> shift);
    }
}

/// The empty squares on which a ball would enclose a run.
#[inline(always)]
pub(crate) fn turning_squares(own: u64, occupied: u64) -> u64 {
    let mut ends = 0;
    for_each_run(own, occupied ^ own, |_, onward| ends |= onward);
    ends & !occupied
}

/// The balls that a new one on `square` encloses.
#[inline(always)]
pub(crate) fn enclosed(square: u64, own: u64, occupied: u64) -> u64 {
    let mut balls = 0;
    for_each_run(square, occupied ^ own, |run, onward| {
        balls |= if onward & own != 0 { run } else { 0 };
    });
    balls
}

/// One of the board's eight symmetries, of which 0 changes nothing.
pub(crate) fn reflect(mut squares: u64, symmetry: usize) -> u64 {
    if symmetry & 1 != 0 {
        squares = squares.swap_bytes();
    }
    if symmetry & 2 != 0 {
        squares = squares.reverse_bits();
    }
    if symmetry & 4 != 0 {
        // Exchanging blocks of four, two and one across the diagonal swaps files for ranks.
        let blocks =
            [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)];
        for (shift, block) in blocks {
            let differing = (squares ^ squares >> shift) & block;
            squares ^= differing | differing << shift;
        }
    }
    squares
}

//! Sets of cells as bits: seven to a column, from the bottom up. The seventh is always clear, so
//! a shift never joins one column to the next.

pub(crate) const COLUMNS: usize = 7;
pub(crate) const ROWS: usize = 6;
pub(crate) const STRIDE: usize = ROWS + 1;

pub(crate) const BOTTOM: u64 = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
pub(crate) const BOARD: u64 = BOTTOM * 0b11_1111;
/// The first, third and fifth rows.
pub(crate) const ODD_ROWS: u64 = BOTTOM * 0b01_0101;

/// The shifts to the next cell upward, sideways and along each diagonal.
pub(crate) const DIRECTIONS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];

pub(crate) const fn cell(column: usize, row: usize) -> u64 {
    1 << (column * STRIDE + row)
}

#[inline]
pub(crate) const fn column(index: u8) -> u64 {
    0b11_1111 << (index as usize * STRIDE)
}

/// The first cell of each line of four in one direction.
#[inline]
pub(crate) const fn fours(discs: u64, shift: usize) -> u64 {
    let pairs = discs & discs >> shift;
    pairs & pairs >> (2 * shift)
}

#[inline]
pub(crate) fn has_four(discs: u64) -> bool {
    DIRECTIONS.iter().fold(0, |found, &shift| found | fours(discs, shift)) != 0
}

/// The cells, full or not, that would complete a line of four.
#[inline]
pub(crate) fn completions(discs: u64) -> u64 {
    let mut cells = discs << 1 & discs << 2 & discs << 3;
    for shift in [STRIDE, STRIDE - 1, STRIDE + 1] {
        let (two_before, two_after) =
            (discs << shift & discs << (2 * shift), discs >> shift & discs >> (2 * shift));
        cells |= two_before & (discs << (3 * shift) | discs >> shift);
        cells |= two_after & (discs >> (3 * shift) | discs << shift);
    }
    cells & BOARD
}

/// The cells that have one of `cells` somewhere below them.
#[inline]
pub(crate) fn above(cells: u64) -> u64 {
    (1..ROWS).fold(0, |found, _| (found | cells) << 1 & BOARD)
}

/// The level and slanting lines of four with two of `discs` and two `empty` cells.
#[inline]
pub(crate) fn open_pairs(discs: u64, empty: u64) -> i32 {
    let along = |&shift: &usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|place| discs >> (place * shift));
        let two = (a ^ b) & (c ^ d) | a & b & !(c | d) | c & d & !(a | b);
        (two & fours(discs | empty, shift)).count_ones() as i32
    };
    DIRECTIONS[1..].iter().map(along).sum()
}

/// How many lines of four pass through each cell.
pub(crate) const LINES_THROUGH: [u8; 64] = {
    let mut counts = [0; 64];
    let mut index = 0;
    while index < 64 * DIRECTIONS.len() {
        let (start, shift) = (index / DIRECTIONS.len(), DIRECTIONS[index % DIRECTIONS.len()]);
        let mut along = 0;
        while fours(BOARD, shift) >> start & 1 != 0 && along < 4 {
            counts[start + along * shift] += 1;
            along += 1;
        }
        index += 1;
    }
    counts
};

//! Random keys made at compile time.
//!
//! A position's key is the XOR of a key for each of its parts, so a move updates it with an XOR
//! for each part that changes. A seed gives the same keys on every machine and in every release.
//! Give each table of one game its own seed.

/// `N` keys.
///
/// ```
/// use bestreply_ttable::zobrist;
///
/// const TURN: [u64; 2] = zobrist::keys(2);
/// let key = TURN[0];
/// let after_a_pass = key ^ TURN[0] ^ TURN[1];
/// assert_eq!(after_a_pass, TURN[1]);
/// ```
pub const fn keys<const N: usize>(seed: u64) -> [u64; N] {
    grid::<1, N>(seed)[0]
}

/// `COLUMNS` keys for each of `ROWS` kinds, such as a key for each square for each kind of piece.
///
/// ```
/// use bestreply_ttable::zobrist;
///
/// const PIECES: [[u64; 64]; 2] = zobrist::grid(1);
/// let key = PIECES[0][12] ^ PIECES[1][52];
/// // Side 0 moves from square 12 to 28.
/// assert_eq!(key ^ PIECES[0][12] ^ PIECES[0][28], PIECES[0][28] ^ PIECES[1][52]);
/// ```
pub const fn grid<const ROWS: usize, const COLUMNS: usize>(seed: u64) -> [[u64; COLUMNS]; ROWS] {
    let mut grid = [[0; COLUMNS]; ROWS];
    // Scrambling the seed keeps the streams of neighbouring seeds apart.
    let stream = split_mix(seed, 0);
    let mut index = 0;
    while index < ROWS * COLUMNS {
        grid[index / COLUMNS][index % COLUMNS] = split_mix(stream, index as u64);
        index += 1;
    }
    grid
}

/// Output number `index` of the SplitMix64 generator.
const fn split_mix(seed: u64, index: u64) -> u64 {
    let mut state = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    state = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    state = (state ^ (state >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ (state >> 31)
}

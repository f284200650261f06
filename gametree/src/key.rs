//! Hashing that gives the same keys on every machine.

use std::hash::{Hash, Hasher};

/// Scrambles a word, so that every input bit affects every output bit. No two inputs collide.
///
/// Use it to fold a counter or a small bitboard into a [key](crate::Game::key).
///
/// ```
/// use bestreply::mix;
///
/// // Words that differ in one bit give keys that differ in about half of theirs.
/// assert!((mix(2) ^ mix(3)).count_ones() > 20);
/// ```
#[inline]
pub const fn mix(word: u64) -> u64 {
    // The output function of SplitMix64.
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

#[inline]
pub(crate) fn stable_hash<T: Hash>(value: &T) -> u64 {
    let mut hasher = StableHasher(0x243f_6a88_85a3_08d3);
    value.hash(&mut hasher);
    hasher.finish()
}

/// Widens every integer to 64 bits, so that pointer width does not change a key.
struct StableHasher(u64);

macro_rules! write_as_word {
    ($($method:ident $type:ty),*) => {$(
        #[inline]
        fn $method(&mut self, value: $type) {
            self.write_u64(value as u64);
        }
    )*};
}

impl Hasher for StableHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product as u64 ^ (product >> 64) as u64).wrapping_add(0x1319_8a2e_0370_7344);
    }

    write_as_word!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize, write_isize isize);

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.write_u64(u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn similar_boards_get_distinct_keys() {
        let boards = (0..300_000u64).map(|n| (n % 61, (n / 61) << 40, n as u8 % 2));
        let keys: std::collections::HashSet<_> = boards.map(|board| stable_hash(&board)).collect();
        assert_eq!(keys.len(), 300_000);
    }
}

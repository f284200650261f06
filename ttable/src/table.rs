//! The table.
//!
//! Threads share it without locks. A slot is two words: the entry, and the key XOR the entry. If
//! two writes interleave, the words no longer give the key back, so the slot reads as a miss.
//! The bargain is that a racing write can be lost, which only costs a search some time.

use std::fmt;
#[cfg(not(loom))]
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(loom)]
use loom::sync::atomic::AtomicU64;
use thiserror::Error;

use crate::entry::{AGES, Entry};
use crate::hardware;

const SLOTS: usize = 4;
/// When choosing what to evict, being one search older counts as this much less depth.
const DEPTH_PER_AGE: i32 = 8;

#[derive(Default)]
struct Slot {
    check: AtomicU64,
    entry: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; SLOTS]);

#[cfg(not(loom))]
const _: () = assert!(size_of::<Bucket>() == 64, "a bucket is one cache line");

/// A fixed amount of memory that maps 64-bit keys to [`Entry`] values, and forgets the least
/// useful when it is full. Any number of threads may probe and store at once.
///
/// Keys must be well mixed, as Zobrist keys are: their high bits choose the bucket.
///
/// ```
/// use bestreply_ttable::{Bound, Entry, Table, zobrist};
///
/// let (mut table, [key]) = (Table::new(1)?, zobrist::keys(1));
/// table.store(key, Entry::new(35, Bound::Exact, 6));
/// assert_eq!(table.probe(key).map(Entry::score), Some(35));
/// table.clear();
/// assert_eq!(table.probe(key), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table {
    buckets: Vec<Bucket>,
    age: u8,
}

/// Why a [`Table`] of some size could not be made.
///
/// ```
/// use bestreply_ttable::{SizeError, Table};
///
/// assert_eq!(Table::new(0).unwrap_err(), SizeError::OutOfRange(0));
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum SizeError {
    /// The size is outside what a table allows.
    #[error("a hash size of {0} MiB is out of range; use 1 to {max}", max = Table::MAX_MIB)]
    OutOfRange(usize),
    /// The system has too little memory.
    #[error("there is not enough free memory for a hash size of {0} MiB")]
    OutOfMemory(usize),
}

impl Table {
    /// The largest size, in MiB.
    pub const MAX_MIB: usize = 65_536;

    /// An empty table of `mib` mebibytes, each of which holds 65,536 entries.
    ///
    /// # Errors
    /// If the size is 0 or over [`MAX_MIB`](Self::MAX_MIB), or the memory is not there.
    pub fn new(mib: usize) -> Result<Self, SizeError> {
        if !(1..=Self::MAX_MIB).contains(&mib) {
            return Err(SizeError::OutOfRange(mib));
        }
        let count = mib * ((1 << 20) / size_of::<Bucket>());
        let mut buckets = Vec::new();
        if hardware::is_short_of(mib) || buckets.try_reserve_exact(count).is_err() {
            return Err(SizeError::OutOfMemory(mib));
        }
        hardware::prefer_huge_pages(buckets.spare_capacity_mut());
        buckets.resize_with(count, Bucket::default);
        Ok(Self { buckets, age: 0 })
    }

    /// The most entries that the table can hold.
    pub fn capacity(&self) -> usize {
        self.buckets.len() * SLOTS
    }

    /// Forgets everything.
    pub fn clear(&mut self) {
        self.buckets.fill_with(Bucket::default);
        self.age = 0;
    }

    /// Marks the start of a search. Older entries are still found, but are evicted sooner.
    pub fn advance_age(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Starts loading the memory for `key`, so that a probe soon after need not wait.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        hardware::prefetch(self.bucket(key));
    }

    /// The entry last stored for `key`, unless it has been evicted.
    #[inline]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let mut found = 0;
        for slot in &self.bucket(key).0 {
            let entry = slot.entry.load(Relaxed);
            let matches = slot.check.load(Relaxed) ^ entry == key;
            found = std::hint::select_unpredictable(matches && found == 0, entry, found);
        }
        (found != 0).then(|| Entry(found).with_age(0))
    }

    /// Stores `entry` over the one for the same key, or else over the shallowest and oldest of
    /// its bucket.
    #[inline(always)]
    pub fn store(&self, key: u64, entry: Entry) {
        let slots = &self.bucket(key).0;
        // Each slot's worth, with its index in the low bits, so that the minimum names a slot.
        let worths = slots.iter().zip(0..).map(|(slot, index)| {
            let old = Entry(slot.entry.load(Relaxed));
            let searches_ago = i32::from(self.age.wrapping_sub(old.age()) % AGES);
            let worth = i32::from(old.depth()) - DEPTH_PER_AGE * searches_ago;
            let worth = if old.0 == 0 { -1000 } else { worth };
            let worth = if slot.check.load(Relaxed) ^ old.0 == key { -2000 } else { worth };
            worth * SLOTS as i32 + index
        });
        let slot = &slots[worths.fold(i32::MAX, i32::min) as usize % SLOTS];
        let word = entry.with_age(self.age).0;
        slot.entry.store(word, Relaxed);
        slot.check.store(key ^ word, Relaxed);
    }

    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        hardware::release(std::mem::take(&mut self.buckets));
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("capacity", &self.capacity()).finish_non_exhaustive()
    }
}

/// Every interleaving, and every stale read that relaxed ordering allows.
#[cfg(all(test, loom))]
mod races {
    use loom::sync::Arc;
    use loom::thread;

    use super::*;
    use crate::Bound;

    const KEYS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f];

    /// Two threads store into one bucket while a third looks for the first key.
    fn race(stores: [(u64, Entry); 2]) {
        let check = move |table: &Table, key| {
            let found = table.probe(key);
            assert!(found.is_none_or(|entry| stores.contains(&(key, entry))), "{found:?}");
        };
        loom::model(move || {
            let table = Arc::new(Table { buckets: vec![Bucket::default()], age: 0 });
            let writers = stores.map(|(key, entry)| {
                let table = table.clone();
                thread::spawn(move || table.store(key, entry))
            });
            check(&table, KEYS[0]);
            writers.into_iter().for_each(|writer| writer.join().unwrap());
            check(&table, KEYS[1]);
        });
    }

    #[test]
    fn a_key_never_gets_the_entry_of_another() {
        race([
            (KEYS[0], Entry::new(1, Bound::Exact, 3)),
            (KEYS[1], Entry::new(-2, Bound::Lower, 4)),
        ]);
    }

    #[test]
    fn two_entries_for_one_key_never_blend() {
        race([
            (KEYS[0], Entry::new(1, Bound::Exact, 3)),
            (KEYS[0], Entry::new(-2, Bound::Lower, 4)),
        ]);
    }
}

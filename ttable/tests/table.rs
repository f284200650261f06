//! The table and the keys, used on their own.

use bestreply_ttable::{Bound, Entry, SizeError, Table, zobrist};
use proptest::prelude::*;

fn entry(depth: u8) -> Entry {
    Entry::new(depth.into(), Bound::Lower, depth)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_field_comes_back(
        key: u64,
        score in -Entry::MAX_SCORE..=Entry::MAX_SCORE,
        bound in prop::sample::select(vec![Bound::Lower, Bound::Upper, Bound::Exact]),
        depth: u8,
        hint in 0..=Entry::MAX_HINT,
    ) {
        let mut table = Table::new(1).unwrap();
        table.advance_age();
        table.store(key, Entry::new(score, bound, depth).with_hint(hint));
        let found = table.probe(key).unwrap();
        let fields = (found.score(), found.bound(), found.depth(), found.hint());
        prop_assert_eq!(fields, (score, bound, depth, hint));
        prop_assert_eq!(table.probe(key ^ 1), None);
    }
}

#[test]
fn key_zero_is_an_ordinary_key() {
    let mut table = Table::new(1).unwrap();
    assert_eq!(table.probe(0), None);
    table.store(0, entry(1));
    table.store(0, entry(2));
    assert_eq!(table.probe(0), Some(entry(2)));
    table.clear();
    assert_eq!(table.probe(0), None);
}

#[test]
fn a_full_bucket_evicts_its_shallowest_entry() {
    let table = Table::new(1).unwrap();
    // Small keys all fall in the first bucket.
    for (key, depth) in [(1, 5), (2, 3), (3, 9), (4, 4), (5, 1)] {
        table.store(key, entry(depth));
    }
    let kept: Vec<u64> = (1..=5).filter(|&key| table.probe(key).is_some()).collect();
    assert_eq!(kept, [1, 3, 4, 5]);
}

#[test]
fn an_old_entry_goes_before_a_shallower_new_one() {
    let mut table = Table::new(1).unwrap();
    table.store(1, entry(7));
    table.advance_age();
    (2..=5).for_each(|key| table.store(key, entry(2)));
    assert_eq!(table.probe(1), None);
    assert!((2..=5).all(|key| table.probe(key).is_some()));
}

#[test]
fn racing_threads_never_read_another_keys_entry() {
    let table = Table::new(1).unwrap();
    let keys = zobrist::keys::<12>(3).map(|key| key >> 20);
    let entry_of = |key: u64| Entry::new(key as i16 as i32, Bound::Exact, 1).with_hint(key as u32);
    std::thread::scope(|scope| {
        for step in [1, 5, 7] {
            let table = &table;
            scope.spawn(move || {
                for round in 0..200_000 {
                    let (written, read) = (keys[round * step % 12], keys[round % 12]);
                    table.store(written, entry_of(written));
                    assert!(table.probe(read).is_none_or(|found| found == entry_of(read)));
                }
            });
        }
    });
}

#[test]
fn absurd_sizes_are_refused() {
    assert_eq!(Table::new(0).unwrap_err(), SizeError::OutOfRange(0));
    assert_eq!(Table::new(usize::MAX).unwrap_err(), SizeError::OutOfRange(usize::MAX));
    assert_eq!(Table::new(3).unwrap().capacity(), 3 * 65_536);
}

#[test]
fn keys_are_distinct_within_and_between_seeds() {
    let all = (0..8).flat_map(|seed| zobrist::grid::<4, 64>(seed).concat());
    assert_eq!(all.collect::<std::collections::HashSet<_>>().len(), 8 * 4 * 64);
}

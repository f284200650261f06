//! Results files. What is read must rate, and survive being written again.
#![no_main]

use bestreply_arena::{Results, Sprt};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let Ok(results) = Results::read(file.path()) else { return };
    for rating in results.ratings() {
        assert!(rating.elo_low <= rating.elo_high, "{rating:?}");
    }
    results.warnings();
    "0,5".parse::<Sprt>().unwrap().assess(&results.games());
    std::fs::write(&file, results.to_text()).unwrap();
    assert_eq!(Results::read(file.path()).unwrap().to_text(), results.to_text());
});

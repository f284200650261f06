//! The double-dummy solver against brute force, with its table kept from deal to deal.
#![no_main]

#[path = "../../bridge-dds/tests/brute_force/mod.rs"]
mod brute_force;

use bestreply::Rng;
use bestreply_bridge_dds::Solver;

libfuzzer_sys::fuzz_target!(|seeds: [u32; 6]| {
    let mut solver = Solver::with_memory(1).unwrap();
    for seed in seeds {
        let play = brute_force::ending(1 + seed as usize % 5, &mut Rng::new(seed.into()));
        assert_eq!(solver.scores(&play), brute_force::brute_scores(&play), "{play:?}");
    }
});

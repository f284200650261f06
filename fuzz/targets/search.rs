//! The exact engines against their definitions, on random graphs.
#![no_main]

#[allow(dead_code)]
#[path = "../../bestreply/tests/graphs/definitions.rs"]
mod definitions;
#[allow(dead_code)]
#[path = "../../bestreply/tests/graphs/game.rs"]
mod game;

use bestreply::Feature;
use bestreply::prelude::*;
use definitions::{Definition, View};
use game::{Shape, Values, Walk};

fn check<const R: u32>(shape: Shape, view: View, mut engine: impl Agent<Walk<R>>, steps: [u8; 8]) {
    let mut record = Record::new(Walk::new(shape));
    for step in steps.map(usize::from) {
        let (moves, depth) = (record.legal_moves(), 1 + step as u32 / 16 % 5);
        let mut definition = Definition::new(view, &record);
        let scores = moves.iter().map(|&mv| definition.root_move(record.position(), mv, depth));
        let Some(truth) = scores.max() else { return };
        assert_eq!(engine.search(&record, Limits::depth(depth)).unwrap().score, truth);
        record.play(moves[step % moves.len()]).unwrap();
    }
}

fn check_engine<const R: u32>(shape: Shape, kind: u8, options: Options, steps: [u8; 8]) {
    match kind % 3 {
        0 => check::<R>(
            shape,
            View::EverySeat,
            Paranoid::with_options(Values, options).unwrap(),
            steps,
        ),
        1 => check::<R>(
            shape,
            View::OthersSkip,
            BestReply::with_options(Values, options).unwrap(),
            steps,
        ),
        _ => check::<R>(
            shape,
            View::OthersPlayGreedily,
            BestReplyPlus::with_options(Values, options).unwrap(),
            steps,
        ),
    }
}

libfuzzer_sys::fuzz_target!(|input: (u64, u8, u8, u16, [u8; 8])| {
    let (seed, form, kind, switches_off, steps) = input;
    let seats = 2 + usize::from(form % 4);
    let shape = Shape { seed, seats, partners: seats > 2 && form & 4 != 0, cycles: form & 8 != 0 };
    let switch = |options: Options, (bit, &feature)| {
        options.feature(feature, switches_off >> bit & 1u16 == 0)
    };
    let options =
        Feature::ALL.iter().enumerate().fold(Options::default().hash_mib(1), switch).exact();
    match form >> 6 {
        0 => check_engine::<0>(shape, kind, options, steps),
        1 => check_engine::<2>(shape, kind, options, steps),
        _ => check_engine::<3>(shape, kind, options, steps),
    }
});

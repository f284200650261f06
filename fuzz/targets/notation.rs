//! Positions and moves. The input is a game's id, a position and moves, a line each.
#![no_main]

use bestreply::{Limits, Rng};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let Some(game) = lines.next().and_then(bestreply_catalog::find) else { return };
    let Some(Ok(mut record)) = lines.next().map(|position| game.open(position)) else { return };
    lines.for_each(|mv| _ = record.play(mv));

    // Whatever was accepted must draw, play on, and be written so that it reads back.
    let mut rng = Rng::new(text.len() as u64);
    _ = record.diagram().to_string();
    for _ in 0..12 {
        let position = record.position();
        assert_eq!(game.open(&position).expect(&position).position(), position);
        (0..record.seats()).for_each(|seat| _ = record.features(seat));
        let moves = record.legal_moves();
        assert_eq!(moves.is_empty(), record.outcome().is_some(), "{position}");
        let Some(mv) = moves.get(rng.below(moves.len().max(1))) else { return };
        record.play(mv).unwrap();
    }
    if record.outcome().is_none() {
        let mut agent = record.agent(&"master:nodes=200,hash=1".parse().unwrap(), 0).unwrap();
        let report = agent.search(&record, &Limits::default(), &mut |_| {}).unwrap();
        record.play(&report.best_move).unwrap();
    }
});

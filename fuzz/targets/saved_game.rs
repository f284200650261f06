//! Saved games.
#![no_main]

use bestreply_anygame::SavedGame;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(saved) = text.parse::<SavedGame>() else { return };
    let Some(game) = bestreply_catalog::find(&saved.game) else { return };
    if let Ok(record) = saved.replay(&game) {
        let again: SavedGame = SavedGame::new(&record, saved.players).to_string().parse().unwrap();
        assert_eq!(again.replay(&game).unwrap().position(), record.position());
    }
});

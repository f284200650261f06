//! What the bridge tables read: the page's stored game, and a line typed at the terminal.
#![no_main]

use bestreply_bridge_dds::Suit;

#[path = "../../app/src/bridge/typed.rs"]
mod typed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for led in [None, Some(Suit::Hearts)] {
        if let Ok(typed::Typed::Card(card)) = typed::read(text, led) {
            assert_eq!(typed::read(&card.to_string(), None).unwrap(), typed::Typed::Card(card));
        }
    }
    let answer = |request: String| bestreply_web_bridge::answer(&request, &[]);
    if answer(format!(r#"{{"view": {text}}}"#)).starts_with(r#"{"ok""#) {
        let start = answer(format!(r#"{{"replay": {{"game": {text}, "cards": 0}}}}"#));
        assert!(start.starts_with(r#"{"ok""#), "{start}");
    }
});

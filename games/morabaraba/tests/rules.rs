//! The rules of Morabaraba.

use bestreply_games_testkit::{assert_refused, legal, played, standard_tests};
use bestreply_morabaraba::Morabaraba;

standard_tests!(Morabaraba);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Morabaraba>("start +no-flying", "no optional rule");
}

const SWINGING: &str = "xxx/x.x/.../....o./o.o/o.o/o.. 0 0 0 0";

#[test]
fn a_tournament_forbids_remaking_a_broken_mill_at_once() {
    let replies = |start: &str| {
        legal::<Morabaraba>(&played::<Morabaraba>(start, "d7-d6xf4 f2-g1").position().to_string())
    };
    assert!(replies(SWINGING).contains("d6-d7x"));
    assert!(!replies(&format!("{SWINGING} +tournament")).contains("d6-d7"));
}

#[test]
fn a_tournament_ending_is_drawn_after_ten_moves_each() {
    let position = "x.x/.../.../x...../.../o../o.o 0 0 0 19";
    assert_eq!(played::<Morabaraba>(position, "a4-b4").outcome(), None);
    let drawn = played::<Morabaraba>(&format!("{position} +tournament"), "a4-b4").outcome();
    assert_eq!(drawn, Some(bestreply_gametree::Outcome::DRAW));
}

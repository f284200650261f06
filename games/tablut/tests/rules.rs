//! The rules of Tablut.

use bestreply_games_testkit::{assert_refused, played, standard_tests};
use bestreply_tablut::Tablut;

standard_tests!(Tablut);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Tablut>(
        "........./..K....../........./........./....K..../........./........./........./...x..... 0 0",
        "more than one king",
    );
    assert_refused::<Tablut>(
        "x......../........./........./........./....K..../........./........./........./......... 0 0",
        "only the king",
    );
}

fn winner(position: &str, moves: &str) -> Option<usize> {
    played::<Tablut>(position, moves).outcome().and_then(|end| end.winner())
}

#[test]
fn the_king_escapes_at_an_edge_only_under_that_option() {
    let position = "........./........./..K....../........./........./........./........./.......x./......... 1 0";
    assert_eq!(winner(position, "c7-c9"), None);
    assert_eq!(winner(&format!("{position} +edge-escape"), "c7-c9"), Some(1));
}

#[test]
fn a_strong_king_needs_four_sides() {
    let two_sides = "........./........./.xK....x./........./........./........./........./........./....o.... 0 0";
    let four_sides = "........./..x....../.xK....x./..x....../........./........./........./........./....o.... 0 0";
    assert_eq!(winner(two_sides, "h7-d7"), Some(0));
    assert_eq!(winner(&format!("{two_sides} +strong-king"), "h7-d7"), None);
    assert_eq!(winner(&format!("{four_sides} +strong-king"), "h7-d7"), Some(0));
}

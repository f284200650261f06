//! The rules of Aadu Puli Attam.

use bestreply_aadu_puli::AaduPuli;
use bestreply_games_testkit::{assert_refused, played, standard_tests};

standard_tests!(AaduPuli);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<AaduPuli>("start +captures=16", "1 to 15");
}

#[test]
fn the_captures_that_win_can_be_changed() {
    let outcome =
        |start| played::<AaduPuli>(start, "b4 a5-b3").outcome().and_then(|end| end.winner());
    assert_eq!((outcome("start"), outcome("start +captures=1")), (None, Some(1)));
}

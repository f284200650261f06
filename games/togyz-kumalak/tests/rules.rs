//! The rules of Togyz Kumalak.

use bestreply_games_testkit::{assert_refused, standard_tests};
use bestreply_togyz_kumalak::TogyzKumalak;

standard_tests!(TogyzKumalak);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<TogyzKumalak>(
        "9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 0 0 0 3 - 0",
        "never holds",
    );
    assert_refused::<TogyzKumalak>(
        "9,9,9,9,9,9,9,9,9/9,9,9,9,9,9,9,9,9 0 1 0 - - 0",
        "add up to 163",
    );
}

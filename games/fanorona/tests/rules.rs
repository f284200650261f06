//! The rules of Fanorona.

use bestreply_fanorona::Fanorona;
use bestreply_games_testkit::{assert_refused, standard_tests};

standard_tests!(Fanorona);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Fanorona>(
        "ooooooooo/ooooooooo/oxoxooxox/xxxxxxxxx/xxxxxxxxx 0 - 0",
        "23 pieces",
    );
    assert_refused::<Fanorona>(
        "ooooooooo/ooooooooo/oxox.oxox/xxxxxxxxx/xxxxxxxxx 0 a1-c1 0",
        "no line",
    );
}

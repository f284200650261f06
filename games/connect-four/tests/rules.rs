//! The rules of Connect Four, and its hints.

use bestreply_connect_four::ConnectFour;
use bestreply_games_testkit::{assert_refused, check_conformance, check_damaged, check_perft};

// Seven columns give 7ⁿ sequences until a column can overflow, which removes seven at 7 plies.
const PERFT: &str = "position\tdepth\tnodes
......./......./......./......./......./....... 0\t7\t823536
......./......./...o.../...x.../..xo.../.oxx.o. 0\t2\t49";

#[test]
fn perft_counts_match() {
    check_perft::<ConnectFour>(PERFT);
}

#[test]
fn conforms() {
    check_conformance::<ConnectFour>(PERFT);
    check_damaged::<ConnectFour>(PERFT);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<ConnectFour>("......./......./......./......./...x.../....... 1", "floats");
    assert_refused::<ConnectFour>(
        "......./......./......./......./......./..xx... 0",
        "x has 2 discs",
    );
    assert_refused::<ConnectFour>("1111111", "not a legal move");
}

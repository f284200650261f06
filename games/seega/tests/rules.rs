//! The rules of Seega.

use bestreply_games_testkit::{assert_refused, standard_tests};
use bestreply_seega::Seega;

standard_tests!(Seega);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Seega>("...../...../..x../...../..... 0 11 12 - 0", "centre");
    assert_refused::<Seega>("x..../...../...../...../..... 0 12 12 - 0", "13 pieces");
}

//! The rules of Bagh-Chal.

use bestreply_bagh_chal::BaghChal;
use bestreply_games_testkit::{assert_refused, standard_tests};

standard_tests!(BaghChal);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<BaghChal>("o...o/...../..o../...../o...o 0 20 0", "5 pieces");
    assert_refused::<BaghChal>("o...o/..x../...../...../o...o 0 20 0", "21 pieces");
}

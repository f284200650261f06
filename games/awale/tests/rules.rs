//! The rules of Awalé.

use bestreply_awale::Awale;
use bestreply_games_testkit::{assert_refused, standard_tests};

standard_tests!(Awale);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Awale>("4,4,4,4,4,5/4,4,4,4,4,4 0 0 0 0", "add up to 49");
}

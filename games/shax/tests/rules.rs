//! The rules of Shax.

use bestreply_games_testkit::{assert_refused, standard_tests};
use bestreply_shax::Shax;

standard_tests!(Shax);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Shax>(".../.../.../....../.../.../... 0 12 11 - 0", "while placing");
}

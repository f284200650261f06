//! The rules of Surakarta.

use bestreply_games_testkit::{assert_refused, standard_tests};
use bestreply_surakarta::Surakarta;

standard_tests!(Surakarta);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Surakarta>("oooooo/oooooo/x...../....../xxxxxx/xxxxxx 0 0", "13 pieces");
}

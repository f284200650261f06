//! The rules of Bao.

use bestreply_bao::Bao;
use bestreply_games_testkit::{assert_refused, played, standard_tests};

standard_tests!(Bao);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Bao>(
        "0,0,0,0,0,0,0,0/0,2,2,6,0,0,0,0/0,0,0,0,6,2,2,0/0,0,0,0,0,0,0,0 0 21 22 Aa - 0",
        "add up to 63",
    );
}

#[test]
fn published_notation_is_read_too() {
    assert_eq!(played::<Bao>("start", "6L* 5R").moves(), played::<Bao>("start", "A6L a5R").moves());
}

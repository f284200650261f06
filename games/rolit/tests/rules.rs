//! The rules of Rolit. The tables come from a separate, square-by-square implementation.

use bestreply_games_testkit::{assert_refused, legal, standard_tests};
use bestreply_gametree::Conformance;
use bestreply_rolit::{Classic, Rolit};

standard_tests!(Rolit);

#[test]
fn a_player_who_can_turn_a_ball_must() {
    assert_eq!(legal::<Rolit>("start4"), "d3 f3 f5");
}

#[test]
fn a_player_with_no_balls_plays_beside_any() {
    let wiped_out = "......../......../......../...00.../...00.../......../......../........ 3 1";
    assert_eq!(legal::<Rolit>(wiped_out), "c3 c4 c5 c6 d3 d6 e3 e6 f3 f4 f5 f6");
}

#[test]
fn skipped_turns_are_sound() {
    Conformance::default().check_skipping(&Rolit::new(4).unwrap(), &Classic).unwrap();
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let position = |rank5: &str, rest: &str| {
        format!("......../......../......../{rank5}/...00.../......../......../........ {rest}")
    };
    assert_refused::<Rolit>(&position("...03...", "3 0"), "seat 3 has balls");
    assert_refused::<Rolit>(&position("...0....", "3 0"), "middle square");
    assert_refused::<Rolit>(&position("...0n...", "4 0"), "nobody's");
    assert_refused::<Rolit>(&position("...01...", "3 3"), "the seat to move");
    assert_refused::<Rolit>("start5", "2 to 4 players");
}

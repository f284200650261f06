//! The rules of Alquerque.

use bestreply_alquerque::Alquerque;
use bestreply_games_testkit::{assert_refused, legal, played, standard_tests};

standard_tests!(Alquerque);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Alquerque>("ooooo/ooooo/oooxx/xxxxx/xxxxx 0 0", "13 pieces");
}

#[test]
fn the_move_list_grows_past_any_small_bound() {
    assert_eq!(
        played::<Alquerque>(".o.o./ooooo/.oxo./.ooo./..... 0 0", "").legal_moves().len(),
        3692
    );
}

#[test]
fn without_backward_steps_a_piece_still_jumps_backward() {
    assert_eq!(
        legal::<Alquerque>("o..../...../.x.../...../..... 0 0 +no-backward-steps"),
        "b3-a3 b3-b4 b3-c3"
    );
    assert_eq!(
        legal::<Alquerque>("...../...../.o.../...../x.... 1 0 +no-backward-steps"),
        "b3-a3 b3-b2 b3-c3"
    );
    assert_eq!(legal::<Alquerque>("...../...../.x.../.o.../..... 0 0 +no-backward-steps"), "b3-b1");
}

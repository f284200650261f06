//! The rules of Hasami Shogi.

use bestreply_games_testkit::{assert_refused, played, standard_tests};
use bestreply_hasami_shogi::HasamiShogi;

standard_tests!(HasamiShogi);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<HasamiShogi>(
        "ooooooooo/o......../........./........./........./........./........./........./xxxxxxxxx 0 0",
        "10 pieces",
    );
}

#[test]
fn the_long_game_seals_in_only_a_lone_corner_piece() {
    let top_rank =
        |start: &str, mv| played::<HasamiShogi>(start, mv).position().to_string()[..9].to_owned();
    let rest = "........./........./....ooooo/........./........./........./.xxxxx... 0 0";
    assert_eq!(top_rank(&format!("oo......./xx......./{rest}"), "c1-c9"), "..x......");
    assert_eq!(top_rank(&format!("oo......./xx......./{rest} +long-game"), "c1-c9"), "oox......");
    assert_eq!(top_rank(&format!("o......../x......../{rest} +long-game"), "b1-b9"), ".x.......");
}

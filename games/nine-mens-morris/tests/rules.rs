//! The rules of Nine Men's Morris.

use bestreply_games_testkit::{assert_refused, legal, played, standard_tests};
use bestreply_nine_mens_morris::NineMensMorris;

standard_tests!(NineMensMorris);

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<NineMensMorris>("x../.../.../....../.../.../... 0 9 9 0", "10 pieces");
}

#[test]
fn three_pieces_fly_unless_the_option_forbids_it() {
    let position = "x.x/.../.../x...../.../.../ooo 0 0 0 0";
    assert!(legal::<NineMensMorris>(position).contains("a7-e3"));
    assert_eq!(
        legal::<NineMensMorris>(&format!("{position} +no-flying")),
        "a4-b4 a7-d7 g7-d7 g7-g4"
    );
}

#[test]
fn random_moves_are_uniform() {
    let (mut rng, mut record) =
        (bestreply_gametree::Rng::new(1), played::<NineMensMorris>("start", ""));
    while let Some(mv) = rng.pick(&record.legal_moves()) {
        bestreply_games_testkit::check_uniform(record.position(), &mut rng);
        record.play(mv).unwrap();
    }
}

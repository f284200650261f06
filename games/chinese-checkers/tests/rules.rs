//! The rules of Chinese checkers, and the hooks of its evaluation.

use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
use bestreply_games_testkit::{assert_refused, check_uniform, played, position, standard_tests};
use bestreply_gametree::{Conformance, Evaluator, Game, Playable, Rng, Weights};

standard_tests!(ChineseCheckers);

/// Every twentieth position of the recorded games, whose endings fill points.
fn recorded_positions() -> Vec<ChineseCheckers> {
    let rows =
        include_str!("games.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let mut positions = Vec::new();
    for row in rows.filter(|row| row[4] == "decided") {
        let record = played::<ChineseCheckers>(row[0], row[1]);
        positions.extend(
            bestreply_gametree::Root::from(&record).earlier().iter().rev().step_by(20).cloned(),
        );
    }
    positions
}

#[test]
fn gains_are_exact_for_any_weights() {
    let (mut rng, mut conformance) = (Rng::new(1), Conformance::default());
    conformance.positions = 3;
    for game in recorded_positions() {
        let values: Vec<i32> =
            ChineseCheckers::FEATURES.iter().map(|_| rng.below(300) as i32 - 100).collect();
        let weights = Weights::new(ChineseCheckers::ID, ChineseCheckers::FEATURES, &values);
        let random = ChineseCheckers::weighted(weights.clone());
        assert_eq!(random.score(&game, 1), weights.apply(game.features(1).as_ref()));
        conformance.check(&game, &random).unwrap();
        conformance.check(&game, &Evaluation::classic()).unwrap();
        conformance.check_skipping(&game, &Evaluation::classic()).unwrap();
    }
}

#[cfg(feature = "learned")]
#[test]
fn the_race_network_has_exact_gains_and_counts_down_to_the_win() {
    let (race, mut conformance) =
        (bestreply_chinese_checkers::Race::default(), Conformance::default());
    conformance.positions = 2;
    for game in recorded_positions() {
        conformance.check(&game, &race).unwrap();
        conformance.check_skipping(&game, &race).unwrap();
    }
    // With no search at all, it races home against seats that play the greediest move.
    let mut game = ChineseCheckers::new(4).unwrap();
    let mut plies = 0;
    while game.outcome().is_none() {
        let moves = bestreply_gametree::Record::new(game.clone()).legal_moves();
        let worth = |&mv: &_| {
            game.clone().with_move(mv, |next| {
                next.outcome().map_or_else(|| race.score(next, 3), |_| i32::MAX)
            })
        };
        let learned = (game.to_move() == 3).then(|| moves.into_iter().max_by_key(worth).unwrap());
        game.play(learned.unwrap_or_else(|| race.likely_move(&game, 0, 0).unwrap().0));
        plies += 1;
    }
    assert_eq!(game.outcome().unwrap().winner(), Some(3), "after {plies} plies");
}

#[test]
fn random_moves_are_uniform() {
    let mut rng = Rng::new(2);
    recorded_positions().iter().step_by(3).for_each(|game| check_uniform(game, &mut rng));
}

#[test]
fn a_path_lists_every_landing() {
    let record = played::<ChineseCheckers>("start2", "a4-e5 a14-e13");
    let game = record.position();
    assert_eq!(game.path(game.parse_move("a2-d6").unwrap()), ["a2", "a4", "d6"]);
    assert_eq!(game.path(game.parse_move("e5-e6").unwrap()), ["e5", "e6"]);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    let start = position::<ChineseCheckers>("start2").to_string();
    assert_refused::<ChineseCheckers>("start7", "2 to 6 players");
    assert_refused::<ChineseCheckers>(&start.replacen('.', "0", 1), "11 marbles");
    assert_refused::<ChineseCheckers>(
        &start.replacen('.', "1", 1).replacen('1', ".", 1),
        "may not stop",
    );
    assert_refused::<ChineseCheckers>(&start.replace(" 0 0", " 2 0"), "seat to move");
    assert_eq!(position::<ChineseCheckers>("START5").seats(), 5);
}

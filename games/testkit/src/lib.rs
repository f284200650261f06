//! The checks that every shipped game must pass. [`standard_tests!`] declares them.

use bestreply_gametree::{Conformance, Outcome, Playable, Record, Weights, perft};

/// Declares the tests of a game whose `perft.tsv` and `games.tsv` lie beside the test file.
#[macro_export]
macro_rules! standard_tests {
    ($game:ty) => {
        #[test]
        fn perft_counts_match() {
            $crate::check_perft::<$game>(include_str!("perft.tsv"));
        }

        #[test]
        fn recorded_games_end_as_recorded() {
            $crate::check_games::<$game>(include_str!("games.tsv"));
        }

        #[test]
        fn conforms_under_every_rule_and_evaluation() {
            $crate::check_conformance::<$game>(include_str!("perft.tsv"));
        }

        #[test]
        fn damaged_positions_are_refused_or_playable() {
            $crate::check_damaged::<$game>(include_str!("perft.tsv"));
        }

        #[cfg(feature = "serde")]
        #[test]
        fn serde_round_trips() {
            $crate::check_serde::<$game>();
        }
    };
}

fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    assert!(table.lines().count() > 1, "the table has cases");
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

fn positions(table: &str) -> Vec<&str> {
    let mut positions: Vec<&str> = rows(table).map(|row| row[0]).collect();
    positions.dedup();
    positions
}

/// A position that must be valid.
pub fn position<G: Playable>(text: &str) -> G {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The game after `moves`, which must be legal.
pub fn played<G: Playable>(start: &str, moves: &str) -> Record<G> {
    let mut record = Record::new(position::<G>(start));
    for text in moves.split_whitespace() {
        let here = record.position().to_string();
        let mv =
            record.position().parse_move(text).unwrap_or_else(|error| panic!("{here}: {error}"));
        record.play(mv).unwrap_or_else(|error| panic!("{here}: {error}"));
    }
    record
}

/// The legal moves of a position, sorted and joined by spaces.
pub fn legal<G: Playable>(text: &str) -> String {
    let mut moves: Vec<_> =
        played::<G>(text, "").legal_moves().iter().map(ToString::to_string).collect();
    moves.sort();
    moves.join(" ")
}

/// Asserts that a position is refused, with a message that contains `reason`.
pub fn assert_refused<G: Playable>(text: &str, reason: &str) {
    let error = text.parse::<G>().err().unwrap_or_else(|| panic!("{text} was accepted"));
    assert!(error.to_string().contains(reason), "{text}: {error}");
}

/// Checks a table of `position`, `depth` and `nodes`.
pub fn check_perft<G: Playable>(table: &str) {
    for row in rows(table) {
        let nodes = perft(&position::<G>(row[0]), row[1].parse().unwrap());
        assert_eq!(nodes.to_string(), row[2], "{} at depth {}", row[0], row[1]);
    }
}

/// Checks a table of `position`, `moves`, `final` and `result`.
pub fn check_games<G: Playable>(table: &str) {
    for row in rows(table) {
        let record = played::<G>(row[0], row[1]);
        assert_eq!(record.position().to_string(), row[2]);
        assert_eq!(
            record.outcome(),
            Some(row[3].parse().map_or(Outcome::DRAW, Outcome::win)),
            "{}",
            row[2]
        );
        assert_eq!(position::<G>(row[2]).outcome(), record.position().outcome(), "{}", row[2]);
    }
}

/// Runs the conformance checks from the start under each rule, and from a perft table's positions.
pub fn check_conformance<G: Playable>(table: &str) {
    let rules = G::OPTIONS.iter().map(|(name, _)| format!("start +{}", name.replace("=N", "=3")));
    let starts = rules.chain(["start".into()]).map(|text| (text, 1500));
    for (text, count) in starts.chain(positions(table).into_iter().map(|text| (text.into(), 60))) {
        let (game, mut conformance) = (position::<G>(&text), Conformance::default());
        conformance.positions = count;
        let tuned = G::TUNED.map(|file| Weights::parse(file, G::ID, G::FEATURES).unwrap());
        conformance
            .check(&game, &G::classic())
            .and_then(|()| conformance.check_notation(&game))
            .and_then(|()| {
                tuned.map_or(Ok(()), |weights| conformance.check(&game, &G::weighted(weights)))
            })
            .unwrap_or_else(|mistake| panic!("from {text}: {mistake}"));
    }
}

/// Changes single characters of valid positions. Each result must be refused or play soundly.
pub fn check_damaged<G: Playable>(table: &str) {
    let mut rng = bestreply_gametree::Rng::new(1);
    let (positions, mut conformance) = (positions(table), Conformance::default());
    let symbols: Vec<char> = "xoK.0129-,/ aAe3é+".chars().collect();
    conformance.positions = 6;
    for _ in 0..1500 {
        let mut text: Vec<char> = rng.pick(&positions).unwrap().chars().collect();
        for _ in 0..=rng.below(2) {
            let (place, other) = (rng.below(text.len()), rng.below(text.len()));
            match rng.below(4) {
                0 => text.insert(place, rng.pick(&symbols).unwrap()),
                1 => text.swap(place, other),
                _ => text[place] = rng.pick(&symbols).unwrap(),
            }
        }
        let text = String::from_iter(text);
        if let Ok(game) = text.parse::<G>() {
            let checked = conformance
                .check(&game, &G::classic())
                .and_then(|()| conformance.check_notation(&game));
            checked.unwrap_or_else(|mistake| panic!("from {text}: {mistake}"));
        }
    }
}

/// Checks that the positions and moves of a random game survive JSON.
pub fn check_serde<G>()
where
    G: Playable + serde::Serialize + serde::de::DeserializeOwned,
    G::Move: serde::Serialize + serde::de::DeserializeOwned,
{
    let (mut record, mut rng) = (played::<G>("start", ""), bestreply_gametree::Rng::new(1));
    while let Some(mv) = rng.pick(&record.legal_moves()) {
        let json = serde_json::to_string(&(record.position(), record.legal_moves())).unwrap();
        let (game, moves): (G, Vec<G::Move>) = serde_json::from_str(&json).unwrap();
        assert_eq!((game.key(), moves), (record.position().key(), record.legal_moves()));
        record.play(mv).unwrap();
    }
    assert!(serde_json::from_str::<G>("\"nonsense\"").is_err());
}

/// Checks by a chi-squared test that `random_move` draws each legal move equally often.
pub fn check_uniform<G: Playable>(game: &G, rng: &mut bestreply_gametree::Rng) {
    const EACH: usize = 100;
    let moves = Record::new(game.clone()).legal_moves();
    let mut counts = vec![0.0; moves.len()];
    for _ in 0..EACH * moves.len() {
        let drawn = game.random_move(rng, &mut Vec::new());
        counts[moves.iter().position(|&mv| Some(mv) == drawn).expect("the move is legal")] += 1.0;
    }
    let chi_squared: f64 =
        counts.iter().map(|count| (count - EACH as f64).powi(2) / EACH as f64).sum();
    let freedom = moves.len() as f64;
    assert!(chi_squared < freedom + 6.0 * (2.0 * freedom).sqrt() + 6.0, "{game}: {counts:?}");
}

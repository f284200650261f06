//! The files in `tests/released` were written by release 0.1.0, and are never written again.

use std::path::Path;

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::lines_of;

const MATCHES: [(&str, &str); 3] = [
    ("two-player", "awale hard medium --games 10"),
    ("three-player", "chinese-checkers --position start3 medium easy easy --games 9"),
    ("six-player", "chinese-checkers --position start6 medium easy --games 6"),
];

fn released() -> Folder {
    let folder = Folder::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").read_dir().unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
    }
    folder
}

fn untimed(mut lines: Vec<Value>) -> Vec<Value> {
    lines.iter_mut().for_each(|line| line["seconds"] = Value::Null);
    lines.sort_by_key(|line| line["index"].as_u64());
    lines
}

#[test]
fn a_finished_match_gives_its_ratings_and_stays_as_it_is() {
    let folder = released();
    let before = folder.contents();
    for (name, contest) in MATCHES {
        for command in ["merge".into(), format!("match {contest} --seed 3 --results")] {
            let ratings =
                lines_of(&folder.run(&format!("{command} {name}-finished.jsonl --json"), ""));
            let expected = folder.lines(&format!("{name}-ratings.json"));
            assert_eq!(ratings.len(), expected.len());
            for (rating, expected) in ratings.iter().zip(expected) {
                let figures = expected.as_object().unwrap().iter();
                for (field, figure) in
                    figures.filter_map(|(field, value)| Some((field, value.as_f64()?)))
                {
                    assert!(
                        (rating[field].as_f64().unwrap() - figure).abs() < 1e-9,
                        "{name}: {field}"
                    );
                }
            }
        }
    }
    assert!(folder.contents() == before);
}

#[test]
fn a_half_run_match_goes_on_with_the_games_that_its_release_played() {
    let folder = released();
    for (name, contest) in MATCHES {
        let (half, finished) = (format!("{name}-half.jsonl"), format!("{name}-finished.jsonl"));
        let before = folder.read(&half);
        let warnings = folder.warnings(&format!("match {contest} --seed 3 --results {half}"));
        assert_eq!(warnings.contains("the interval may be too narrow"), name != "two-player");
        assert!(folder.read(&half).starts_with(&before));
        assert_eq!(untimed(folder.lines(&half)), untimed(folder.lines(&finished)), "{name}");
    }
}

#[test]
fn a_new_match_merges_with_an_old_one_only_if_their_openings_agree() {
    let folder = released();
    for (name, contest) in MATCHES {
        folder.json(&format!("match {contest} --seed 3 --results {name}"));
    }
    assert_eq!(
        untimed(folder.lines("two-player")),
        untimed(folder.lines("two-player-finished.jsonl"))
    );
    assert_eq!(folder.json("merge two-player-half.jsonl two-player")["games"], 10);
    folder.assert_refused("merge six-player-half.jsonl six-player", "`version`");
}

#[test]
fn a_match_without_the_hash_of_its_weights_resumes_and_gains_one() {
    let folder = released();
    let before = folder.lines("weights-half.jsonl");
    let contest = "match awale alphabeta:depth=3,eval=awale-weights.txt medium --results weights-half.jsonl --games";
    assert!(folder.warnings(&format!("{contest} 2")).contains("no hash of awale-weights.txt"));
    assert_eq!(folder.lines("weights-half.jsonl"), before);

    folder.json(&format!("{contest} 4"));
    let after = folder.lines("weights-half.jsonl");
    assert_eq!((&after[1..3], after.len()), (&before[1..], 5));
    folder.write("awale-weights.txt", "bestreply-weights 1 awale\ncaptured 1\n");
    folder.assert_refused(&format!("{contest} 4"), "awale-weights.txt has changed");
}

#[test]
fn weights_give_the_score_that_they_gave() {
    let agent = "alphabeta:depth=5,exact=on,eval=awale-weights.txt";
    assert_eq!(released().json(&format!("best awale --moves 3_4_2 --agent {agent}"))["score"], 161);
}

#[test]
fn a_saved_game_opens_whole_and_plays_on() {
    let folder = released();
    let six = "3/33/3.3/3333/2222..43.4.44/2.2......444/22.......44/22.......4/........./1........5/\
               11......555/111......555/11.1.01..5.55/0000/0.0/00/0 0 6";
    let tablut = "...x.x.x./o......../o......x./.o.....x./..x....../.......xo/......x.x/x..x...../\
                  ...xx...x 1 0 +edge-escape";
    for (file, position, result) in [
        ("awale-game.json", "5,1,0,0,7,7/0,7,6,5,0,6 0 0 4 0", Value::Null),
        ("six-player-game.json", six, Value::Null),
        ("tablut-finished-game.json", tablut, json!(0)),
    ] {
        let text = folder.read(file);
        let moves = serde_json::from_str::<Value>(&text).unwrap()["moves"].clone();
        let opened = folder.json(&format!("play --resume {file}"));
        assert_eq!(opened, json!({ "result": result, "position": position, "moves": moves }));
        assert_eq!(folder.read(file), text);

        let played =
            folder.run(&format!("play --resume {file} --watch --level easy --seed 1 --json"), "");
        let end = lines_of(&played).pop().unwrap();
        assert!(end["moves"].as_array().unwrap().starts_with(moves.as_array().unwrap()));
        assert!(!end["result"].is_null());
    }
}

use serde_json::json;

use crate::{assert_refused, json, json_with_input};

#[test]
fn a_finished_game_says_why_it_ended_and_gives_the_final_score() {
    let moves = "2_1_5_3_4_1_3_6_1_2_6_2_3_3_4_6_1_5_2_6_5_3_6_3_3_2_6_4_4_5_2_1_5_1_6_4_3_5_6";
    let play = format!("play awale --seat 0,1 --moves {moves}");
    let text = String::from_utf8(crate::run_with_input(&play, "6\n").stdout).unwrap();
    assert!(text.contains("Seat 0 wins.\nSeat 0 had no move left.\nFinal score"), "{text}");
    assert!(text.ends_with(": 25 to 23.\n"), "{text}");
    assert_eq!(
        json(&format!("show awale --moves {moves}_6 --ending"))["ending"]["scores"],
        json!([25, 23])
    );
}

#[test]
fn every_command_works_for_every_game() {
    let games = json_with_input("games", "");
    assert_eq!(games.len(), 18);
    // The game with dice has tests of its own.
    for game in games.iter().map(|game| game["id"].as_str().unwrap()).filter(|&id| id != "ur") {
        let legal = json(&format!("show {game}"))["legal"].as_array().unwrap().clone();
        assert_eq!(json(&format!("perft {game} --depth 1"))["nodes"], legal.len());
        for agent in
            ["random", "hard", "master", "alphabeta", "brs", "brs+", "paranoid", "maxn", "mcts"]
        {
            let limit = if ["random", "hard"].contains(&agent) { "" } else { ":nodes=50" };
            assert!(legal.contains(&json(&format!("best {game} --agent {agent}{limit}"))["move"]));
        }
        let played = json_with_input(&format!("play {game} --watch --agent easy --seed 1"), "");
        assert!(!played.last().unwrap()["result"].is_null());
        assert_eq!(json(&format!("match {game} easy random --games 3"))["games"], 3);
        assert_refused(&format!("solve {game} --nodes 10"), "not solved");
    }
}

#[test]
fn show_reports_the_position_and_the_result() {
    let shown = json("show connect-four --moves 1_2_1_2_1_2_1");
    let position = "......./......./x....../xo...../xo...../xo..... 1";
    assert_eq!(shown, json!({ "position": position, "to_move": 1, "legal": [], "result": 0 }));
}

#[test]
fn solve_and_best_find_the_quickest_win() {
    let solved = json("solve connect-four --moves 4_4_5_5");
    assert_eq!((&solved["outcome"], &solved["plies"]), (&json!("win"), &json!(3)));
    let best = json("best connect-four --moves 4_4_5_5 --agent alphabeta:depth=6 --lines 2");
    let mut winners = [0, 1].map(|line| best["lines"][line]["move"].as_str().unwrap());
    winners.sort_unstable();
    assert_eq!((winners, &best["plies"]), (["3", "6"], &json!(3)));
}

#[test]
fn a_seed_repeats_a_game() {
    let play = |seed: u64| {
        json_with_input(
            &format!(
                "play chinese-checkers --position start3 --watch --level medium --seed {seed}"
            ),
            "",
        )
    };
    assert_eq!(play(4), play(4));
    assert_ne!(play(4), play(5));
}

#[test]
fn a_game_can_be_undone_saved_and_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json").display().to_string();
    let moves_after = |arguments: String, input: &str| {
        json_with_input(&arguments, input).pop().unwrap()["moves"].clone()
    };
    let saved = moves_after(
        format!("play connect-four --level hard --save {file}"),
        "9\n1\nundo\nundo\n7\nquit\n",
    );
    assert_eq!((saved.as_array().unwrap().len(), &saved[0]), (2, &json!("7")));
    let resumed = moves_after(format!("play --resume {file}"), "2\r\n");
    assert_eq!(resumed.as_array().unwrap()[..3], [saved[0].clone(), saved[1].clone(), json!("2")]);
    assert_refused(&format!("play connect-four --save {file}"), "--resume");
    assert_refused(&format!("play tablut --resume {file}"), "connect-four");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_saved_game_of_version_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let text = r#"{"format":"bestreply-game","version":1,"game":"awale","moves":["3","1"],
        "position":"4,4,4,4,4,4/4,4,4,4,4,4 0 0 0 0","players":["human","hard"]}"#;
    std::fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(json(&format!("play --resume {}", file.display()))["moves"], json!(["3", "1"]));
    std::fs::write(&file, text.replace(":1,", ":2,")).unwrap();
    assert_refused(&format!("play --resume {}", file.display()), "version 2");
}

#[test]
fn bad_input_names_its_cause() {
    assert_refused("show chess", "unknown game `chess`");
    assert_refused("show awale --moves 3_9", "move 2: `9` is not a legal move");
    assert_refused("show tablut --rule flying", "no optional rule `flying`");
    assert_refused("best connect-four --moves 1_2_1_2_1_2_1", "the game is over");
    assert_refused("best awale --agent alphabeta:speed=3", "`speed`");
    assert_refused("best awale --agent alphabeta:hash=99999999", "hash");
    assert_refused("best awale --agent alphabeta:threads=0", "threads");
    assert_refused("best awale --agent master:time=5", "unit");
    assert_refused("best awale --agent hard:depth=9", "a key of hard");
    assert_refused("best awale --agent master:eval=missing.txt", "cannot read missing.txt");
    assert_refused("best chinese-checkers --position start3 --agent alphabeta", "two sides");
    assert_refused("match chinese-checkers --position start3 alphabeta easy", "two sides");
    assert_refused("play awale --seat 2", "no seat 2");
}

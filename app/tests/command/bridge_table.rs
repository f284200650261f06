//! The card player's commands: `bridge play` and `bridge card`.

use std::fs;

use serde_json::{Value, json};

use crate::{json, lines_of, run_with_input};

/// South declares, and has the lead and a spade finesse that works.
const FINESSE: &str = "[Deal \"N:AQ.2.. 43.3.. T2.A.. K6.4..\"]\n[Declarer \"S\"]\n\
                       [Contract \"7NT\"]\n[Play \"S\"]\n*\n\n";

/// The JSON lines and the talk of a session at South's seat.
fn session(boards: &str, flags: &str, typed: &str) -> (Vec<Value>, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards.pbn");
    fs::write(&file, boards).unwrap();
    let command = format!("bridge play {} --level 1 --seed 1 --json{flags}", file.display());
    let output = run_with_input(&command, typed);
    (lines_of(&output), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn cards_are_taken_as_people_type_them() {
    let forms = ["ST", "ts", "10S", "s10", "♠10", "10♤", "♠\u{fe0f}T", "10 s"];
    let (lines, _) = session(FINESSE, "", &forms.map(|form| format!("{form}\nundo\n")).concat());
    let leads = lines.iter().filter(|line| line["seat"] == "S" && line["card"] == "ST");
    assert_eq!(leads.count(), forms.len());

    let (lines, talk) = session(FINESSE, "", "undo\n2\n2s\nq\n");
    assert!(talk.contains("no card to take back") && talk.contains("`2` is neither a card"));
    assert_eq!(lines[2], json!({ "seat": "N", "card": "SQ" }));
}

#[test]
fn a_claim_ends_the_board_only_if_it_is_sure() {
    let (lines, talk) = session(FINESSE, "", "claim\nclaim 4\nclaim x\nclaim 2\n");
    for refusal in ["3 of the last 3 is not sure", "0 to 3 tricks", "a number of tricks"] {
        assert!(talk.contains(refusal), "{talk}");
    }
    assert_eq!((&lines[0]["tricks"], &lines[0]["claimed"]), (&json!(2), &json!(true)));
}

#[test]
fn each_board_of_a_run_ends_with_a_review() {
    let (lines, _) = session(&FINESSE.repeat(2), " --boards 2", "S2\nSA\nconcede\nconcede\n");
    let results: Vec<_> = lines.iter().filter(|line| line["tricks"].is_number()).collect();
    let missed_finesse =
        json!({ "trick": 1, "seat": "N", "card": "SA", "cost": 1, "better": ["SQ"] });
    assert_eq!(
        (&results[0]["tricks"], &results[0]["errors"]),
        (&json!(1), &json!([missed_finesse]))
    );
    assert_eq!((&results[1]["tricks"], &results[1]["errors"]), (&json!(0), &json!([])));
}

#[test]
fn a_card_comes_with_its_reason() {
    let card = json(
        "bridge card --deal N:AQ..._43..._52..._K6... --contract 7NT --declarer S --leader S \
         --played S2_S6 --cheat --time 10s",
    );
    assert_eq!(card["reason"], "Finesses: makes the contract, which ♠A does not.");
}

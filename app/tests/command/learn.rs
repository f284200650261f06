//! `learn`, and the networks that it writes.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::folder::Folder;
use crate::{command_in, lines_of};

const LEARN: &str = "learn connect-four --output net --nodes 20 --from-scratch";

#[test]
fn a_learned_network_plays_and_a_wrong_one_is_refused() {
    let folder = Folder::new();
    let lines = lines_of(&folder.run(&format!("{LEARN} --games 300 --curve curve.svg --json"), ""));
    assert!(lines.iter().all(|line| line["seconds"].is_f64() && line["score"].is_f64()));
    assert!(lines.iter().any(|line| line["accepted"] == true));
    assert_eq!(lines.last().unwrap()["games"], 320);
    assert!(folder.read("curve.svg").contains("320 games"));
    let result =
        folder.json("match connect-four alphabeta:depth=1,hash=1,eval=net random --games 40");
    assert!(result["score"].as_f64().unwrap() > 0.75);

    folder.assert_refused("best awale --agent master:eval=net", "is for `connect-four`");
    fs::write(folder.path("cut"), &fs::read(folder.path("net")).unwrap()[..3000]).unwrap();
    folder.assert_refused("best connect-four --agent master:eval=cut", "cut short");
    fs::write(folder.path("huge"), vec![0; 9 << 20]).unwrap();
    folder.assert_refused("best connect-four --agent master:eval=huge", "8 MiB");
}

#[test]
fn a_killed_run_resumes() {
    let folder = Folder::new();
    let mut command = command_in(folder.0.path(), &format!("{LEARN} --time 100m --json"));
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first.contains(r#""games":128"#), "{first}");
    assert!(folder.json(&format!("{LEARN} --games 1"))["games"].as_u64() > Some(128));
}

#[test]
fn shards_give_the_games_of_one_run() {
    let (whole, sharded) = (Folder::new(), Folder::new());
    let expected = whole.json(&format!("{LEARN} --games 1"));
    let mut merged = Vec::new();
    for _ in 0..2 {
        for part in 1..=2 {
            sharded.run(&format!("{LEARN} --shard {part}/2 --results part{part}"), "");
        }
        sharded.assert_refused(&format!("{LEARN} --merge part1"), "a shard is missing");
        merged = lines_of(&sharded.run(&format!("{LEARN} --merge part1 part2 --json"), ""));
    }
    assert_eq!(
        (&merged[0]["games"], &merged[0]["score"]),
        (&expected["games"], &expected["score"])
    );
}

#[test]
fn learning_writes_over_nothing_of_another_kind() {
    let folder = Folder::new();
    folder.run(&format!("{LEARN} --games 1"), "");
    folder.write("letter", "Dear reader");
    folder.write("other.checkpoint", "Dear reader");
    folder.assert_refused("learn awale --output net", "not a network for this game of awale");
    folder.assert_refused("learn awale --output letter", "--force");
    folder.assert_refused("learn awale --output other", "not a checkpoint");
    folder.assert_refused("learn awale --output absent/net", "cannot write");
    folder.assert_refused(&format!("{LEARN} --curve letter"), "not a learning curve");
    folder.assert_refused(&format!("{LEARN} --shard 1/2 --results net"), "a file of its own");
}

#[test]
fn listed_openings_differ_and_serve_a_match() {
    let folder = Folder::new();
    let listed = folder.run("openings awale --count 6 --held-out --unbalanced", "").stdout;
    let text = String::from_utf8(listed).unwrap();
    assert_eq!(text.lines().collect::<std::collections::HashSet<_>>().len(), 6);
    folder.write("openings", &text);
    assert_eq!(folder.json("match awale easy random --games 12 --openings openings")["games"], 12);
    folder.assert_refused("openings awale --random-plies 1", "only 6 such openings");
}

#[test]
fn balanced_openings_leave_out_the_quick_wins() {
    let folder = Folder::new();
    let quick_wins = |flag: &str| {
        let listed = folder.run(&format!("openings connect-four --count 20{flag}"), "").stdout;
        let is_won = |position: &&str| {
            let best = "best connect-four --agent alphabeta:depth=3,hash=1 --position";
            let score = &folder.json(&format!("{best} {}", position.replace(' ', "_")))["score"];
            score.as_i64().unwrap().abs() > 1_000_000
        };
        String::from_utf8(listed).unwrap().lines().filter(is_won).count()
    };
    assert!(quick_wins("") > 0);
    assert_eq!(quick_wins(" --balanced"), 0);
}

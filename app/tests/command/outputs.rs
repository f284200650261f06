//! No command writes over what a user would miss.

use std::fs::File;

use crate::command_in;
use crate::folder::Folder;

/// Each command that writes, up to the name of its output. `GAME` stands for a game's id.
const WRITERS: [&str; 6] = [
    "tune GAME --rounds 1 --games 2 --nodes 10 --output",
    "merge GAME.jsonl --output",
    "match GAME easy easy --games 2 --results",
    "play GAME --watch --level easy --save",
    "levels GAME --dial 0,5 --games 2 --csv",
    "levels GAME --dial 0,5 --games 2 --svg",
];

fn folder_with_matches() -> Folder {
    let folder = Folder::new();
    for game in ["awale", "bao"] {
        folder.json(&format!("match {game} easy random --games 2 --results {game}.jsonl"));
    }
    folder
}

#[test]
fn a_file_of_another_kind_or_game_is_replaced_only_by_force() {
    let folder = folder_with_matches();
    let write = |writer: usize, game: &str, file: usize| {
        format!("{} {file}", WRITERS[writer].replace("GAME", game))
    };
    (0..WRITERS.len()).for_each(|own| _ = folder.json(&write(own, "awale", own)));
    for (own, writer) in WRITERS.iter().enumerate() {
        for other in (0..WRITERS.len()).filter(|&other| other != own) {
            folder.assert_refused(&write(own, "awale", other), "--force");
        }
        if !writer.starts_with("play") {
            folder.json(&write(own, "awale", own));
        }
        folder.assert_refused(&write(own, "bao", own), "--force");
    }
    for own in 0..WRITERS.len() {
        folder.json(&format!("{} --force", write(own, "bao", own)));
        assert!(folder.read(&own.to_string()).to_lowercase().contains("bao"));
    }
    assert_eq!(folder.contents().len(), 2 + WRITERS.len());
}

#[test]
fn an_input_or_the_file_of_a_running_match_is_kept() {
    let folder = folder_with_matches();
    folder.assert_refused("merge awale.jsonl --output ./awale.jsonl", "also an input");
    folder.assert_refused("levels awale --csv same --svg ./same", "the same file");
    folder.write("live", &folder.read("awale.jsonl"));
    let held = File::open(folder.path("live")).unwrap();
    held.lock().unwrap();
    for writer in WRITERS {
        folder.assert_refused(&format!("{} live", writer.replace("GAME", "awale")), "another run");
    }
}

#[test]
fn a_merge_keeps_the_games_of_its_output() {
    let folder = Folder::new();
    for shard in 1..=2 {
        folder
            .json(&format!("match awale easy easy --games 4 --shard {shard}/2 --results {shard}"));
    }
    folder.json("merge 1 --output 2");
    assert_eq!(folder.json("merge 2")["games"], 4);
}

#[test]
fn an_output_is_checked_before_work_that_would_take_hours() {
    let folder = Folder::new();
    for command in [
        "tune awale --games 1000000 --output",
        "match awale master master --games 100000 --results",
        "play awale --watch --level master:time=600m --save",
        "levels awale --games 100000 --csv",
        "levels awale --games 100000 --svg",
    ] {
        folder.assert_refused(&format!("{command} nowhere/file"), "nowhere/file");
    }
}

#[test]
fn a_match_that_cannot_begin_makes_and_replaces_no_file() {
    let folder = folder_with_matches();
    for results in ["new", "bao.jsonl --force"] {
        folder.assert_refused(
            &format!("match awale master:eval=absent easy --results {results}"),
            "absent",
        );
    }
}

#[test]
fn save_at_the_prompt_replaces_only_the_game_being_played() {
    let folder = Folder::new();
    let play = |game: &str, input: &str| {
        String::from_utf8(folder.run(&format!("play {game} --seat 0,1"), input).stdout).unwrap()
    };
    assert_eq!(
        play("awale", "1\n2\nsave a\nundo\nundo\n3\nsave ./a\n").matches("Saved to").count(),
        2
    );
    let saved = folder.read("a");
    for game in ["awale", "connect-four"] {
        assert!(play(game, "4\nsave a\n").contains("is not a save of this game"));
        assert_eq!(folder.read("a"), saved);
    }
    assert!(play("awale", "3\n1\nsave a\n").contains("Saved to"));
    play("--resume a", "undo\nundo\n5\n");
    assert!(folder.read("a").contains("\"5\""));
    play("connect-four", "4\nsave --force a\n");
    assert!(folder.read("a").contains("connect-four"));
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_output_is_still_written() {
    let folder = folder_with_matches();
    let deal = "N:A... K... Q... J...".replace(' ', "_");
    let others = [
        "games".into(),
        "rules awale".into(),
        "show awale".into(),
        "perft awale --depth 1".into(),
        "best awale --agent easy --json".into(),
        "solve connect-four --moves 4_4_5_5 --hash 1".into(),
        format!("bridge table --deal {deal} --memory 1"),
        format!("bridge solve --deal {deal} --strain NT --declarer N"),
    ];
    let bridge_writer = format!("bridge table --deal {deal} --memory 1 --output");
    let writers = WRITERS.iter().copied().chain([bridge_writer.as_str()]).enumerate();
    let writers =
        writers.map(|(file, writer)| format!("{} {file}", writer.replace("GAME", "awale")));
    for arguments in writers.chain(others) {
        let (_, closed) = std::io::pipe().map(|(reader, writer)| (drop(reader), writer)).unwrap();
        let output = command_in(folder.0.path(), &arguments).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
    assert!((0..=WRITERS.len()).all(|file| !folder.read(&file.to_string()).is_empty()));
}

//! The commands, run in a copy of this test program so that their output can be read.

use std::process::{Command, Stdio};

use clap::Parser;

const ARGUMENTS: &str = "HEARTS_ARGUMENTS";

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: bestreply_cli::Command,
    #[command(flatten)]
    common: bestreply_cli::Common,
}

/// The standard output of a command, when called from `test`. In the copy it runs the command.
fn run(test: &str, arguments: &[&str]) -> String {
    if let Ok(given) = std::env::var(ARGUMENTS) {
        let Arguments { command, common } = Arguments::parse_from(given.split('\n'));
        command.run(&[crate::hearts()], &common).unwrap();
        std::process::exit(0);
    }
    let output = Command::new(std::env::current_exe().unwrap())
        .args([test, "--nocapture"])
        .env(ARGUMENTS, format!("hearts\n{}", arguments.join("\n")))
        .stdin(Stdio::null())
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_person_is_shown_only_their_own_cards() {
    let play = ["play", "hearts", "--seat", "2", "--agent", "thumb", "--seed", "3"];
    let output = run("a_person_is_shown", &play);
    let (shown, _) = output.split_once("The game was left").unwrap();
    let words = shown.split(|letter: char| !letter.is_alphanumeric());
    let cards: Vec<_> = words.filter_map(|word| word.parse().ok()).collect();
    assert_eq!(crate::cards::set_of(&cards).count_ones(), 13, "{shown}");
    assert_eq!(shown.matches("moves unseen").count(), 6);
}

#[test]
fn a_resumed_match_equals_one_played_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let play = |games: &str, name: &str| {
        let file = folder.path().join(name).display().to_string();
        let agents = ["match", "hearts", "medium", "thumb", "random"];
        let output = run(
            "a_resumed_match",
            &[&agents[..], &["--games", games, "--results", &file]].concat(),
        );
        output.lines().filter(|line| line.contains('±')).map(String::from).collect::<Vec<_>>()
    };
    let (_, resumed, at_once) = (play("4", "parts"), play("12", "parts"), play("12", "whole"));
    assert_eq!((resumed.len(), resumed), (3, at_once));
}

//! The command, run as a user or a script would run it.

mod arena;
mod board_games;
mod bridge;
mod bridge_analysis;
mod bridge_table;
mod dice;
mod folder;
mod insight;
mod learn;
mod outputs;
mod released;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// Runs the command. Arguments are separated by spaces, and `_` stands for a space within one.
fn run_with_input(arguments: &str, input: &str) -> Output {
    run_in(Path::new("."), arguments, input)
}

fn command_in(folder: &Path, arguments: &str) -> Command {
    let unescape =
        |word: &str| if word.starts_with('/') { word.into() } else { word.replace('_', " ") };
    let mut command = Command::new(env!("CARGO_BIN_EXE_bestreply"));
    command.args(arguments.split(' ').map(unescape)).current_dir(folder);
    command
}

fn run_in(folder: &Path, arguments: &str, input: &str) -> Output {
    let mut child = command_in(folder, arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The command may end before it reads anything.
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap()
}

fn lines_of(output: &Output) -> Vec<Value> {
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn json_with_input(arguments: &str, input: &str) -> Vec<Value> {
    let output = run_with_input(&format!("{arguments} --json"), input);
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    lines_of(&output)
}

fn json(arguments: &str) -> Value {
    json_with_input(arguments, "").remove(0)
}

fn assert_refused(arguments: &str, cause: &str) {
    let output = run_with_input(arguments, "");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
    assert!(message.contains(cause), "{arguments}: {message}");
}

//! The flags that every command has, and printing for people or for scripts.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use bestreply::Ending;
use bestreply_anygame::AnyRecord;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

/// The flags that every command has.
#[derive(Debug, Args)]
pub struct Common {
    /// Print one JSON object per line, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Make a run with one thread and no time limit repeat exactly
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
}

impl Common {
    /// The seed given, or a fresh one.
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16)
    }

    /// Prints a result: as `json` for scripts, or else as `text`.
    pub fn emit(&self, json: Value, text: impl Display) -> Result<()> {
        let mut out = io::stdout().lock();
        if self.json { writeln!(out, "{json}") } else { writeln!(out, "{text}") }?;
        Ok(out.flush()?)
    }

    /// Prints what only people need. Under `--json` it goes to standard error.
    pub fn say(&self, text: impl Display) -> Result<()> {
        Ok(if self.json {
            writeln!(io::stderr(), "{text}")
        } else {
            writeln!(io::stdout(), "{text}")
        }?)
    }

    /// Whether to use colour, as `NO_COLOR`, `CLICOLOR_FORCE` and the terminal decide.
    pub fn colour(&self) -> bool {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        !self.json
            && !is_set("NO_COLOR")
            && (is_set("CLICOLOR_FORCE") || io::stdout().is_terminal())
    }

    /// A bar, or with no `total` a counter, on standard error. It shows only in a terminal.
    pub fn progress(&self, total: Option<u64>) -> ProgressBar {
        let template = match total {
            Some(_) => "{bar:30} {pos}/{len}, {eta} left {msg}",
            None => "{spinner} {pos} done in {elapsed} {msg}",
        };
        let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        bar.with_style(
            ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar()),
        )
    }

    pub(crate) fn board(&self, record: &AnyRecord) -> String {
        let diagram = record.diagram();
        if self.colour() { format!("{diagram:#}") } else { diagram.to_string() }
    }
}

/// Reports an error and gives status 2. A reader that closed the pipe early is no error.
pub fn exit_code(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        if is_closed_pipe(&error) {
            return ExitCode::SUCCESS;
        }
        _ = writeln!(io::stderr(), "error: {error:#}");
        ExitCode::from(2)
    })
}

/// Tells of something doubtful, on standard error.
pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "warning: {text}");
}

/// For printing on the way to writing a file: the work goes on though the reader has left.
pub fn despite_closed_pipe(printed: Result<()>) -> Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// The winning seat, `"draw"`, or null while the game goes on.
pub(crate) fn result_json(record: &AnyRecord) -> Value {
    match (record.outcome(), winner(record)) {
        (None, _) => Value::Null,
        (_, Some(seat)) => json!(seat),
        _ => json!("draw"),
    }
}

/// Why the game ended and its final score, or null while it goes on.
pub(crate) fn ending_json(record: &AnyRecord) -> Value {
    let describe = |ending: Ending| json!({ "reason": reason(&ending), "scores": ending.scores, "unit": ending.unit });
    record.ending().map_or(Value::Null, describe)
}

pub(crate) fn status(record: &AnyRecord) -> String {
    let Some(ending) = record.ending() else {
        let action = if record.is_chance() { "roll" } else { "move" };
        return format!("Seat {} to {action}.", record.to_move());
    };
    let result =
        winner(record).map_or("The game is drawn.".into(), |seat| format!("Seat {seat} wins."));
    let scores: Vec<String> = ending.scores.iter().map(ToString::to_string).collect();
    let score = match scores[..] {
        [] => String::new(),
        _ => format!("\nFinal score, in {}: {}.", ending.unit, scores.join(" to ")),
    };
    let payoffs = record.payoffs().filter(|payoffs| *payoffs != ending.scores);
    let payoffs = payoffs.map_or(String::new(), |all| format!(" Payoffs: {all:?}"));
    format!("{result}{payoffs}\n{}{score}", reason(&ending))
}

fn reason(ending: &Ending) -> String {
    ending.sentence(|seat| format!("Seat {seat}"))
}

/// In a game of payoffs, the winner is the first seat of the one side that did best.
fn winner(record: &AnyRecord) -> Option<usize> {
    record.outcome()?.winner().or_else(|| record.points()?.iter().position(|&points| points == 1.0))
}

/// Joins `words` into lines that fit a terminal.
pub(crate) fn wrap(label: &str, words: &[String]) -> String {
    const WIDTH: usize = 100;
    let (mut text, mut column) = (label.to_owned(), label.len());
    for word in words {
        if column + 1 + word.len() > WIDTH {
            (text, column) = (text + "\n ", 1);
        }
        (text, column) = (text + " " + word, column + 1 + word.len());
    }
    text
}

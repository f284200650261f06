//! `bridge review`: the cards that cost a trick.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bestreply_bridge_dds::{Board, Mistake, Play, Review, Seat};
use bestreply_cli::Common;
use clap::Args;
use serde_json::{Value, json};

use super::boards::{Source, heading};
use super::{SolverFlags, display};

#[derive(Args)]
pub struct ReviewCommand {
    /// A PBN or LIN file with recorded play, or - for standard input
    file: PathBuf,
    /// Only the board of this number or name
    #[arg(long, value_name = "NAME")]
    board: Option<String>,
    #[command(flatten)]
    solvers: SolverFlags,
}

impl ReviewCommand {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        let (pool, mut source) = (self.solvers.pool()?, Source::open(&self.file)?);
        let (bar, mut has_boards) = (common.progress(None), false);
        let is_wanted = |board: &Board| self.board.as_ref().is_none_or(|name| *name == board.name);
        let mut boards = source.by_ref().flatten().filter(is_wanted);
        while let Some(batch) = super::next_batch(&mut boards) {
            let reviews = pool.map(&batch, |solver, board| {
                let played = board.play.filter(|play| !play.played().is_empty());
                let review = played.map(|play| (play, solver.review(&play)));
                bar.inc(1);
                review
            });
            for (board, review) in batch.iter().zip(&reviews) {
                bar.suspend(|| print(board, review.as_ref(), common))?;
            }
            has_boards = true;
        }
        bar.finish_and_clear();
        let status = source.finish()?;
        if let Some(name) = self.board {
            ensure!(has_boards, "{} has no board {}", self.file.display(), name.escape_debug());
        }
        Ok(status)
    }
}

fn print(board: &Board, reviewed: Option<&(Play, Review)>, common: &Common) -> Result<()> {
    let (mut json, mut text) = (heading(board), display::board(board));
    let mistakes = reviewed.map_or(&[][..], |(_, review)| review.mistakes());
    json["errors"] = mistakes.iter().map(mistake_json).collect();
    json["cards"] = json!(reviewed.map_or(0, |(play, _)| play.played().len()));
    json["result"] = json!(board.result);
    (json["tricks_at_start"], json["tricks_at_end"]) = (Value::Null, Value::Null);
    let Some((play, review)) = reviewed else {
        return common.emit(json, text + "No play is recorded.\n");
    };
    let declarer = board.declarer.unwrap_or(play.first_leader().after(3));
    let (at_start, at_end) = (review.tricks_at_start(declarer), review.tricks_at_end(declarer));
    (json["tricks_at_start"], json["tricks_at_end"]) = (json!(at_start), json!(at_end));

    let contract = board.contract.map_or(display::strain(play.strain()), display::contract);
    text += &format!("{contract} by {declarer:#}. Best play gives declarer {at_start} tricks.\n");
    text += &marked_tricks(play, review);
    if board.cards().count() > play.played().len() {
        text += "The next card was against the rules, so the review stops.\n";
    }
    let result = board.result.map_or(String::new(), |tricks| format!(" The result was {tricks}."));
    text += &match play.tricks_left() {
        0 => format!("Declarer took {at_end}.\n"),
        _ => format!("Best play from here gives declarer {at_end}.{result}\n"),
    };
    common.emit(json, text)
}

pub fn mistake_json(mistake: &Mistake) -> Value {
    json!({
        "trick": mistake.trick,
        "seat": mistake.seat.to_string(),
        "card": mistake.card.to_string(),
        "cost": mistake.cost,
        "better": mistake.better.cards().map(|card| card.to_string()).collect::<Value>(),
    })
}

/// The tricks, with a `?` after each card that cost, and a line about it.
pub fn marked_tricks(play: &Play, review: &Review) -> String {
    let (history, mut text): (Vec<(Seat, _)>, _) = (play.history().collect(), String::new());
    for (number, trick) in (1..).zip(history.chunks(4)) {
        let cards = trick.iter().map(|&(seat, card)| {
            format!(" {seat}:{card:#}{}", if review.mistake(card).is_some() { '?' } else { ' ' })
        });
        text += &format!("{number:2}.{}\n", cards.collect::<String>().trim_end());
        for mistake in trick.iter().filter_map(|&(_, card)| review.mistake(card)) {
            text += &format!("      {}\n", describe(mistake));
        }
    }
    text
}

fn describe(Mistake { seat, card, cost, better, .. }: &Mistake) -> String {
    let better: String = better.cards().map(|card| format!(" {card:#}")).collect();
    format!("{card:#} by {seat:#} cost {cost}. Better:{better}")
}

//! `bridge rate`: double-dummy tricks lost at each recorded decision.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use bestreply_bridge_dds::{Card, Habits, Play, Solver};
use bestreply_cli::Common;
use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::boards::Source;
use super::card::PlayerFlags;

const ROLES: [&str; 3] = ["declarer", "defence", "lead"];

#[derive(Args)]
pub struct Rate {
    /// A PBN or LIN file with recorded play, or - for standard input
    file: PathBuf,
    /// Stop after this many boards with play
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    boards: Option<u32>,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl Rate {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        let (mut source, player) =
            (Source::open(&self.file)?, self.flags.player(common.seed.unwrap_or(0))?);
        let (mut judge, bar) = (Solver::new(), common.progress(self.boards.map(u64::from)));
        // By board, then the player's and the record's, then by role.
        let (mut losses, mut seconds) = (Vec::<[[f64; 3]; 2]>::new(), Vec::new());
        let mut habits = Habits::default();
        let boards = source.by_ref().flatten().filter_map(|board| {
            Some((board.play?, board.declarer?, self.flags.setting_of(&board)?))
        });
        for (record, declarer, setting) in boards
            .filter(|board| !board.0.played().is_empty())
            .take(self.boards.map_or(usize::MAX, |n| n as usize))
        {
            let (mut play, mut lost) =
                (Play::new(record.deal(), record.strain(), record.first_leader()), [[0.0; 3]; 2]);
            let setting = setting.with_habits(habits);
            for &recorded in record.played() {
                if play.legal().len() > 1 {
                    let started = Instant::now();
                    let chosen = self.flags.decide(&player, &play, &setting)?.card;
                    seconds.push(started.elapsed().as_secs_f64());
                    let scores = judge.scores(&play);
                    let tricks = |card: Option<Card>| {
                        scores
                            .iter()
                            .filter(|score| card.is_none_or(|card| card == score.0))
                            .map(|score| f64::from(score.1))
                            .fold(0.0, f64::max)
                    };
                    let role = if play.played().is_empty() {
                        2
                    } else {
                        usize::from(!play.to_play().is_with(declarer))
                    };
                    lost[0][role] += tricks(None) - tricks(Some(chosen));
                    lost[1][role] += tricks(None) - tricks(Some(recorded));
                }
                play.play(recorded)?;
            }
            habits.observe(&record, declarer);
            losses.push(lost);
            bar.inc(1);
        }
        bar.finish_and_clear();
        let status = source.finish()?;
        ensure!(!seconds.is_empty(), "{} has no recorded play to rate", self.file.display());
        report(&losses, seconds, common).map(|()| status)
    }
}

fn mean_and_error(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (
        mean,
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>()
            / (count * (count - 1.0)).max(1.0))
        .sqrt(),
    )
}

fn report(losses: &[[[f64; 3]; 2]], mut seconds: Vec<f64>, common: &Common) -> Result<()> {
    seconds.sort_by(f64::total_cmp);
    let (mean, slow) =
        (mean_and_error(&seconds).0, seconds[(seconds.len() * 99).div_ceil(100) - 1]);
    let mut json = json!({ "boards": losses.len(), "decisions": seconds.len(), "seconds_mean": mean, "seconds_p99": slow });
    let mut text = format!(
        "Double-dummy tricks lost per board, ± one standard error, over {} boards\n{:10}",
        losses.len(),
        ""
    );
    text.extend(ROLES.map(|role| format!("{role:>15}")));
    for (name, [player, recorded]) in
        [("player", [1.0, 0.0]), ("recorded", [0.0, 1.0]), ("difference", [1.0, -1.0])]
    {
        let mut row = Value::Null;
        text += &format!("\n{name:10}");
        for (role, label) in ROLES.into_iter().enumerate() {
            let values: Vec<f64> = losses
                .iter()
                .map(|lost| player * lost[0][role] + recorded * lost[1][role])
                .collect();
            let (mean, error) = mean_and_error(&values);
            (row[label], row[format!("{label}_error")]) = (json!(mean), json!(error));
            text += &format!("{mean:8.2} ± {error:.2}");
        }
        json[name] = row;
    }
    common.emit(
        json,
        format!(
            "{text}\n{} decisions: {mean:.3} s each, and 99% within {slow:.3} s",
            seconds.len()
        ),
    )
}

//! `levels`.

use std::path::PathBuf;

use anyhow::Result;
use bestreply::Level;
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::write_atomically;
use bestreply_arena::{Entrant, Ladder, Match, Openings, Rung};
use clap::{Args, value_parser};

use crate::Common;
use crate::setup::{Setup, find};

#[derive(Debug, Args)]
pub struct Levels {
    #[command(flatten)]
    setup: Setup,
    /// Games between each level and the one below
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Master's time for a move
    #[arg(long, default_value = "100ms")]
    time: String,
    /// Rate these points of the strength dial instead, such as 0,25,50,75,100
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = value_parser!(u8).range(..=100))]
    dial: Vec<u8>,
    /// Also write the ladder as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also plot it as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Games played at once [default: one for each processor]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
}

impl Levels {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        anyhow::ensure!(self.dial.len() != 1, "a ladder needs two or more points of the dial");
        let names: Vec<String> = match self.dial.is_empty() {
            true => Level::ALL.map(|level| level.to_string()).into(),
            false => self.dial.iter().map(|point| format!("strength={point}")).collect(),
        };
        let timed = |name: &String| {
            if name == "master" || name == "strength=100" {
                format!("{name}:time={}", self.time)
            } else {
                name.clone()
            }
        };
        let entrants: Vec<Entrant> =
            names.iter().map(|name| Entrant::parse(&timed(name))).collect::<Result<_, _>>()?;
        let (openings, mut ladder) = (Openings::random(self.setup.open(games)?), Ladder::default());
        let bar = common.progress(Some(self.games * (names.len() as u64 - 1)));
        for upper in 1..names.len() {
            let pair = vec![entrants[upper].clone(), entrants[upper - 1].clone()];
            let mut contest = Match::new(openings.clone(), pair)?
                .games(self.games)
                .seed(common.seed.unwrap_or(0));
            if let Some(concurrency) = self.concurrency {
                contest = contest.concurrency(concurrency.into());
            }
            let ratings = contest.ratings(&contest.run_watched(|| bar.inc(1))?);
            ladder.climb((&names[upper], &ratings[0]), (&names[upper - 1], &ratings[1]));
        }
        bar.finish_and_clear();

        if !common.json {
            common
                .say("level            Elo  95% interval   s/move  score against the one below")?;
        }
        for rung @ Rung { level, elo, elo_low, elo_high, seconds_per_move, .. } in ladder.rungs() {
            let score =
                rung.score_against_previous.map_or(String::new(), |score| format!("  {score:.3}"));
            common.emit(serde_json::to_value(rung)?, format!("{level:13} {elo:+6.0}  {elo_low:+5.0} {elo_high:+6.0} {seconds_per_move:8.5}{score}"))?;
        }
        let files = [
            (&self.csv, ladder.to_csv()),
            (&self.svg, ladder.to_svg(find(games, &self.setup.game)?.name)),
        ];
        Ok(files.iter().try_for_each(|(path, text)| {
            path.iter().try_for_each(|path| write_atomically(path, text))
        })?)
    }
}

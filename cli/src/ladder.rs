//! `levels`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bestreply::notation::content_lines;
use bestreply::{Dial, Level};
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::{Output, read_text};
use bestreply_arena::{Calibration, Entrant, Ladder, Match, Openings, Rung};
use clap::{Args, value_parser};

use crate::Common;
use crate::setup::{Setup, find};

const MAX_LADDER_BYTES: u64 = 1 << 20;
const HIGHEST_QUICK_SETTING: u8 = 60;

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
    /// Rate the dial, and print one on which each ten points are worth the same. Without --dial it
    /// rates every tenth point that searches at most 65,536 nodes
    #[arg(long)]
    calibrate: bool,
    /// Also write the ladder as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Also plot it as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Replace an output even if it is in use or holds something else
    #[arg(long)]
    force: bool,
    /// Games played at once [default: one for each processor]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
}

impl Levels {
    pub(crate) fn run(mut self, games: &[AnyGame], common: &Common) -> Result<()> {
        let start = self.setup.open(games)?;
        let dial = start.dial();
        if self.calibrate && self.dial.is_empty() {
            let is_quick = |&point: &u8| dial.setting(point) <= HIGHEST_QUICK_SETTING;
            self.dial = (0..100).step_by(10).filter(is_quick).collect();
        }
        anyhow::ensure!(self.dial.len() != 1, "a ladder needs two or more points of the dial");
        let rises = || self.dial[0] == 0 && self.dial.is_sorted_by(|a, b| a < b);
        anyhow::ensure!(!self.calibrate || rises(), "--calibrate needs points that rise from 0");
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
        let (openings, mut ladder) = (Openings::random(start), Ladder::default());
        let game = find(games, &self.setup.game)?;
        let [csv, svg] = self.outputs(game)?;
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

        // The ladder is both written and printed, whichever of the two fails.
        let files = [(csv, to_csv(&ladder, game)), (svg, ladder.to_svg(game.name))];
        let written =
            files.map(|(output, text)| output.map_or(Ok(()), |output| output.write(text)));
        let printed = print_ladder(&ladder, common);
        written.into_iter().collect::<Result<(), _>>()?;
        printed?;
        if self.calibrate { print_calibration(&ladder, &self.dial, dial, common) } else { Ok(()) }
    }

    /// The CSV and the plot, checked.
    fn outputs<'a>(&self, game: &'a AnyGame) -> Result<[Option<Output<'a>>; 2]> {
        let text_of = |path: &Path| read_text(path, MAX_LADDER_BYTES).unwrap_or_default();
        let is_csv = move |path: &Path| {
            let (text, header) = (text_of(path), to_csv(&Ladder::default(), game));
            let mut rows = content_lines(&text).map(|(_, row)| row);
            rows.next() == Some(header.trim_end())
                && rows.all(|row| row.rsplit(',').next() == Some(game.id))
        };
        let is_svg = move |path: &Path| {
            let empty = Ladder::default().to_svg(game.name);
            let title = empty.lines().find(|line| line.starts_with("<text"));
            title.is_some_and(|title| text_of(path).contains(title))
        };
        let kind = |form: &str| format!("a ladder of {} as {form}", game.id);
        let outputs = [
            self.csv.as_ref().map(|path| Output::new(path, kind("CSV"), is_csv).force(self.force)),
            self.svg.as_ref().map(|path| Output::new(path, kind("SVG"), is_svg).force(self.force)),
        ];
        outputs.iter().flatten().try_for_each(Output::check)?;
        if let [Some(csv), Some(svg)] = &outputs {
            anyhow::ensure!(!csv.is_same_as(svg), "--csv and --svg name the same file");
        }
        Ok(outputs)
    }
}

/// The last column names the game, so that the ladder of another is not written over it.
fn to_csv(ladder: &Ladder, game: &AnyGame) -> String {
    let last_column = std::iter::once("game").chain(std::iter::repeat(game.id));
    ladder.to_csv().lines().zip(last_column).map(|(row, cell)| format!("{row},{cell}\n")).collect()
}

fn print_ladder(ladder: &Ladder, common: &Common) -> Result<()> {
    if !common.json {
        common.say("level            Elo  95% interval   s/move  score against the one below")?;
    }
    for rung @ Rung { level, elo, elo_low, elo_high, seconds_per_move, .. } in ladder.rungs() {
        let score =
            rung.score_against_previous.map_or(String::new(), |score| format!("  {score:.3}"));
        common.emit(serde_json::to_value(rung)?, format!("{level:13} {elo:+6.0}  {elo_low:+5.0} {elo_high:+6.0} {seconds_per_move:8.5}{score}"))?;
    }
    Ok(())
}

fn print_calibration(ladder: &Ladder, points: &[u8], dial: Dial, common: &Common) -> Result<()> {
    let rated = points.iter().zip(ladder.rungs());
    let measured: Vec<_> = rated.map(|(&point, rung)| (dial.setting(point), rung.elo)).collect();
    let Calibration { dial, step, .. } =
        Calibration::of(&measured).context("no point was rated above 0; play more games")?;
    let settings: Vec<u8> = (1..10).map(|tens| dial.setting(10 * tens)).collect();
    common.emit(
        serde_json::json!({ "dial": settings, "elo_per_ten_points": step }),
        format!(
            "\nFor about {step:.0} Elo to each ten points, add this to the game's `impl Game`:\n\n\
             fn dial(&self) -> Dial {{\n    Dial::new({settings:?})\n}}"
        ),
    )
}

//! `learn`.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bestreply::Network;
use bestreply_anygame::files::Output;
use bestreply_anygame::{AnyGame, AnyRecord, parse_duration};
use bestreply_learn::{Candidate, Learner, is_shard};
use clap::Args;
use serde_json::json;

use crate::matches::parse_shard;
use crate::setup::Setup;
use crate::{Common, curve, despite_closed_pipe};

#[derive(Debug, Args)]
pub struct Learn {
    #[command(flatten)]
    setup: Setup,
    /// The network file to write, for use as eval=FILE. The run is kept in FILE.checkpoint
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: PathBuf,
    /// How long to learn, such as 90s or 10m [default: 1m, unless --games is given]
    #[arg(long, value_name = "T", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Stop with the round in which this many games have been played
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Use no written evaluation
    #[arg(long, conflicts_with = "from")]
    from_scratch: bool,
    /// The evaluation to start from: classic, tuned, learned, or a weights or network file. A
    /// network that is already in the output must be beaten first [default: tuned]
    #[arg(long, value_name = "EVAL")]
    from: Option<String>,
    /// Threads that play [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Nodes searched for each move
    #[arg(long, value_name = "N", default_value_t = 1000)]
    nodes: u64,
    /// Hidden units: 64, 128, 192 or 256. A network is never narrowed [default: from 64, growing
    /// with the games played]
    #[arg(long, value_name = "N")]
    width: Option<usize>,
    /// Games for each candidate [default: growing from 64 to 4096]
    #[arg(long, value_name = "N")]
    round_games: Option<u64>,
    /// Keep a drawing of the learning curve in this SVG file
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    curve: Option<PathBuf>,
    /// Play only part I of N of the next round, into the file of --results
    #[arg(long, value_name = "I/N", value_parser = parse_shard, requires = "results",
          conflicts_with_all = ["time", "games", "merge", "force"])]
    shard: Option<(u64, u64)>,
    /// The file for a shard's games
    #[arg(long, value_name = "FILE", requires = "shard")]
    results: Option<PathBuf>,
    /// End the next round with the games in these files, which its shards wrote
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["time", "games"])]
    merge: Vec<PathBuf>,
    /// Start again, and replace the output and its checkpoint whatever they hold
    #[arg(long)]
    force: bool,
}

impl Learn {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let start = self.setup.open(games)?;
        let is_ours = |path: &Path| start.fits_network(path);
        let kind = format!("a network for this game of {}", start.game_id());
        let output = Output::new(&self.output, kind, is_ours).force(self.force);
        let drawing = self.curve.as_ref().map(|path| {
            let is_drawing = |path: &Path| begins_with(path, curve::OPENING);
            Output::new(path, "a learning curve", is_drawing).force(self.force)
        });
        let checkpoint = Output::new(self.checkpoint(), "", |_| true);
        let is_taken =
            |other: &Output<'_>| other.is_same_as(&output) || other.is_same_as(&checkpoint);
        ensure!(!drawing.iter().any(is_taken), "--curve needs a file of its own");
        drawing.iter().chain([&output]).try_for_each(Output::check)?;
        let learner = self.learner(&start, common)?;

        if let Some(((part, parts), path)) = self.shard.zip(self.results.as_ref()) {
            let results = Output::new(path, "a shard of `learn`", is_shard);
            ensure!(!is_taken(&results), "--results needs a file of its own");
            results.check()?;
            results.write(learner.play_shard(if part == 0 { parts } else { part }, parts)?)?;
            return Ok(());
        }
        if self.force && self.checkpoint().exists() {
            std::fs::remove_file(self.checkpoint())
                .with_context(|| self.checkpoint().display().to_string())?;
        }
        let keep = |curve: &[Candidate], best: &Network<()>| -> Result<()> {
            output.write(best.to_bytes())?;
            Ok(drawing
                .iter()
                .try_for_each(|drawing| drawing.write(curve::svg(start.game_id(), curve)))?)
        };
        if !self.merge.is_empty() {
            let (curve, best) = learner.merge(&self.merge)?;
            keep(&curve, &best)?;
            return curve.last().map_or(Ok(()), |last| report(last, common));
        }

        let (bar, stop) = (common.progress(None), bestreply::StopHandle::new());
        bar.enable_steady_tick(Duration::from_millis(200));
        let (mut failure, mut whole) = (Ok(()), Vec::new());
        learner.stop(&stop).run_with_progress(|curve, best| {
            let Some(last) = curve.last() else { return };
            bar.set_position(last.games);
            let printed = || despite_closed_pipe(bar.suspend(|| report(last, common)));
            if let Err(error) = keep(curve, best).and_then(|()| printed()) {
                failure = Err(error);
                stop.stop();
            }
            whole = curve.to_vec();
        })?;
        bar.finish_and_clear();
        failure?;
        common.say(curve::summary(&whole, &self.output))
    }

    fn checkpoint(&self) -> PathBuf {
        self.output.with_added_extension("checkpoint")
    }

    fn learner(&self, start: &AnyRecord, common: &Common) -> Result<Learner<()>> {
        let written = (!self.from_scratch).then(|| self.from.as_deref().unwrap_or("tuned"));
        let mut learner = start.learner(written)?;
        // A network that is already there stays the best until a candidate beats it.
        if !self.force && start.fits_network(&self.output) {
            learner = learner.incumbent(&std::fs::read(&self.output)?)?;
        }
        let seed = common.seed.unwrap_or(0);
        learner = learner.checkpoint(self.checkpoint()).nodes(self.nodes).seed(seed);
        learner = self.time.into_iter().fold(learner, Learner::time);
        learner = self.games.into_iter().fold(learner, Learner::games);
        learner = self.width.into_iter().fold(learner, Learner::width);
        learner = self.threads.into_iter().fold(learner, Learner::threads);
        learner = self.round_games.into_iter().fold(learner, Learner::round_games);
        Ok(learner.note(&self.command(start, seed)))
    }

    /// The flags that decide what is learned.
    fn command(&self, start: &AnyRecord, seed: u64) -> String {
        let file_name =
            |path: &String| Path::new(path).file_name().unwrap_or_default().display().to_string();
        let words = [
            Some(format!("bestreply learn {}{}", start.game_id(), self.setup.place.flags())),
            self.from_scratch.then(|| "--from-scratch".into()),
            self.from.as_ref().map(|from| format!("--from {}", file_name(from))),
            self.time.map(|time| format!("--time {}s", time.as_secs_f64())),
            self.games.map(|games| format!("--games {games}")),
            self.round_games.map(|games| format!("--round-games {games}")),
            self.width.map(|units| format!("--width {units}")),
            self.threads.map(|threads| format!("--threads {threads}")),
            Some(format!("--nodes {} --seed {seed}", self.nodes)),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn begins_with(path: &Path, text: &str) -> bool {
    let mut start = vec![0; text.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == text.as_bytes()
}

fn report(candidate: &Candidate, common: &Common) -> Result<()> {
    let Candidate { games, seconds, score, error, teacher_score, accepted, .. } = *candidate;
    let json = json!({
        "games": games, "seconds": seconds, "score": score, "accepted": accepted,
        "score_error": error, "teacher_score": teacher_score,
    });
    let teacher = teacher_score
        .map_or(String::new(), |score| format!(", {score:.2} against the written evaluation"));
    let verdict = if accepted { "kept" } else { "refused" };
    common.emit(
        json,
        format!("{games:>8} games {seconds:>6.0} s  {verdict:<8} {score:.3} ± {error:.3} against the best{teacher}"),
    )
}

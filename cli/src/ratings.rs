//! Printing a match's ratings, and `merge`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bestreply_anygame::files::Output;
use bestreply_arena::{GameResult, Payoff, Rating, Results, Sprt, SprtState};
use clap::Args;
use serde_json::json;

use crate::Common;
use crate::output::warn;

const FORFEITS_SHOWN: usize = 5;

#[derive(Debug, Args)]
pub struct Merge {
    /// Results files of one match, such as its shards
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Also write all their games to this file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the output even if it is an input, is in use, or holds something else
    #[arg(long)]
    force: bool,
    /// Also apply a sequential test: ELO0,ELO1[,ALPHA,BETA]
    #[arg(long, allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

impl Merge {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let mut all = Results::read(&self.files[0])?;
        for path in &self.files[1..] {
            all.merge(Results::read(path)?).with_context(|| path.display().to_string())?;
        }
        ensure!(self.sprt.is_none() || all.ratings().len() == 2, "an SPRT compares two agents");
        if let Some(path) = &self.output {
            // The games that the output already has are kept.
            let joined = |path: &Path| {
                let mut joined = all.clone();
                joined.merge(Results::read(path).ok()?).ok().map(|()| joined)
            };
            let whole =
                path.is_file().then(|| joined(path)).flatten().unwrap_or_else(|| all.clone());
            Output::new(path, "a results file of this match", |path| joined(path).is_some())
                .inputs(&self.files)
                .force(self.force)
                .write(whole.to_text())?;
            all = whole;
        }
        all.warnings().iter().for_each(warn);
        let games = all.games();
        print_ratings(&all.ratings(), &games, self.sprt.map(|sprt| sprt.assess(&games)), common)
    }
}

/// With two agents the second's figures mirror the first's, so scripts get just the first.
pub(crate) fn print_ratings(
    ratings: &[Rating],
    games: &[GameResult],
    sprt: Option<SprtState>,
    common: &Common,
) -> Result<()> {
    let width = ratings.iter().map(|rating| rating.agent.chars().count()).max().unwrap_or(0).max(5);
    let verdict = sprt.map(|state| {
        state.accepted.map_or("undecided", |stronger| if stronger { "H1" } else { "H0" })
    });
    for (game, forfeit) in
        games.iter().filter_map(|game| Some((game, game.forfeit.as_ref()?))).take(FORFEITS_SHOWN)
    {
        let agent = game.seating.get(forfeit.seat).map_or("?", |&entrant| &ratings[entrant].agent);
        common.say(format!("Game {} was forfeited by {agent}: {}", game.index, forfeit.reason))?;
    }
    if !common.json {
        let columns = "games   wins  draws losses  score    Elo  95% interval  depth  s/move";
        common.say(format!("{:width$}  {columns}", "agent"))?;
    }
    for (index, rating) in ratings.iter().enumerate() {
        let Rating { agent, games, wins, draws, losses, score, elo, elo_low, elo_high, .. } =
            rating;
        let mut json = serde_json::to_value(rating)?;
        match ratings {
            [_, _] if common.json && index == 1 => break,
            [_, opponent] => json["opponent"] = serde_json::to_value(opponent)?,
            _ => {}
        }
        if let Some(SprtState { llr, bounds, .. }) = sprt {
            json["sprt"] = json!({ "llr": llr, "bounds": bounds, "result": verdict });
        }
        let text = format!(
            "{agent:width$} {games:6} {wins:6} {draws:6} {losses:6} {score:6.3} {elo:+6.0}  \
             {elo_low:+5.0} {elo_high:+6.0} {:6.1} {:7.4}",
            rating.mean_depth, rating.seconds_per_move
        );
        common.emit(json, text)?;
    }
    for rating in ratings.iter().filter(|_| !common.json) {
        if let Some(Payoff { mean, lead, margin, .. }) = rating.payoff {
            let margin = margin.map_or(String::new(), |margin| format!(" ± {margin:.2}"));
            let agent = &rating.agent;
            common
                .say(format!("{agent:width$}  mean payoff {mean:+.2}, lead {lead:+.2}{margin}"))?;
        }
    }
    if let Some((SprtState { llr, bounds: [low, high], pairs, .. }, verdict)) =
        sprt.zip(verdict).filter(|_| !common.json)
    {
        common.say(format!(
            "SPRT: {verdict} after {pairs} pairs; LLR {llr:.2} ({low:.2}, {high:.2})"
        ))?;
    }
    Ok(())
}

//! `match`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result};
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::read_text;
use bestreply_arena::{Entrant, Match, Openings, Rating, TimeControl};
use clap::{Args, value_parser};

use crate::Common;
use crate::analyse::AGENT_HELP;
use crate::setup::{Setup, find};

const MAX_OPENINGS_BYTES: u64 = 16 << 20;

#[derive(Debug, Args)]
#[command(after_help = AGENT_HELP)]
pub struct MatchCommand {
    #[command(flatten)]
    setup: Setup,
    /// Two or more agents. They share a table if it has the seats, and otherwise play in pairs
    #[arg(value_name = "AGENT", required = true, num_args = 2..)]
    agents: Vec<String>,
    /// The number of games at each table
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// A file with one opening on each line: moves, or a position
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// Random moves that open each game [default: 2 per seat and 2 more; 0 with --openings]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1000))]
    random_plies: Option<u32>,
    /// A clock for each seat, such as 10s+100ms
    #[arg(long, visible_alias = "tc", value_name = "BASE+INCREMENT")]
    clock: Option<TimeControl>,
    /// Games played at once [default: one for each processor]
    #[arg(long, visible_alias = "threads", value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    concurrency: Option<u16>,
}

impl MatchCommand {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let contest = self.arrange(games, common)?;
        let (bar, mut results) = (common.progress(Some(contest.total_games())), Vec::new());
        contest.run_with(
            |_| true,
            |result| {
                results.push(result);
                bar.inc(1);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        bar.finish_and_clear();
        results.sort_by_key(|result| result.index);
        print_ratings(&contest.ratings(&results), common)
    }

    fn arrange(&self, games: &[AnyGame], common: &Common) -> Result<Match> {
        let start = self.setup.open(games)?;
        let mut openings = match &self.openings {
            None => Openings::random(start),
            Some(path) => {
                let (text, game) =
                    (read_text(path, MAX_OPENINGS_BYTES)?, find(games, &self.setup.game)?);
                Openings::parse(&text, game, &start).with_context(|| path.display().to_string())?
            }
        };
        if let Some(plies) = self.random_plies {
            openings = openings.random_plies(plies);
        }
        let entrants =
            self.agents.iter().map(|agent| Entrant::parse(agent)).collect::<Result<_, _>>()?;
        let mut contest =
            Match::new(openings, entrants)?.games(self.games).seed(common.seed.unwrap_or(0));
        if let Some(clock) = self.clock {
            contest = contest.clock(clock);
        }
        Ok(match self.concurrency {
            Some(concurrency) => contest.concurrency(concurrency.into()),
            None => contest,
        })
    }
}

/// With two agents the second's figures mirror the first's, so scripts get just the first.
fn print_ratings(ratings: &[Rating], common: &Common) -> Result<()> {
    let width = ratings.iter().map(|rating| rating.agent.chars().count()).max().unwrap_or(0).max(5);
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
        let text = format!(
            "{agent:width$} {games:6} {wins:6} {draws:6} {losses:6} {score:6.3} {elo:+6.0}  \
             {elo_low:+5.0} {elo_high:+6.0} {:6.1} {:7.4}",
            rating.mean_depth, rating.seconds_per_move
        );
        common.emit(json, text)?;
    }
    Ok(())
}

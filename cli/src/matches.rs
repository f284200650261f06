//! `match`.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bestreply_anygame::AnyGame;
use bestreply_anygame::files::{read_text, write_atomically};
use bestreply_arena::{
    Entrant, GameResult, Match, Openings, ResultsFile, Sprt, SprtTally, TimeControl,
};
use clap::{Args, value_parser};

use crate::Common;
use crate::analyse::AGENT_HELP;
use crate::output::warn;
use crate::ratings::print_ratings;
use crate::setup::{Setup, find};

const MAX_OPENINGS_BYTES: u64 = 16 << 20;

#[derive(Debug, Args)]
#[command(after_help = AGENT_HELP)]
pub struct MatchCommand {
    #[command(flatten)]
    setup: Setup,
    /// Two or more agents. They share a table if it has the seats, and otherwise play in pairs.
    /// An outside engine is ugi:COMMAND[,time=100ms]
    #[arg(value_name = "AGENT", required = true, num_args = 2..)]
    agents: Vec<String>,
    /// The number of games at each table
    #[arg(long, value_name = "N", default_value = "100", default_value_if("sprt", clap::builder::ArgPredicate::IsPresent, "100000"), value_parser = value_parser!(u64).range(1..=1_000_000_000))]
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
    /// Stop once a sequential test is decided: ELO0,ELO1[,ALPHA,BETA]
    #[arg(long, allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Add each game to this file as it ends, and resume from the games in it
    #[arg(long, visible_aliases = ["output", "out"], value_name = "FILE")]
    results: Option<PathBuf>,
    /// Begin the results file afresh if the match cannot be resumed from it
    #[arg(long, requires = "results")]
    force: bool,
    /// Play only part I of N; `merge` joins the parts' results files
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
}

impl MatchCommand {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        ensure!(self.sprt.is_none() || self.agents.len() == 2, "an SPRT compares two agents");
        let contest = self.arrange(games, common)?;
        let opened =
            self.results.as_ref().map(|path| self.open_results(path, &contest)).transpose()?;
        let (mut file, mut results) =
            opened.map_or((None, Vec::new()), |(file, results)| (Some(file), results));
        file.iter().filter_map(ResultsFile::warning).for_each(warn);
        let (shard, shards) = self.shard.unwrap_or((0, 1));
        let is_ours = |index: u64| {
            contest.round_of(index).is_some_and(|round| round % shards == shard % shards)
        };
        results.retain(|result| is_ours(result.index));
        let done: HashSet<u64> = results.iter().map(|result| result.index).collect();

        let bar = common.progress(Some(contest.total_games().div_ceil(shards)));
        bar.set_position(done.len() as u64);
        let mut tally = self.sprt.map(|sprt| sprt.tally());
        tally.iter_mut().for_each(|tally| results.iter().for_each(|result| tally.add(result)));
        let is_decided = |tally: &Option<SprtTally>| {
            tally.as_ref().is_some_and(|tally| tally.state().accepted.is_some())
        };
        if !is_decided(&tally) {
            contest.run_with(
                |index| is_ours(index) && !done.contains(&index),
                |result| {
                    file.iter_mut().try_for_each(|file| file.append(&result))?;
                    tally.iter_mut().for_each(|tally| tally.add(&result));
                    results.push(result);
                    bar.inc(1);
                    Ok(if is_decided(&tally) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    })
                },
            )?;
        }
        bar.finish_and_clear();
        results.sort_by_key(|result| result.index);
        let state = tally.map(|tally| tally.state());
        if let Some(decided) = state.filter(|state| state.accepted.is_some()) {
            results.truncate(2 * decided.pairs);
        }
        contest.warning(&results).iter().for_each(warn);
        print_ratings(&contest.ratings(&results), &results, state, common)
    }

    fn open_results(&self, path: &Path, contest: &Match) -> Result<(ResultsFile, Vec<GameResult>)> {
        ensure!(path.is_file() || !path.exists(), "{} is not a plain file", path.display());
        let open = if self.shard.is_some() { ResultsFile::open_shard } else { ResultsFile::open };
        // A match that cannot begin must not make or replace a file.
        let rehearse = || contest.clone().games(0).run();
        if !path.exists() {
            let opened = open(path, contest)?;
            rehearse().inspect_err(|_| _ = std::fs::remove_file(path))?;
            return Ok(opened);
        }
        open(path, contest).or_else(|error| {
            ensure!(self.force, "{error}; --force replaces the file");
            rehearse()?;
            write_atomically(path, "")?;
            Ok(open(path, contest)?)
        })
    }

    fn openings(&self, games: &[AnyGame]) -> Result<Openings> {
        let text =
            self.openings.as_ref().map(|path| read_text(path, MAX_OPENINGS_BYTES)).transpose()?;
        let all_outside = self.agents.iter().all(|agent| agent.starts_with("ugi:"));
        if all_outside && find(games, &self.setup.game).is_err() {
            if self.setup.place.is_given() || self.random_plies.is_some_and(|plies| plies > 0) {
                warn(
                    "--position, --moves, --rule and --random-plies do nothing in a game that the engines referee; use --openings",
                );
            }
            return Ok(Openings::for_engines(
                &self.setup.game,
                text.as_deref().unwrap_or("startpos"),
            )?);
        }
        let start = self.setup.open(games)?;
        let Some((path, text)) = self.openings.as_ref().zip(text) else {
            let is_one_deal = start.has_hidden_hands() && !self.setup.place.is_a_start();
            return Ok(if is_one_deal { Openings::fixed(start) } else { Openings::random(start) });
        };
        Openings::parse(&text, find(games, &self.setup.game)?, &start)
            .with_context(|| path.display().to_string())
    }

    fn arrange(&self, games: &[AnyGame], common: &Common) -> Result<Match> {
        let mut openings = self.openings(games)?;
        if let Some(plies) = self.random_plies {
            openings = openings.random_plies(plies);
        }
        let entrant = |agent: &String| match self.setup.open(games) {
            Ok(start) => Entrant::parse_for(agent, &start),
            Err(_) => Entrant::parse(agent),
        };
        let entrants = self.agents.iter().map(entrant).collect::<Result<_, _>>()?;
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

pub(crate) fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    let numbers =
        text.split_once('/').and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
    numbers
        .filter(|&(index, count)| count > 0 && index <= count)
        .ok_or("expected I/N, with I from 1 to N or from 0 to N-1".into())
}

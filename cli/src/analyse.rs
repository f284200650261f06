//! `best` and `solve`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bestreply::{Limits, Line, Report};
use bestreply_anygame::{AgentSpec, AnyGame};
use clap::Args;
use serde_json::json;

use crate::Common;
use crate::insight::{TreeFile, statistics_json, statistics_text};
use crate::setup::Setup;

pub(crate) const AGENT_HELP: &str = "\
Agents:
  easy, medium, hard, expert, master, strength=0..100, random
  alphabeta, brs, brs+, paranoid, maxn, mcts, puct
  With dice: the levels, random, expectimax, brs, mcts, puct
  With hidden hands: the levels, random, ismcts, sampler
Follow one with :KEY=VALUE,... as in master:time=100ms or brs:depth=6,exact=on
  depth, nodes, time (250ms, 2s), threads, hash (MiB), eval (classic, tuned, learned or a file), lines
  exact, shuffle, and the features table, pvs, aspiration, killers, history, hints, gains,
  quiescence, reductions, pruning, grafting, extensions, null-moves, futility, deep-entries:
  each on or off. For mcts: exploration, proofs
  For puct, which mcts:eval=... also names: those two, and minimax, reuse, curve
  With dice: table, star1, star2";

#[derive(Debug, Args)]
#[command(after_help = AGENT_HELP)]
pub struct Best {
    #[command(flatten)]
    setup: Setup,
    /// Who searches
    #[arg(long, visible_alias = "level", default_value = "master")]
    agent: String,
    /// Give the best N lines, or `all`
    #[arg(long, visible_alias = "multipv", value_name = "N")]
    lines: Option<String>,
    /// Show the cost of each depth, table hits, first-move cutoffs and the branching factor
    #[arg(long, visible_alias = "stats")]
    statistics: bool,
    /// Write the top of the tree to FILE.json, or to FILE.dot for Graphviz
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// How many plies of the tree to write, up to 6
    #[arg(long, value_name = "N", default_value_t = 2, requires = "tree")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    tree_plies: u8,
    /// Replace the tree's file whatever it holds
    #[arg(long, requires = "tree")]
    force: bool,
}

impl Best {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let record = self.setup.open(games)?;
        let mut spec = record.parse_agent(&self.agent)?;
        if let Some(lines) = &self.lines {
            spec = spec.with("lines", lines)?;
        }
        let open = |path| TreeFile::open(path, spec.eval_file(), self.force);
        let tree_file = self.tree.as_deref().map(open).transpose()?;
        if tree_file.is_some() {
            spec = spec.with_tree(self.tree_plies.into());
        }
        let mut agent = record.agent(&spec, common.seed_or_random())?;
        let report = agent.search(&record, &Limits::default(), &mut |report| {
            if !common.json {
                _ = writeln!(std::io::stderr(), "{}  {}", describe(report), report.pv.join(" "));
            }
        })?;
        if let Some(file) = tree_file {
            file.write(report.tree.as_ref())?;
        }

        let mut json = json!({
            "move": report.best_move,
            "score": report.score.value(),
            "depth": report.depth,
            "nodes": report.nodes,
            "seconds": report.elapsed.as_secs_f64(),
            "pv": report.pv,
            "plies": report.score.plies_to_end(),
        });
        let mut text = format!("{}  ({})", report.best_move, describe(&report));
        if report.lines.is_empty() {
            text += &format!("\nLine: {}", report.pv.join(" "));
        } else {
            let line_json = |line: &Line<String>| json!({ "move": line.first_move, "score": line.score.value(), "pv": line.pv });
            json["lines"] = report.lines.iter().map(line_json).collect();
            text.extend(
                report
                    .lines
                    .iter()
                    .map(|line| format!("\n{:>11}  {}", line.score, line.pv.join(" "))),
            );
        }
        if self.statistics {
            json["statistics"] = statistics_json(&report.statistics);
            text += &format!("\n{}", statistics_text(&report.statistics));
        }
        common.emit(json, text)
    }
}

pub(crate) fn describe(report: &Report<String>) -> String {
    let Report { depth, score, nodes, elapsed, .. } = report;
    format!("depth {depth}, score {score}, {nodes} nodes, {:.3} s", elapsed.as_secs_f64())
}

#[derive(Debug, Args)]
pub struct Solve {
    #[command(flatten)]
    setup: Setup,
    /// Give up after this long, such as 30s [default: never]
    #[arg(long)]
    time: Option<String>,
    /// Give up after this many positions
    #[arg(long, value_name = "N")]
    nodes: Option<String>,
    /// The number of threads
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The size of the table, in MiB [default: 128]
    #[arg(long, value_name = "MIB")]
    hash: Option<String>,
    /// Settings in the form of an agent, such as alphabeta:hints=off
    #[arg(long, default_value = "alphabeta:hash=128")]
    agent: String,
}

impl Solve {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let record = self.setup.open(games)?;
        let mut spec: AgentSpec = self.agent.parse()?;
        let flags = [
            ("time", self.time),
            ("nodes", self.nodes),
            ("threads", self.threads),
            ("hash", self.hash),
        ];
        for (key, value) in flags.iter().filter_map(|(key, value)| Some((key, value.as_ref()?))) {
            spec = spec.with(key, value)?;
        }
        let solution = record.solve(&spec, &Limits::default())?;
        let (plies, seconds) = (solution.score.plies_to_end(), solution.elapsed.as_secs_f64());
        let distance = plies.map_or(String::new(), |plies| format!(" in {plies} plies"));
        common.emit(
            json!({
                "outcome": solution.verdict.to_string(),
                "plies": plies,
                "move": solution.best_move,
                "nodes": solution.nodes,
                "seconds": seconds,
            }),
            format!(
                "A {}{distance} for seat {}: play {}  ({} nodes, {seconds:.3} s)",
                solution.verdict,
                record.to_move(),
                solution.best_move,
                solution.nodes
            ),
        )
    }
}

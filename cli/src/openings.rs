//! `openings`.

use std::collections::HashSet;

use anyhow::{Result, bail};
use bestreply::{Limits, Rng};
use bestreply_anygame::{AnyGame, AnyRecord};
use clap::{Args, value_parser};
use serde_json::json;

use crate::Common;
use crate::setup::Setup;

/// The search that judges an opening, and the edge that makes one unbalanced: 60% to 85% of a point.
const JUDGE: &str = "alphabeta:nodes=5000,hash=1";
const EDGE: std::ops::RangeInclusive<i32> = 160..=700;
/// The search for openings ends when this many in a row are of no use.
const PATIENCE: u32 = 50_000;

#[derive(Debug, Args)]
pub struct OpeningsCommand {
    #[command(flatten)]
    setup: Setup,
    /// How many different openings to list
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// The random moves in each [default: 2 per seat and 4 more]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=1000))]
    random_plies: Option<u32>,
    /// Only positions of the kind that `learn` never fits a network to
    #[arg(long)]
    held_out: bool,
    /// Only positions in which a short search gives one of two sides a clear edge, but no win
    #[arg(long)]
    unbalanced: bool,
    /// Only positions in which that search gives neither side such an edge
    #[arg(long, conflicts_with = "unbalanced")]
    balanced: bool,
}

impl OpeningsCommand {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let (start, mut rng) = (self.setup.open(games)?, Rng::new(common.seed.unwrap_or(0)));
        let plies = self.random_plies.unwrap_or(2 * start.seats() as u32 + 4);
        let is_judged = self.balanced || self.unbalanced;
        let edges = if self.balanced { 0..=EDGE.start() - 1 } else { EDGE };
        let mut judge = is_judged.then(|| start.agent(&JUDGE.parse()?, 0)).transpose()?;
        let (mut seen, mut found, mut misses) = (HashSet::new(), 0, 0);
        while found < self.count {
            misses += 1;
            if misses > PATIENCE {
                bail!("there seem to be only {found} such openings; try more --random-plies");
            }
            let record = after_random_moves(&start, plies, &mut rng)?;
            let is_wanted = record.outcome().is_none() && (!self.held_out || record.is_held_out());
            if !is_wanted || !seen.insert(record.position()) {
                continue;
            }
            if let Some(judge) = &mut judge {
                let score = judge.search(&record, &Limits::default(), &mut |_| {})?.score;
                if !edges.contains(&score.value().abs()) {
                    continue;
                }
            }
            common.emit(json!({ "position": record.position() }), record.position())?;
            (found, misses) = (found + 1, 0);
        }
        Ok(())
    }
}

fn after_random_moves(start: &AnyRecord, plies: u32, rng: &mut Rng) -> Result<AnyRecord> {
    let mut record = start.clone();
    for _ in 0..plies {
        let moves = record.legal_moves();
        let Some(mv) = moves.get(rng.below(moves.len())) else { break };
        record.play(mv)?;
    }
    Ok(record)
}

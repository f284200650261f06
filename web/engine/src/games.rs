//! Replaying the page's game, and searching it.

use std::error::Error;
use std::fmt;

use bestreply::{Limits, Report};
use bestreply_anygame::{AnyAgent, AnyGame, AnyRecord};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Answer;

/// A game, its first position and the moves since.
#[derive(Debug, Deserialize)]
pub(crate) struct Line {
    game: String,
    position: String,
    moves: Vec<String>,
}

pub(crate) fn find(id: &str) -> Result<AnyGame, String> {
    bestreply_catalog::find(id).ok_or_else(|| format!("there is no game called `{id}`"))
}

#[derive(Default)]
pub(crate) struct Games {
    /// The last line, with its first position as the page spelt it. The next mostly extends it.
    last: Option<(String, AnyRecord)>,
    /// By seat and specification, so that each keeps its table between moves.
    agents: Vec<((usize, String), Box<dyn AnyAgent>)>,
}

impl Games {
    pub fn replay(&mut self, line: &Line) -> Result<&AnyRecord, Box<dyn Error>> {
        let is_same = |(start, record): &(String, AnyRecord)| {
            *start == line.position && record.game_id() == line.game
        };
        let last = match self.last.take().filter(is_same) {
            Some(last) => last,
            None => {
                self.agents.clear();
                (line.position.clone(), find(&line.game)?.open(&line.position)?)
            }
        };
        let (_, record) = self.last.insert(last);
        let played = record.moves();
        let shared = played.iter().zip(&line.moves).take_while(|(a, b)| a == b).count();
        (shared..played.len()).for_each(|_| _ = record.undo());
        for mv in &line.moves[shared..] {
            record.play(mv)?;
        }
        Ok(record)
    }

    pub fn think(
        &mut self,
        line: &Line,
        spec: &str,
        seed: u64,
        progress: &mut dyn FnMut(String),
    ) -> Answer {
        let record = self.replay(line)?.clone();
        let key = (record.to_move(), spec.to_owned());
        if self.agents.iter().all(|(known, _)| *known != key) {
            // One agent a seat bounds the memory.
            self.agents.retain(|((seat, _), _)| *seat != key.0);
            self.agents.push((key.clone(), record.agent(&spec.parse()?, seed)?));
        }
        let (_, agent) =
            self.agents.iter_mut().find(|(known, _)| *known == key).ok_or("no agent")?;
        let mut relay = |report: &Report<String>| progress(thought(report).to_string());
        Ok(thought(&agent.search(&record, &Limits::default(), &mut relay)?))
    }
}

fn thought(report: &Report<String>) -> Value {
    json!({
        "move": report.best_move,
        "score": report.score.value(),
        "pliesToEnd": report.score.plies_to_end(),
        "depth": report.depth,
        "line": report.pv,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
    })
}

impl fmt::Debug for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Games").field("last", &self.last).finish_non_exhaustive()
    }
}

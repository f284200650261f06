//! Reading a file of boards for a command, and `bridge read`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use bestreply_bridge_dds::{Board, Boards, ReadError};
use bestreply_cli::Common;
use serde_json::{Value, json};

use super::display;

/// The records of a file. It reports each fault as it passes, and remembers any bad board.
pub struct Source {
    name: String,
    boards: Boards<Box<dyn BufRead>>,
    records: usize,
    faults: usize,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
        let input: Box<dyn BufRead> = match name.as_str() {
            "-" => Box::new(io::stdin().lock()),
            _ => Box::new(BufReader::new(
                File::open(path).with_context(|| format!("cannot read {name}"))?,
            )),
        };
        Ok(Self { name, boards: Boards::new(input), records: 0, faults: 0 })
    }

    /// Status 2 if any board was bad.
    pub fn finish(self) -> Result<ExitCode> {
        ensure!(self.records > 0, "{} has no boards; it must be PBN or LIN", self.name);
        Ok(if self.faults == 0 { ExitCode::SUCCESS } else { ExitCode::from(2) })
    }
}

impl Iterator for Source {
    type Item = Result<Board, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.boards.next()?;
        self.records += 1;
        let (severity, faults) = match &record {
            Ok(board) => ("warning", board.warnings.as_slice()),
            Err(error) => ("error", std::slice::from_ref(error)),
        };
        for fault in faults {
            _ = writeln!(io::stderr(), "{severity}: {}: {fault}", self.name);
        }
        self.faults += usize::from(record.is_err());
        Some(record)
    }
}

/// The file that `path` reads, since the shell may have opened an output as standard input.
pub fn input_file(path: &Path) -> &Path {
    if path == "-" { Path::new("/dev/stdin") } else { path }
}

/// The fields that say which board this is. A name that is a number is given as one.
pub fn identity(board: &Board) -> Value {
    let name = board
        .name
        .parse::<u64>()
        .map_or_else(|_| json!(Some(&board.name).filter(|name| !name.is_empty())), Value::from);
    json!({
        "board": name,
        "dealer": board.dealer.to_string(),
        "vul": board.vulnerability.to_string(),
        "deal": board.deal.to_string(),
    })
}

pub fn read(path: &Path, common: &Common) -> Result<ExitCode> {
    let mut source = Source::open(path)?;
    source.by_ref().flatten().try_for_each(|board| print(&board, common))?;
    source.finish()
}

/// The board's [`identity`], contract and declarer.
pub fn heading(board: &Board) -> Value {
    let contract = board
        .contract
        .map(|contract| contract.to_string())
        .or(board.passed_out.then(|| "Pass".into()));
    let mut json = identity(board);
    json["contract"] = json!(contract);
    json["declarer"] = json!(board.declarer.map(|seat| seat.to_string()));
    json
}

pub fn print(board: &Board, common: &Common) -> Result<()> {
    let mut json = heading(board);
    json["auction"] = board.auction.calls().map(|(_, call)| call.to_string()).collect();
    json["play"] = board.cards().map(|(_, card)| card.to_string()).collect();
    json["result"] = json!(board.result);
    json["strain"] = json!(board.strain.map(|strain| strain.to_string()));
    json["leader"] = json!(board.play.map(|play| play.first_leader().to_string()));
    json["warnings"] = board.warnings.iter().map(ToString::to_string).collect();
    common.emit(json, display::board(board) + &display::record(board))
}

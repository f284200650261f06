//! `bridge record`: a hand record to print.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bestreply_anygame::files::Output;
use bestreply_bridge_dds::{Board, HAND_RECORD_START, HandRecord, SolverPool};
use bestreply_cli::{Common, despite_closed_pipe};
use clap::Args;

use super::boards::{Source, input_file};
use super::{SolverFlags, table};

#[derive(Args)]
pub struct Record {
    /// A PBN or LIN file, or - for standard input
    file: PathBuf,
    /// The HTML file to write [default: standard output]
    #[arg(long, short, visible_alias = "html", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that is not a hand record
    #[arg(long, requires = "output")]
    force: bool,
    /// The heading of the page
    #[arg(long, default_value = "Hand record")]
    title: String,
    #[command(flatten)]
    solvers: SolverFlags,
}

impl Record {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        let (pool, mut source) = (self.solvers.pool()?, Source::open(&self.file)?);
        match self.output.as_deref().filter(|&path| path != "-") {
            None => {
                ensure!(!common.json, "with --json, give the page a file with --output");
                self.write(&mut source, &pool, io::stdout().lock(), common)?;
            }
            Some(path) => Output::new(path, "a hand record", is_hand_record)
                .inputs([input_file(&self.file)])
                .force(self.force)
                .write_with(|file| self.write(&mut source, &pool, file, common))?,
        }
        source.finish()
    }

    fn write(
        &self,
        source: &mut Source,
        pool: &SolverPool,
        output: impl Write,
        common: &Common,
    ) -> Result<()> {
        // A board that was played at several tables is printed once.
        let mut seen = HashSet::new();
        let is_new = |b: &Board| seen.insert((b.name.clone(), b.deal, b.dealer, b.vulnerability));
        let mut boards = source.flatten().filter(is_new).map(Ok).peekable();
        ensure!(
            boards.peek().is_some(),
            "{} has no boards; it must be PBN or LIN",
            self.file.display()
        );
        let mut record = HandRecord::new(BufWriter::new(output), &self.title)?;
        table::for_each_table(&mut boards, pool, common, |solved| {
            let (board, tricks) = solved.map_err(Clone::clone)?;
            if common.json {
                despite_closed_pipe(table::print(board, tricks, common))?;
            }
            Ok(record.write(board, tricks)?)
        })?;
        Ok(record.finish().map(drop)?)
    }
}

fn is_hand_record(path: &Path) -> bool {
    let mut start = [0; HAND_RECORD_START.len()];
    let read = File::open(path).and_then(|mut file| file.read_exact(&mut start));
    read.is_ok() && start == HAND_RECORD_START.as_bytes()
}

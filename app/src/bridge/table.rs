//! `bridge table`.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bestreply_anygame::files::Output;
use bestreply_bridge_dds::{
    Board, Deal, PbnWriter, ReadError, Seat, SolverPool, Vulnerability, is_pbn,
};
use bestreply_cli::{Common, despite_closed_pipe};
use clap::{Args, value_parser};
use serde_json::json;

use super::boards::{Source, identity};
use super::display;

/// Boards are solved this many at a time for each thread, so that a file of any size streams.
const BATCH: usize = 16;

#[derive(Args)]
pub struct Table {
    /// A PBN or LIN file, or - for standard input
    #[arg(required_unless_present = "deal", conflicts_with_all = ["deal", "dealer", "vul"])]
    file: Option<PathBuf>,
    /// One deal instead, as in "N:AKQ.432.T98.7654 ..."
    #[arg(long)]
    deal: Option<Deal>,
    /// The dealer of that deal [default: N]
    #[arg(long, value_name = "SEAT")]
    dealer: Option<Seat>,
    /// Its vulnerability: None, NS, EW or All [default: None]
    #[arg(long, allow_hyphen_values = true)]
    vul: Option<Vulnerability>,
    /// Also write the boards to this PBN file, each with its OptimumResultTable
    #[arg(long, short, visible_alias = "pbn", value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace the input, or a file that is not PBN
    #[arg(long, requires = "output")]
    force: bool,
    /// The number of threads [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The most memory for each thread's table, in MiB
    #[arg(long, visible_alias = "hash", value_name = "MIB", default_value_t = 96)]
    memory: usize,
}

impl Table {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        super::use_threads(self.threads)?;
        let pool = SolverPool::with_memory(self.memory)?;
        let mut source = self.file.as_deref().map(Source::open).transpose()?;
        let single = self.deal.map(|deal| {
            let mut board = Board::new("", deal);
            (board.dealer, board.vulnerability) =
                (self.dealer.unwrap_or(Seat::North), self.vul.unwrap_or_default());
            Ok(board)
        });
        let mut records = source.iter_mut().flatten().chain(single);
        match &self.output {
            None => _ = solve_all(&mut records, &pool, None, common)?,
            Some(path) => self.guard(path).write_with(|file| {
                let mut buffer = BufWriter::new(file);
                let mut pbn = PbnWriter::new(&mut buffer as &mut dyn Write)?;
                ensure!(
                    solve_all(&mut records, &pool, Some(&mut pbn), common)?,
                    "cannot write {}: the input has no boards, or a part that could not be copied",
                    path.display()
                );
                Ok(buffer.flush()?)
            })?,
        }
        source.map_or(Ok(ExitCode::SUCCESS), Source::finish)
    }

    fn guard(&self, path: &Path) -> Output<'static> {
        let is_own_kind =
            |path: &Path| File::open(path).is_ok_and(|file| is_pbn(BufReader::new(file)));
        // The shell may have opened the output as standard input.
        let input = self
            .file
            .as_deref()
            .map(|file| if file == "-" { Path::new("/dev/stdin") } else { file });
        Output::new(path, "a PBN file", is_own_kind).inputs(input).force(self.force)
    }
}

/// Answers whether `pbn` got everything that was read, so that it is safe to replace the input.
fn solve_all(
    records: &mut dyn Iterator<Item = Result<Board, ReadError>>,
    pool: &SolverPool,
    mut pbn: Option<&mut PbnWriter<&mut dyn Write>>,
    common: &Common,
) -> Result<bool> {
    let (bar, mut solved, mut is_whole) = (common.progress(None), 0, true);
    loop {
        let batch: Vec<_> = records.take(BATCH * rayon::current_num_threads()).collect();
        if batch.is_empty() {
            bar.finish_and_clear();
            return Ok(is_whole && solved > 0);
        }
        // The rooms of a match share their deals.
        let mut deals: Vec<Deal> = batch.iter().flatten().map(|board| board.deal).collect();
        deals.dedup();
        let tables = pool.tables(&deals, || bar.tick());
        for record in &batch {
            let board = match record {
                Ok(board) => board,
                Err(error) => {
                    is_whole &= !error.text.is_empty();
                    pbn.as_mut().map_or(Ok(()), |pbn| pbn.copy(error))?;
                    continue;
                }
            };
            let table =
                tables[deals.iter().position(|&deal| deal == board.deal).unwrap_or_default()];
            let par =
                (board.deal.size() == 13).then(|| table.par(board.dealer, board.vulnerability));
            let contracts = par.iter().flat_map(|par| &par.contracts);
            let mut json = identity(board);
            json["tricks"] = json!(table.entries());
            json["par_ns"] = json!(par.as_ref().map(|par| par.score_ns));
            json["par_contracts"] =
                contracts.map(|(contract, seat)| format!("{contract}-{seat}")).collect();
            let printed = bar.suspend(|| {
                common.emit(json, display::board(board) + &display::table(&table, par.as_ref()))
            });
            match &mut pbn {
                None => printed?,
                Some(pbn) => {
                    despite_closed_pipe(printed)?;
                    pbn.write(board, Some(&table))?;
                }
            }
            bar.inc(1);
            solved += 1;
        }
    }
}

//! `bridge table`.

use std::fs::File;
use std::io::{BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use bestreply_anygame::files::Output;
use bestreply_bridge_dds::{
    Board, Deal, PbnWriter, ReadError, Seat, SolverPool, TrickTable, Vulnerability, is_pbn,
};
use bestreply_cli::{Common, despite_closed_pipe};
use clap::Args;
use serde_json::json;

use super::boards::{Source, identity, input_file};
use super::{SolverFlags, display};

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
    #[command(flatten)]
    solvers: SolverFlags,
}

impl Table {
    pub fn run(self, common: &Common) -> Result<ExitCode> {
        let pool = self.solvers.pool()?;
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
        let input = self.file.as_deref().map(input_file);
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
    let (mut has_boards, mut is_whole) = (false, true);
    for_each_table(records, pool, common, |record| {
        match (record, &mut pbn) {
            (Ok((board, table)), None) => print(board, table, common)?,
            (Ok((board, table)), Some(pbn)) => {
                despite_closed_pipe(print(board, table, common))?;
                pbn.write(board, Some(table))?;
                has_boards = true;
            }
            (Err(error), pbn) => {
                is_whole &= !error.text.is_empty();
                pbn.as_mut().map_or(Ok(()), |pbn| pbn.copy(error))?;
            }
        }
        Ok(())
    })?;
    Ok(is_whole && has_boards)
}

/// Solves the boards on all threads, and hands over each record in its turn.
pub fn for_each_table(
    records: &mut dyn Iterator<Item = Result<Board, ReadError>>,
    pool: &SolverPool,
    common: &Common,
    mut take: impl FnMut(Result<(&Board, &TrickTable), &ReadError>) -> Result<()>,
) -> Result<()> {
    let bar = common.progress(None);
    while let Some(batch) = super::next_batch(records) {
        // The rooms of a match share their deals.
        let mut deals: Vec<Deal> = batch.iter().flatten().map(|board| board.deal).collect();
        deals.dedup();
        let tables = pool.tables(&deals, || bar.tick());
        let place = |board: &Board| deals.iter().position(|&deal| deal == board.deal);
        for record in &batch {
            let solved = record.as_ref().map(|board| (board, &tables[place(board).unwrap_or(0)]));
            bar.suspend(|| take(solved))?;
            bar.inc(record.is_ok().into());
        }
    }
    bar.finish_and_clear();
    Ok(())
}

pub fn print(board: &Board, table: &TrickTable, common: &Common) -> Result<()> {
    let par = (board.deal.size() == 13).then(|| table.par(board.dealer, board.vulnerability));
    let contracts = par.iter().flat_map(|par| &par.contracts);
    let mut json = identity(board);
    json["tricks"] = json!(table.entries());
    json["par_ns"] = json!(par.as_ref().map(|par| par.score_ns));
    json["par_contracts"] =
        contracts.map(|(contract, seat)| format!("{contract}-{seat}")).collect();
    common.emit(json, display::board(board) + &display::table(table, par.as_ref()))
}

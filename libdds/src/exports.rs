//! The functions of `include/dll.h`, which says what each does.
//!
//! Safety: exporting them unmangled is sound as long as a program links one library with these
//! names. A pointer arrives as an optional reference, so C must pass null, or a whole structure that
//! nothing else uses during the call. Every bit pattern of those structures is valid.

#![allow(unsafe_code, non_snake_case)]

use crate::encoding::c_string;
use crate::fault::{self, Fault, Result, guarded, present, require};
use crate::pbn::{self, Form};
use crate::solve::{self, Question};
use crate::trace::{self, Trace};
use crate::types::*;
use crate::workers::{self, Workers};
use crate::{info, par, tables};

/// Stores what `make` gives where `output` points, and returns the code.
fn store<T>(output: Option<&mut T>, make: impl FnOnce() -> Result<T>) -> i32 {
    guarded(|| {
        *present(output)? = make()?;
        Ok(())
    })
}

/// Limits the threads, where 0 is one for each processor.
#[unsafe(no_mangle)]
pub extern "system" fn SetMaxThreads(threads: i32) {
    SetResources(0, threads);
}

/// Turns threads off, with 0, or on.
#[unsafe(no_mangle)]
pub extern "system" fn SetThreading(system: i32) -> i32 {
    guarded(|| workers::set_threading(system))
}

/// Limits the memory and the threads.
#[unsafe(no_mangle)]
pub extern "system" fn SetResources(mib: i32, threads: i32) {
    guarded(|| {
        workers::set_resources(mib, threads);
        Ok(())
    });
}

/// Gives back the solvers' memory until they are next used.
#[unsafe(no_mangle)]
pub extern "system" fn FreeMemory() {
    guarded(|| {
        Workers::current().free_memory();
        Ok(())
    });
}

/// Describes the library and its settings.
#[unsafe(no_mangle)]
pub extern "system" fn GetDDSInfo(info: Option<&mut DdsInfo>) {
    store(info, || Ok(info::info()));
}

/// Puts a return code into words.
#[unsafe(no_mangle)]
pub extern "system" fn ErrorMessage(code: i32, line: Option<&mut [u8; 80]>) {
    store(line, || Ok(c_string(fault::message(code))));
}

/// Finds the best cards of a position, or scores them all.
#[unsafe(no_mangle)]
pub extern "system" fn SolveBoard(
    position: Position,
    target: i32,
    solutions: i32,
    mode: i32,
    answer: Option<&mut FutureTricks>,
    thread: i32,
) -> i32 {
    store(answer, || {
        let question = Question::new(&position, target, solutions, mode);
        Workers::current().run(thread, &question, Question::answer)
    })
}

/// As [`SolveBoard`].
#[unsafe(no_mangle)]
pub extern "system" fn SolveBoardPBN(
    position: Position<PbnText>,
    target: i32,
    solutions: i32,
    mode: i32,
    answer: Option<&mut FutureTricks>,
    thread: i32,
) -> i32 {
    store(answer, || {
        let question = Question::new(&pbn::position(&position)?, target, solutions, mode);
        Workers::current().run(thread, &question, Question::answer)
    })
}

/// [`SolveBoardPBN`] for many positions, on all threads.
#[unsafe(no_mangle)]
pub extern "system" fn SolveAllBoards(
    boards: Option<&Boards<PbnText>>,
    solved: Option<&mut List<FutureTricks>>,
) -> i32 {
    solve_in_chunks(boards, solved, 1)
}

/// [`SolveBoard`] for many positions. DDS added this after 2.9.0, and endplay calls it.
#[unsafe(no_mangle)]
pub extern "system" fn SolveAllBoardsBin(
    boards: Option<&Boards>,
    solved: Option<&mut List<FutureTricks>>,
) -> i32 {
    solve_in_chunks(boards, solved, 1)
}

/// As [`SolveAllBoards`].
#[unsafe(no_mangle)]
pub extern "system" fn SolveAllChunks(
    boards: Option<&Boards<PbnText>>,
    solved: Option<&mut List<FutureTricks>>,
    chunk_size: i32,
) -> i32 {
    solve_in_chunks(boards, solved, chunk_size)
}

/// As [`SolveAllBoards`].
#[unsafe(no_mangle)]
pub extern "system" fn SolveAllChunksPBN(
    boards: Option<&Boards<PbnText>>,
    solved: Option<&mut List<FutureTricks>>,
    chunk_size: i32,
) -> i32 {
    solve_in_chunks(boards, solved, chunk_size)
}

/// As [`SolveAllBoardsBin`].
#[unsafe(no_mangle)]
pub extern "system" fn SolveAllChunksBin(
    boards: Option<&Boards>,
    solved: Option<&mut List<FutureTricks>>,
    chunk_size: i32,
) -> i32 {
    solve_in_chunks(boards, solved, chunk_size)
}

/// As in DDS, the size of a chunk is checked and then ignored.
fn solve_in_chunks(
    boards: Option<&Boards<impl Form<Holdings>>>,
    solved: Option<&mut List<FutureTricks>>,
    chunk_size: i32,
) -> i32 {
    guarded(|| {
        require(chunk_size >= 1, Fault::ChunkSize)?;
        solve::many(present(boards)?, present(solved)?)
    })
}

/// Finds every declarer's tricks in every strain, on all threads.
#[unsafe(no_mangle)]
pub extern "system" fn CalcDDtable(deal: TableDeal, table: Option<&mut TableResults>) -> i32 {
    guarded(|| tables::one(&deal, present(table)?))
}

/// As [`CalcDDtable`].
#[unsafe(no_mangle)]
pub extern "system" fn CalcDDtablePBN(deal: TableDealPbn, table: Option<&mut TableResults>) -> i32 {
    guarded(|| tables::one(&deal, present(table)?))
}

/// [`CalcDDtable`] for many deals, and [`Par`] too if `mode` is a vulnerability.
#[unsafe(no_mangle)]
pub extern "system" fn CalcAllTables(
    deals: Option<&List<TableDeal>>,
    mode: i32,
    left_out: Option<&[i32; 5]>,
    tables: Option<&mut List<TableResults>>,
    pars: Option<&mut [ParResults; MAX_TABLES]>,
) -> i32 {
    guarded(|| tables::many(present(deals)?, mode, present(left_out)?, present(tables)?, pars))
}

/// As [`CalcAllTables`].
#[unsafe(no_mangle)]
pub extern "system" fn CalcAllTablesPBN(
    deals: Option<&List<TableDealPbn>>,
    mode: i32,
    left_out: Option<&[i32; 5]>,
    tables: Option<&mut List<TableResults>>,
    pars: Option<&mut [ParResults; MAX_TABLES]>,
) -> i32 {
    guarded(|| tables::many(present(deals)?, mode, present(left_out)?, present(tables)?, pars))
}

/// The par for each side to open, as a line of text.
#[unsafe(no_mangle)]
pub extern "system" fn Par(
    table: Option<&TableResults>,
    par: Option<&mut ParResults>,
    vulnerability: i32,
) -> i32 {
    store(par, || par::for_sides_as_lines(present(table)?, vulnerability))
}

/// [`CalcDDtable`], and then [`Par`].
#[unsafe(no_mangle)]
pub extern "system" fn CalcPar(
    deal: TableDeal,
    vulnerability: i32,
    table: Option<&mut TableResults>,
    par: Option<&mut ParResults>,
) -> i32 {
    solve_with_par(&deal, vulnerability, table, par)
}

/// As [`CalcPar`], with the arguments in another order.
#[unsafe(no_mangle)]
pub extern "system" fn CalcParPBN(
    deal: TableDealPbn,
    table: Option<&mut TableResults>,
    vulnerability: i32,
    par: Option<&mut ParResults>,
) -> i32 {
    solve_with_par(&deal, vulnerability, table, par)
}

fn solve_with_par(
    deal: &TableDeal<impl Form<Holdings>>,
    vulnerability: i32,
    table: Option<&mut TableResults>,
    par: Option<&mut ParResults>,
) -> i32 {
    store(par, || {
        let table = present(table)?;
        tables::one(deal, table)?;
        par::for_sides_as_lines(table, vulnerability)
    })
}

/// The par for each side to open, with a word for each contract.
#[unsafe(no_mangle)]
pub extern "system" fn SidesPar(
    table: Option<&TableResults>,
    pars: Option<&mut [ParResultsDealer; 2]>,
    vulnerability: i32,
) -> i32 {
    // DDS spells out the blank contract of a board passed out.
    store(pars, || Ok(par::for_sides(present(table)?, vulnerability)?.map(|par| par.words("0N-N"))))
}

/// The par for each side to open, as numbers.
#[unsafe(no_mangle)]
pub extern "system" fn SidesParBin(
    table: Option<&TableResults>,
    pars: Option<&mut [ParResultsMaster; 2]>,
    vulnerability: i32,
) -> i32 {
    store(pars, || Ok(par::for_sides(present(table)?, vulnerability)?.map(|par| par.binary())))
}

/// The par for a dealer, with a word for each contract.
#[unsafe(no_mangle)]
pub extern "system" fn DealerPar(
    table: Option<&TableResults>,
    par: Option<&mut ParResultsDealer>,
    dealer: i32,
    vulnerability: i32,
) -> i32 {
    store(par, || Ok(par::for_dealer(present(table)?, dealer, vulnerability)?.words("pass")))
}

/// The par for a dealer, as numbers.
#[unsafe(no_mangle)]
pub extern "system" fn DealerParBin(
    table: Option<&TableResults>,
    par: Option<&mut ParResultsMaster>,
    dealer: i32,
    vulnerability: i32,
) -> i32 {
    store(par, || Ok(par::for_dealer(present(table)?, dealer, vulnerability)?.binary_from_words()))
}

/// Puts what [`DealerParBin`] gave into words.
///
/// # Safety
/// `text` must be null, or have room for the words: 80 bytes hold any par that this library gives.
#[unsafe(no_mangle)]
pub unsafe extern "system" fn ConvertToDealerTextFormat(
    par: Option<&ParResultsMaster>,
    text: *mut u8,
) -> i32 {
    guarded(|| {
        require(!text.is_null(), Fault::Unknown)?;
        let words = par::dealer_text(present(par)?)? + "\0";
        // SAFETY: the caller has made room, and `words` is ours alone, so they do not overlap.
        unsafe { text.copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        Ok(())
    })
}

/// Puts what [`SidesParBin`] gave into words.
#[unsafe(no_mangle)]
pub extern "system" fn ConvertToSidesTextFormat(
    pars: Option<&[ParResultsMaster; 2]>,
    texts: Option<&mut ParTextResults>,
) -> i32 {
    store(texts, || par::sides_text(present(pars)?))
}

/// Finds declarer's tricks before and after each card played.
#[unsafe(no_mangle)]
pub extern "system" fn AnalysePlayBin(
    position: Position,
    trace: PlayTraceBin,
    solved: Option<&mut SolvedPlay>,
    thread: i32,
) -> i32 {
    store(solved, || Workers::current().run(thread, &Trace::new(&position, &trace), Trace::analyse))
}

/// As [`AnalysePlayBin`].
#[unsafe(no_mangle)]
pub extern "system" fn AnalysePlayPBN(
    position: Position<PbnText>,
    trace: PlayTracePbn,
    solved: Option<&mut SolvedPlay>,
    thread: i32,
) -> i32 {
    store(solved, || {
        let trace = Trace::new(&pbn::position(&position)?, &trace.binary()?);
        Workers::current().run(thread, &trace, Trace::analyse)
    })
}

/// [`AnalysePlayBin`] for many boards, on all threads.
#[unsafe(no_mangle)]
pub extern "system" fn AnalyseAllPlaysBin(
    boards: Option<&Boards>,
    traces: Option<&List<PlayTraceBin>>,
    solved: Option<&mut List<SolvedPlay>>,
    _chunk_size: i32,
) -> i32 {
    guarded(|| trace::many(present(boards)?, present(traces)?, present(solved)?))
}

/// As [`AnalyseAllPlaysBin`].
#[unsafe(no_mangle)]
pub extern "system" fn AnalyseAllPlaysPBN(
    boards: Option<&Boards<PbnText>>,
    traces: Option<&List<PlayTracePbn>>,
    solved: Option<&mut List<SolvedPlay>>,
    _chunk_size: i32,
) -> i32 {
    guarded(|| trace::many(present(boards)?, present(traces)?, present(solved)?))
}

//! The C entry points. The fuzzer aborts at a panic, so one that the library would catch shows too.
#![no_main]

use bestreply::Rng;
use bestreply_bridge_dds::{Deal, Seat, Suit};
use dds::*;
use libfuzzer_sys::arbitrary::{Result, Unstructured};

/// More cards than this in a hand would leave little time for anything but solving.
const MOST_CARDS: usize = 6;

/// Mostly near the range that is allowed, and sometimes anything.
fn number(input: &mut Unstructured, most: i32) -> Result<i32> {
    if input.ratio(15, 16)? { input.int_in_range(-1..=most + 1) } else { input.arbitrary() }
}

fn numbers<const COUNT: usize>(input: &mut Unstructured, most: i32) -> [i32; COUNT] {
    [(); COUNT].map(|()| number(input, most).unwrap_or(0))
}

/// A sound ending in both forms, with a few bits or bytes then changed.
fn hands(input: &mut Unstructured) -> Result<(Holdings, PbnText)> {
    let deal = Deal::random(input.int_in_range(1..=MOST_CARDS)?, &mut Rng::new(input.arbitrary()?));
    let mut holdings: Holdings = Seat::ALL.map(|seat| {
        let holding = |suit| deal[seat].suit(suit).cards().map(|card| 1 << card.rank()).sum();
        [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs].map(holding)
    });
    let written = deal.to_string().into_bytes();
    let mut text: PbnText = std::array::from_fn(|at| written.get(at).copied().unwrap_or(0));
    for _ in 0..input.int_in_range(0..=4)? {
        holdings.as_flattened_mut()[input.choose_index(16)?] ^= 1 << input.choose_index(32)?;
        text[input.choose_index(80)?] = input.arbitrary()?;
    }
    Ok((holdings, text))
}

fn list<T: Copy>(count: i32, item: T) -> List<T> {
    List { count, items: [item; MAX_BOARDS] }
}

fn boards<Cards: Copy>(count: i32, position: Position<Cards>, asked: [i32; 3]) -> Boards<Cards> {
    let [targets, solutions, modes] = asked.map(|value| [value; MAX_BOARDS]);
    Boards { positions: list(count, position), targets, solutions, modes }
}

fn positions(input: &mut Unstructured) -> Result<()> {
    let ((cards, text), [trump, first, count, thread]) = (hands(input)?, numbers(input, 3));
    let (trick_suits, trick_ranks) = (numbers(input, 3), numbers(input, 14));
    let binary = Position { trump, first, trick_suits, trick_ranks, cards };
    let pbn = Position { trump, first, trick_suits, trick_ranks, cards: text };
    let asked @ [target, solutions, mode] = numbers(input, 3);
    let (binaries, pbns) = (boards(count, binary, asked), boards(count, pbn, asked));
    let mut answers = list(0, FutureTricks::default());
    SolveBoard(binary, target, solutions, mode, answers.items.first_mut(), thread);
    SolveBoardPBN(pbn, target, solutions, mode, answers.items.first_mut(), thread);
    SolveAllBoardsBin(Some(&binaries), Some(&mut answers));
    SolveAllChunks(Some(&pbns), Some(&mut answers), thread);

    let number = number(input, 52)?;
    let trace = PlayTraceBin { number, suits: numbers(input, 3), ranks: numbers(input, 14) };
    let words = PlayTracePbn { number, cards: input.arbitrary()? };
    let mut solved = list(0, SolvedPlay { number: 0, tricks: [0; 53] });
    AnalysePlayBin(binary, trace, solved.items.first_mut(), thread);
    AnalysePlayPBN(pbn, words, solved.items.first_mut(), thread);
    AnalyseAllPlaysBin(Some(&binaries), Some(&list(count, trace)), Some(&mut solved), 1);
    AnalyseAllPlaysPBN(Some(&pbns), Some(&list(count, words)), Some(&mut solved), 1);
    Ok(())
}

fn tables(input: &mut Unstructured) -> Result<()> {
    let ((cards, text), [count, mode]) = (hands(input)?, numbers(input, 3));
    let (binary, pbn, left_out) =
        (TableDeal { cards }, TableDeal { cards: text }, numbers(input, 0));
    let mut tables = list(0, TableResults::default());
    let mut pars = [ParResults { scores: [[0; 16]; 2], contracts: [[0; 128]; 2] }; MAX_TABLES];
    CalcPar(binary, mode, tables.items.first_mut(), pars.first_mut());
    CalcParPBN(pbn, tables.items.first_mut(), mode, pars.first_mut());
    CalcAllTables(Some(&list(count, binary)), mode, Some(&left_out), Some(&mut tables), None);
    let deals = list(count, pbn);
    CalcAllTablesPBN(Some(&deals), mode, Some(&left_out), Some(&mut tables), Some(&mut pars));
    Ok(())
}

fn pars(input: &mut Unstructured) -> Result<()> {
    let tricks = input.arbitrary::<[[u8; 4]; 5]>()?.map(|row| row.map(|n| i32::from(n % 14)));
    let (table, [dealer, vulnerability]) = (TableResults { tricks }, numbers(input, 3));
    let (mut words, mut pars) =
        ([ParResultsDealer::default(); 2], [ParResultsMaster::default(); 2]);
    DealerPar(Some(&table), words.first_mut(), dealer, vulnerability);
    SidesPar(Some(&table), Some(&mut words), vulnerability);
    DealerParBin(Some(&table), pars.first_mut(), dealer, vulnerability);
    let mut line = [0; 400];
    // SAFETY: the line is longer than any par.
    unsafe { ConvertToDealerTextFormat(pars.first(), line.as_mut_ptr()) };
    assert!(line[..80].contains(&0));

    SidesParBin(Some(&table), Some(&mut pars), vulnerability);
    let [undertricks, overtricks, level, denomination, seats, number, score] = numbers(input, 10);
    pars[1].contracts[0] = ContractType { undertricks, overtricks, level, denomination, seats };
    (pars[1].number, pars[1].score) = (number, score);
    let mut texts = ParTextResults { texts: [[0; 128]; 2], equal: 0 };
    ConvertToSidesTextFormat(Some(&pars), Some(&mut texts));
    Ok(())
}

fn settings(input: &mut Unstructured) -> Result<()> {
    let [system, mib, threads, code] = numbers(input, 100);
    SetThreading(system);
    SetResources(mib, threads);
    FreeMemory();
    ErrorMessage(code, Some(&mut [0; 80]));
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut input = Unstructured::new(bytes);
    let kinds: [fn(&mut Unstructured) -> Result<()>; 4] = [positions, tables, pars, settings];
    _ = input.choose(&kinds).and_then(|kind| kind(&mut input));
});

//! `CalcDDtable`, for one deal or many.

use bestreply_bridge_dds::{Deal, Play, Seat, Solver, Strain};

use crate::encoding::{self, STRAINS};
use crate::fault::{Fault, Result, present, require};
use crate::pbn::Form;
use crate::workers::Workers;
use crate::{
    Holdings, List, MAX_BOARDS, MAX_TABLES, ParResults, Position, TableDeal, TableResults, par,
};

pub(crate) fn one(deal: &TableDeal<impl Form<Holdings>>, table: &mut TableResults) -> Result {
    fill_tables(&[deal.cards.binary()?], &STRAINS, std::slice::from_mut(table))
}

/// Adds par if all strains are wanted and `mode` is a vulnerability.
pub(crate) fn many(
    deals: &List<TableDeal<impl Form<Holdings>>>,
    mode: i32,
    left_out: &[i32; 5],
    tables: &mut List<TableResults>,
    pars: Option<&mut [ParResults; MAX_TABLES]>,
) -> Result {
    let deals = deals.used(Fault::TooManyTables)?.iter().map(|deal| deal.cards.binary());
    let deals: Vec<_> = deals.collect::<Result<_>>()?;
    let is_wanted = |&strain: &Strain| left_out[encoding::strain_number(strain)] == 0;
    let strains: Vec<_> = STRAINS.into_iter().filter(is_wanted).collect();
    require(!strains.is_empty(), Fault::NoSuit)?;
    require(deals.len() * strains.len() <= MAX_BOARDS, Fault::TooManyTables)?;

    tables.count = 0;
    fill_tables(&deals, &strains, &mut tables.items)?;
    // DDS counts each declarer in each strain as a board.
    tables.count = (4 * deals.len() * strains.len()) as i32;
    if strains.len() == STRAINS.len() && encoding::vulnerability(mode).is_some() {
        for (table, par) in tables.items[..deals.len()].iter().zip(present(pars)?) {
            *par = par::for_sides_as_lines(table, mode)?;
        }
    }
    Ok(())
}

/// Writes the rows of `strains` and no others, and none at all if a deal is wrong.
fn fill_tables(deals: &[Holdings], strains: &[Strain], tables: &mut [TableResults]) -> Result {
    let checked =
        |&cards: &Holdings| Ok(Position { cards, ..Position::default() }.play(-1)?.deal());
    let deals: Vec<Deal> = deals.iter().map(checked).collect::<Result<_>>()?;
    let tasks =
        deals.iter().flat_map(|&deal| strains.iter().map(move |&strain| Ok((deal, strain))));
    let rows = Workers::current().map(&tasks.collect::<Vec<_>>(), row);
    for (table, rows) in tables.iter_mut().zip(rows.chunks(strains.len())) {
        for (&strain, &row) in strains.iter().zip(rows) {
            table.tricks[encoding::strain_number(strain)] = row?;
        }
    }
    Ok(())
}

/// As in DDS, declarer has thirteen tricks less the defenders', even in an ending.
fn row(&(deal, strain): &(Deal, Strain), solver: &mut Solver) -> [i32; 4] {
    let mut row = [0; 4];
    // Partners come together, since their results are closest.
    for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
        let defence = solver.tricks(&Play::new(deal, strain, declarer.after(1)));
        row[declarer as usize] = 13 - i32::from(defence);
    }
    row
}

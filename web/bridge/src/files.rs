//! Boards from a PBN or LIN file, or from a hand-viewer link.

use bestreply_bridge_dds::{
    self as dds, Auction, Bid, Boards, Contract, Deadline, Play, Seat, Solver, Strain,
};
use serde_json::{Value, json};

use crate::analysis::too_hard;
use crate::board::Board;
use crate::{Answer, Fallible, patience};

const MAX_BOARDS: usize = 2000;
const MAX_FAULTS: usize = 5;

/// The boards to choose from, and the first faults in the records that gave none.
pub(crate) fn list(file: &[u8]) -> Answer {
    let (mut boards, mut faults, mut unread) = (Vec::new(), Vec::new(), 0);
    for record in Boards::new(file) {
        match record {
            Ok(_) if boards.len() == MAX_BOARDS => {
                return Err(format!("the file is over the limit of {MAX_BOARDS} boards").into());
            }
            Ok(board) => boards.push(entry(&board)),
            Err(fault) => {
                unread += 1;
                faults.extend((unread <= MAX_FAULTS).then(|| fault.to_string()));
            }
        }
    }
    if boards.is_empty() {
        return Err(faults.first().map_or("it holds no deal in PBN or LIN", String::as_str).into());
    }
    Ok(json!({ "boards": boards, "unread": unread, "faults": faults }))
}

fn entry(board: &dds::Board) -> Value {
    let warnings: Vec<_> =
        board.warnings.iter().take(MAX_FAULTS).map(ToString::to_string).collect();
    let contract = board.contract.zip(board.declarer);
    json!({ "name": board.name, "contract": contract, "warnings": warnings })
}

/// The board at this place in the list, before its opening lead.
pub(crate) fn open(file: &[u8], index: usize) -> Fallible<Board> {
    let read = Boards::new(file).flatten().nth(index).ok_or("the file has no such board")?;
    let recorded = read.contract.zip(read.declarer);
    let is_ending = read.deal.size() < 13;
    let (contract, declarer) = match recorded {
        Some(recorded) => recorded,
        None if is_ending => best_play_contract(&read)?,
        None => par_contract(&read)?,
    };
    Ok(Board {
        vulnerability: read.vulnerability,
        deal: read.deal,
        // Calls that reached no contract would say nothing true of this one.
        auction: if recorded.is_some() { read.auction } else { Auction::new(read.dealer) },
        contract,
        declarer,
        leader: read.play.filter(|_| is_ending).map_or(declarer.after(1), |at| at.first_leader()),
        name: read.name,
    })
}

/// The par contract, or 1NT by the dealer if par is to pass the deal out.
fn par_contract(read: &dds::Board) -> Fallible<(Contract, Seat)> {
    let table = Solver::new().table_until(&read.deal, &Deadline::start(&patience()));
    let par = table.exact().ok_or_else(too_hard)?.par(read.dealer, read.vulnerability);
    Ok(par.contracts.first().copied().unwrap_or(("1NT".parse()?, read.dealer)))
}

/// For an ending, the contract that allows the losers which best play gives, as far as one can.
fn best_play_contract(read: &dds::Board) -> Fallible<(Contract, Seat)> {
    let leader = read.play.map(|play| play.first_leader());
    let declarer = read.declarer.or(leader.map(|seat| seat.after(3))).unwrap_or(read.dealer);
    let strain = read.strain.unwrap_or(Strain::NoTrump);
    let play = Play::new(read.deal, strain, leader.unwrap_or(declarer.after(1)));
    let bounds = Solver::new().tricks_until(&play, &Deadline::start(&patience()));
    let tricks = bounds.exact().ok_or_else(too_hard)?;
    let losers = if play.to_play().is_with(declarer) { play.size() - tricks } else { tricks };
    let bid = Bid::new(7 - losers.min(6), strain).expect("the level is from 1 to 7");
    Ok((bid.into(), declarer))
}

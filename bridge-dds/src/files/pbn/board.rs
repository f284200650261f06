//! What the tags of a PBN record mean.

use super::record::Record;
use super::{auction, play, result};
use crate::files::extras::{BOARD_NAME, FULL_CONTRACT, FULL_DECLARER, unescape};
use crate::files::rooms::Rooms;
use crate::files::{Board, ReadError};
use crate::{BridgeError, Contract, Seat, Strain};

const CONTRACT: [&str; 2] = [FULL_CONTRACT, "Contract"];
const DECLARER: [&str; 2] = [FULL_DECLARER, "Declarer"];

/// Only a missing or unsound deal is an error. Any other fault is a warning.
pub(super) fn read(mut record: Record, rooms: &mut Rooms) -> Result<Board, ReadError> {
    let mut board = read_deal(&record, rooms)?;
    board.line = record.line;
    board.warnings.append(&mut record.warnings);
    let vulnerability = parse_tag(&record, &["Vulnerable"], &mut board, str::parse);
    board.vulnerability = vulnerability.unwrap_or(board.vulnerability);
    read_dealer_and_auction(&record, &mut board);
    read_contract(&record, &mut board);
    play::read(&record, &mut board);
    result::read(&record, &mut board);
    record.keep_in(&mut board.extras);
    board.warnings.sort_by_key(|warning| warning.line);
    rooms.remember(&board);
    Ok(board)
}

/// The value of the first of these tags to have one. If `parse` refuses it, the board gets a
/// warning, and keeps the tag as a comment.
pub(super) fn parse_tag<T>(
    record: &Record,
    names: &[&str],
    board: &mut Board,
    parse: impl FnOnce(&str) -> Result<T, BridgeError>,
) -> Option<T> {
    let (field, value) = record.given(names)?;
    let parsed = board.accept(field.line, parse(value));
    board.extras.comments.extend(parsed.is_none().then(|| field.as_written()));
    parsed
}

fn read_deal(record: &Record, rooms: &mut Rooms) -> Result<Board, ReadError> {
    let name = record.given(&[BOARD_NAME, "Board"]).map(|(_, name)| unescape(name));
    let Some((field, deal)) = record.given(&["Deal"]) else {
        let is_replay = name.is_some() || record.given(&["Room"]).is_some();
        let board = rooms.replay(&name.unwrap_or_default(), record.line).filter(|_| is_replay);
        let cause = BridgeError::invalid("the board has no Deal tag");
        return board.ok_or(ReadError::at(record.line, cause));
    };
    let name = name.unwrap_or_default();
    deal.parse().map(|deal| Board::new(&name, deal)).map_err(|cause| {
        rooms.forget(&name);
        ReadError::at(field.line, cause)
    })
}

fn read_dealer_and_auction(record: &Record, board: &mut Board) {
    let dealer = parse_tag(record, &["Dealer"], board, str::parse::<Seat>);
    board.dealer = dealer.unwrap_or(board.dealer);
    let has_calls = auction::read(record, board);
    let first = board.auction.dealer();
    board.dealer = dealer.unwrap_or(first);
    if let Some(field) = record.field("Auction").filter(|_| has_calls && first != board.dealer) {
        let message = format!("{first:#} calls first, but the dealer is {:#}", board.dealer);
        board.warn(field.line, BridgeError::invalid(message));
    }
}

enum Outcome {
    PassedOut,
    Contract(Contract),
    /// An ending has only this.
    Strain(Strain),
}

fn parse_outcome(value: &str, is_ending: bool) -> Result<Outcome, BridgeError> {
    let words = value.to_ascii_lowercase().replace(' ', "");
    if ["pass", "pas", "p", "ap", "allpass", "passed", "passedout"].contains(&words.as_str()) {
        return Ok(Outcome::PassedOut);
    }
    match value.parse() {
        Ok(strain) if is_ending => Ok(Outcome::Strain(strain)),
        _ => value.trim_start_matches('^').parse().map(Outcome::Contract),
    }
}

fn read_contract(record: &Record, board: &mut Board) {
    let is_ending = board.is_ending();
    match parse_tag(record, &CONTRACT, board, |value| parse_outcome(value, is_ending)) {
        Some(Outcome::PassedOut) => board.passed_out = true,
        Some(Outcome::Contract(contract)) => board.contract = Some(contract),
        Some(Outcome::Strain(strain)) => board.strain = Some(strain),
        None => {}
    }
    if !board.passed_out {
        // A caret marks a declarer who changed places with dummy.
        let parse =
            |value: &str| Ok((value.trim_start_matches('^').parse()?, value.starts_with('^')));
        let (declarer, swapped) = parse_tag(record, &DECLARER, board, parse).unzip();
        (board.declarer, board.extras.declarer_swapped) = (declarer, swapped == Some(true));
    }
    board.settle_contract();
    let (bid, bidder) = board.contract_bid().unzip();
    if let Some((field, value)) = record.given(&CONTRACT)
        && board.auction.is_over()
        && board.contract != bid
    {
        let bid = bid.map_or("no contract".into(), |bid| bid.to_string());
        let message = format!("the contract is {value:.20}, but the auction gives {bid}");
        board.warn(field.line, BridgeError::invalid(message));
    } else if let Some(((field, _), (bidder, declarer))) =
        record.given(&DECLARER).zip(bidder.zip(board.declarer))
        && declarer != bidder
        && !board.extras.declarer_swapped
    {
        let message = format!("the declarer is {declarer:#}, but the auction gives {bidder:#}");
        board.warn(field.line, BridgeError::invalid(message));
    }
}

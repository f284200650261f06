//! The auction section.

use super::record::Record;
use super::section::Section;
use crate::Auction;
use crate::files::extras::FULL_AUCTION;
use crate::files::{Board, ReadError};

/// Reads the calls up to the first that is missing or wrong, and answers whether there are any.
pub(super) fn read(record: &Record, board: &mut Board) -> bool {
    board.auction = Auction::new(board.dealer);
    let Some(section) = Section::read(record, "Auction", FULL_AUCTION, board) else { return false };
    let read = read_calls(&section, board);
    section.report(read, board);
    board.auction.calls().len() > 0
}

fn read_calls(section: &Section, board: &mut Board) -> Result<(), ReadError> {
    let entries = section.before_end();
    // Dashes stand for the seats before the dealer.
    let waiting = entries.iter().take_while(|entry| entry.is_gap() && entry.text != "+").count();
    let count = entries[waiting..].iter().take_while(|entry| !entry.is_gap()).count();
    if let Some(first) = section.first_seat()?.filter(|_| count > 0 || waiting < 4) {
        board.auction = Auction::new(first.after(waiting));
    }
    let (auction, annotations) = (&mut board.auction, &mut board.extras.auction);
    let mut seat = auction.dealer();
    for entry in &entries[waiting..][..count] {
        if entry.text.eq_ignore_ascii_case("^S") {
            seat = seat.after(1);
            continue;
        }
        let (place, is_all_pass) = (auction.calls().len(), entry.text.eq_ignore_ascii_case("AP"));
        let pushed = match is_all_pass {
            true => auction.push_word(entry.text),
            false => entry
                .text
                .parse()
                .and_then(|call| auction.push_by(seat, call, entry.is_marked('I'))),
        };
        pushed.map_err(|cause| entry.fault(cause))?;
        annotations.references.extend(entry.references.iter().map(|text| (place, text.clone())));
        seat = auction.to_call();
    }
    annotations.continues = section.continues();
    section.check_end(waiting + count)
}

//! The auction and the play, as they are written.

use crate::files::Board;
use crate::files::extras::{Annotations, FULL_AUCTION, FULL_PLAY, Tag};
use crate::{Card, Seat};

#[derive(Default)]
pub(super) struct Section {
    /// The standard section, which stops before any irregularity.
    pub(super) plain: Option<Tag>,
    /// A table of everything, if there is one.
    pub(super) full: Option<Tag>,
}

fn annotated<Key: PartialEq>(text: String, key: &Key, notes: &Annotations<Key>) -> String {
    let references = notes.references.iter().filter(|reference| reference.0 == *key);
    references.fold(text, |text, reference| text + " " + &reference.1)
}

fn plain(name: &str, first: Seat, cells: &[String], end: Option<&str>) -> Tag {
    let rows = cells.chunks(4).map(<[_]>::to_vec).chain(end.map(|end| vec![end.into()]));
    Tag { rows: rows.collect(), ..Tag::new(name, &first.to_string()) }
}

/// A column for each seat, in which a call or card is one word with its marks and notes.
fn full(name: &str, first: Seat, cells: &[String]) -> Tag {
    let cell = |row: &[String], column| {
        row.get(column).map_or("-".into(), |cell: &String| cell.replace(' ', ""))
    };
    let rows = cells.chunks(4).map(|row| (0..4).map(|column| cell(row, column)).collect());
    let seats = [0, 1, 2, 3].map(|place| first.after(place).to_string());
    Tag { rows: rows.collect(), ..Tag::new(name, &seats.join(";")) }
}

pub(super) fn auction(board: &Board) -> Section {
    let (auction, notes) = (&board.auction, &board.extras.auction);
    let mut cells = Vec::new();
    for (place, (call, skipped, is_insufficient)) in auction.irregularities().enumerate() {
        cells.extend(std::iter::repeat_n("^S".to_owned(), skipped));
        let mark = if is_insufficient { "^I" } else { "" };
        cells.push(annotated(format!("{mark}{call}"), &place, notes));
    }
    // Some programs take the dealer of a board with no contract only from its auction.
    let has_outcome = board.passed_out || board.contract.is_some() || board.strain.is_some();
    if cells.is_empty() && has_outcome && !notes.continues {
        return Section::default();
    }
    let first = if cells.is_empty() { board.dealer } else { auction.dealer() };
    let end = (!auction.is_over()).then_some(if notes.continues { "+" } else { "*" });
    let Some(regular) = cells.iter().position(|cell| cell.starts_with('^')) else {
        return Section { plain: Some(plain("Auction", first, &cells, end)), full: None };
    };
    cells.extend(end.filter(|_| notes.continues).map(String::from));
    Section {
        plain: Some(plain("Auction", first, &cells[..regular], Some("*"))),
        full: Some(full(FULL_AUCTION, first, &cells)),
    }
}

/// Lays out cards by trick and seat, with a dash for each that is missing.
fn grid(first: Seat, cards: &[(usize, Seat, String)]) -> Vec<String> {
    let tricks = cards.iter().map(|card| card.0 + 1).max().unwrap_or(0);
    let mut cells = vec!["-".to_owned(); 4 * tricks];
    for (trick, seat, text) in cards {
        cells[4 * trick + seat.places_from(first)].clone_from(text);
    }
    cells
}

pub(super) fn play(board: &Board) -> Section {
    let Some(play) = &board.play else { return Section::default() };
    let (extras, leader) = (&board.extras, play.first_leader());
    let on_left = board.declarer.map(|declarer| declarer.after(1));
    let first = on_left.filter(|_| !board.is_ending()).unwrap_or(leader);
    let written = |seat: Seat, card: Card| {
        let is_out_of_turn = seat != first && play.played().first() == Some(&card);
        let marked = extras.irregular_marks.iter().find(|mark| mark.0 == card);
        let mark = if is_out_of_turn { "^L" } else { marked.map_or("", |mark| mark.1) };
        annotated(format!("{mark}{card}"), &card, &extras.play)
    };
    let mut cards: Vec<_> = board
        .cards()
        .enumerate()
        .map(|(at, (seat, card))| (at / 4, seat, written(seat, card)))
        .collect();
    let (count, regular) = (cards.len(), cards.iter().position(|card| card.2.starts_with('^')));
    let is_finished = count == 4 * board.deal.size();
    let continues = extras.play.continues && !is_finished;
    if continues {
        let winner = || {
            let trick: Vec<_> = board.cards().skip(count.checked_sub(4)?).collect();
            let cards: Vec<_> = trick.iter().map(|entry| entry.1).collect();
            Some(trick[crate::game::winning_place(&cards, play.strain())].0)
        };
        let next =
            if count % 4 == 0 { winner().unwrap_or(leader) } else { cards[count - 1].1.after(1) };
        cards.push((count / 4, next, "+".into()));
    }
    let unplayed = extras.cards_after_gap.iter().filter(|late| play.hand(late.1).contains(late.2));
    cards.extend(unplayed.map(|&(trick, seat, card)| (trick, seat, written(seat, card))));
    if cards.is_empty() && on_left == Some(leader) {
        return Section::default();
    }
    let end = (regular.is_some() || !(is_finished || continues)).then_some("*");
    Section {
        plain: Some(plain(
            "Play",
            first,
            &grid(first, &cards[..regular.unwrap_or(cards.len())]),
            end,
        )),
        full: regular.map(|_| full(FULL_PLAY, first, &grid(first, &cards))),
    }
}

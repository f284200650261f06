//! The play section. Each trick lists its cards by seat, and not in the order played.

use super::record::Record;
use super::section::{Entry, Section};
use crate::files::extras::{Extras, FULL_PLAY};
use crate::files::{Board, ReadError};
use crate::game::winning_place;
use crate::{BridgeError, Card, Hand, Play, Seat, Strain};

/// Reads the cards up to the first that is missing or wrong.
pub(super) fn read(record: &Record, board: &mut Board) {
    if let Some(section) = Section::read(record, "Play", FULL_PLAY, board) {
        let read = read_cards(&section, board);
        section.report(read, board);
    }
}

fn read_cards(section: &Section, board: &mut Board) -> Result<(), ReadError> {
    let (named, line) = (section.first_seat()?, section.field.line);
    if let Some(leader) = named
        && board.declarer.is_none()
        && board.contract.is_some()
        && !board.is_ending()
    {
        let declarer = *board.declarer.insert(leader.after(3));
        let message = format!("no declarer is given, and the lead makes it {declarer:#}");
        board.warn(line, BridgeError::invalid(message));
    }
    let on_left = board.declarer.map(|declarer| declarer.after(1));
    let leader = if board.is_ending() { named.or(on_left) } else { on_left };
    let Some((strain, leader)) = board.strain.zip(leader) else {
        let cause = BridgeError::invalid("cards are played with no contract or declarer");
        return section.check_end(0).map_err(|_| ReadError::at(line, cause));
    };
    let mut table = Table {
        hands: board.deal.0,
        strain,
        first_column: named.unwrap_or(leader),
        leader: Some(leader),
        played: Vec::new(),
        extras: &mut board.extras,
    };
    let entries = section.before_end();
    let entries = &entries[..entries.len().min(4 * board.deal.size())];
    let read =
        entries.chunks(4).enumerate().try_for_each(|(index, trick)| table.read(index, trick));

    let played = table.played;
    let mut play = Play::new(board.deal, strain, played.first().map_or(leader, |first| first.0));
    let regular = |&(seat, card): &(Seat, Card)| seat == play.to_play() && play.play(card).is_ok();
    board.extras.irregular_play = played.into_iter().skip_while(regular).collect();
    board.play = Some(play);
    read?;
    board.extras.play.continues = section.continues();
    section.check_end(entries.len())
}

/// The play as it happened, irregularities and all.
struct Table<'a> {
    hands: [Hand; 4],
    strain: Strain,
    first_column: Seat,
    /// It is unknown once a card is missing.
    leader: Option<Seat>,
    played: Vec<(Seat, Card)>,
    extras: &'a mut Extras,
}

impl Table<'_> {
    fn read(&mut self, index: usize, trick: &[Entry]) -> Result<(), ReadError> {
        let marked = trick.iter().position(|entry| entry.is_marked('L') && !entry.is_gap());
        let due = self.leader.unwrap_or(self.first_column);
        let leader = marked.map_or(due, |column| self.first_column.after(column));
        let mut cards = Vec::new();
        for seat in (0..4).map(|place| leader.after(place)) {
            let entry = trick.get(seat.places_from(self.first_column));
            let Some(entry) = entry.filter(|entry| !entry.is_gap()) else {
                self.leader = None;
                continue;
            };
            let led = cards.first().copied().filter(|_| self.leader.is_some());
            let card = self.take(seat, entry, led).map_err(|cause| entry.fault(cause))?;
            if self.leader.is_none() {
                self.extras.cards_after_gap.push((index, seat, card));
                continue;
            }
            if cards.is_empty() && seat != due {
                self.extras.irregular_marks.push((card, "^L"));
            }
            cards.push(card);
            self.played.push((seat, card));
        }
        self.leader = self.leader.map(|_| leader.after(winning_place(&cards, self.strain)));
        Ok(())
    }

    /// Takes the entry's card from the hand of `seat`.
    fn take(&mut self, seat: Seat, entry: &Entry, led: Option<Card>) -> Result<Card, BridgeError> {
        let (card, hand): (Card, _) = (entry.text.parse()?, &mut self.hands[seat as usize]);
        if !hand.contains(card) {
            return Err(BridgeError::NotHeld(seat, card));
        }
        let owed = led.map(Card::suit).filter(|&suit| !hand.suit(suit).is_empty());
        if let Some(suit) = owed.filter(|&suit| suit != card.suit()) {
            if !entry.is_marked('R') {
                return Err(BridgeError::Revoke(seat, card, suit));
            }
            self.extras.irregular_marks.push((card, "^R"));
        }
        *hand = *hand - card;
        self.extras
            .play
            .references
            .extend(entry.references.iter().map(|text| (card, text.clone())));
        Ok(card)
    }
}

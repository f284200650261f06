//! What the tags of a PBN record mean.

use std::str::FromStr;

use super::pbn::Tag;
use super::{Board, ReadError};
use crate::{Auction, BridgeError, Card, Play, Seat};

pub(super) const TAGS_READ: [&str; 9] =
    ["board", "dealer", "vulnerable", "deal", "declarer", "contract", "result", "auction", "play"];

impl Tag {
    fn parse<T: FromStr<Err = BridgeError>>(&self) -> Result<T, ReadError> {
        // A caret marks an irregularity, such as a declarer who swapped with dummy.
        self.value.trim_start_matches('^').parse().map_err(|cause| ReadError::at(self.line, cause))
    }

    /// The calls or cards of its section, up to any end mark, without their annotations.
    fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        let words = self.words.iter().map(|(line, word)| {
            (*line, word.split(['=', '$', '!', '?', '^']).next().unwrap_or_default())
        });
        words
            .filter(|(_, word)| !word.is_empty() && *word != "}")
            .take_while(|(_, word)| !["*", "+"].contains(word))
    }
}

pub(super) fn read(tags: &[Tag]) -> Result<Board, ReadError> {
    let given = |name: &str| {
        tags.iter()
            .find(|tag| tag.name == name)
            .filter(|tag| !["", "?", "-"].contains(&tag.value.as_str()))
    };
    let deal = given("deal").ok_or_else(|| {
        ReadError::at(tags[0].line, BridgeError::invalid("the board has no Deal tag"))
    })?;
    let mut board = Board::new(given("board").map_or("", |tag| &tag.value), deal.parse()?);
    board.line = tags[0].line;
    if let Some(tag) = given("dealer").or(given("auction")) {
        board.dealer = tag.parse()?;
    }
    if let Some(tag) =
        tags.iter().find(|tag| tag.name == "vulnerable" && !["", "?"].contains(&tag.value.as_str()))
    {
        board.vulnerability = tag.parse()?;
    }
    board.auction = given("auction").map_or(Ok(Auction::new(board.dealer)), read_auction)?;
    board.passed_out = given("contract")
        .is_some_and(|tag| ["pass", "p", "ap"].contains(&tag.value.to_ascii_lowercase().as_str()));
    if !board.passed_out {
        board.contract = given("contract").map(Tag::parse).transpose()?;
        board.declarer = given("declarer").map(Tag::parse).transpose()?;
    }
    board.result =
        given("result").and_then(|tag| tag.value.parse().ok()).filter(|&tricks| tricks <= 13);
    board.settle_contract();
    match (given("play"), &mut board.play) {
        (Some(tag), Some(play)) => read_play(tag, play)?,
        (Some(tag), None) if tag.entries().any(|(_, word)| word.parse::<Card>().is_ok()) => {
            return Err(ReadError::at(
                tag.line,
                BridgeError::invalid("cards are played with no contract or declarer"),
            ));
        }
        _ => {}
    }
    Ok(board)
}

fn read_auction(tag: &Tag) -> Result<Auction, ReadError> {
    // Dashes stand for the seats before the dealer.
    let waiting = tag.entries().take_while(|(_, word)| word.starts_with('-')).count();
    let mut auction = Auction::new(tag.parse::<Seat>()?.after(waiting));
    for (line, word) in tag.entries().skip(waiting).take_while(|(_, word)| !word.starts_with('-')) {
        auction.push_word(word).map_err(|cause| ReadError::at(line, cause))?;
    }
    Ok(auction)
}

/// Each trick lists its cards by seat, starting from the tag's, and not in the order played.
fn read_play(tag: &Tag, play: &mut Play) -> Result<(), ReadError> {
    let (first, entries) = (tag.parse::<Seat>()?, tag.entries().collect::<Vec<_>>());
    for trick in entries.chunks(4) {
        for _ in 0..4 {
            let column = play.to_play().places_from(first);
            let Some(&(line, word)) = trick.get(column).filter(|(_, word)| !word.starts_with('-'))
            else {
                return Ok(());
            };
            word.parse()
                .and_then(|card| play.play(card))
                .map_err(|cause| ReadError::at(line, cause))?;
        }
    }
    Ok(())
}

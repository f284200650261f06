//! The binary form of each PBN structure. Like DDS, this skips characters that it does not know.

use crate::fault::{Fault, Result, require};
use crate::{Boards, Holdings, PbnText, PlayTraceBin, PlayTracePbn, Position};

/// A structure's binary or PBN form.
pub(crate) trait Form<Binary> {
    fn binary(&self) -> Result<Binary>;
}

impl<Binary: Copy> Form<Binary> for Binary {
    fn binary(&self) -> Result<Binary> {
        Ok(*self)
    }
}

fn place_in(letters: &str, letter: u8) -> Option<usize> {
    letters.bytes().position(|known| known.eq_ignore_ascii_case(&letter))
}

fn rank(letter: u8) -> Option<usize> {
    place_in("23456789TJQKA", letter).map(|place| place + 2)
}

impl Form<Holdings> for PbnText {
    fn binary(&self) -> Result<Holdings> {
        // The seat may come after a space or a quote.
        let named = (0..3).find_map(|at| Some((at, place_in("NESW", self[at])?)));
        let (start, first) = named.ok_or(Fault::Pbn)?;
        let text = self[start + 2..].split(|&byte| byte == 0).next().unwrap_or_default();
        let mut holdings = Holdings::default();
        for (place, hand) in text.split(|&byte| byte == b' ').enumerate() {
            for (suit, letters) in hand.split(|&byte| byte == b'.').enumerate() {
                for rank in letters.iter().filter_map(|&letter| rank(letter)) {
                    require(place < 4 && suit < 4, Fault::Pbn)?;
                    holdings[(first + place) % 4][suit] |= 1 << rank;
                }
            }
        }
        Ok(holdings)
    }
}

impl Form<PlayTraceBin> for PlayTracePbn {
    fn binary(&self) -> Result<PlayTraceBin> {
        require((0..=52).contains(&self.number), Fault::Play)?;
        let mut trace = PlayTraceBin { number: self.number, suits: [0; 52], ranks: [0; 52] };
        for (place, letters) in self.cards.chunks(2).take(self.number as usize).enumerate() {
            trace.suits[place] = place_in("SHDC", letters[0]).ok_or(Fault::Play)? as i32;
            trace.ranks[place] = rank(letters[1]).ok_or(Fault::Play)? as i32;
        }
        Ok(trace)
    }
}

pub(crate) fn position(given: &Position<impl Form<Holdings>>) -> Result<Position> {
    let Position { trump, first, trick_suits, trick_ranks, .. } = *given;
    Ok(Position { trump, first, trick_suits, trick_ranks, cards: given.cards.binary()? })
}

pub(crate) fn positions(boards: &Boards<impl Form<Holdings>>) -> Result<Vec<Position>> {
    boards.positions.used(Fault::TooManyBoards)?.iter().map(position).collect()
}

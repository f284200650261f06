//! A position as text: the direction of passing, the four hands as dealt, then the moves so far.
//!
//! `left C2,C7,…/D3,…/…/… SQ SA HK`. `start` is one fixed deal.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bestreply::notation::require;
use bestreply::{Evaluator, Game, ParseError, Playable, Rng, Seat};

use crate::cards::*;
use crate::rules::{Hearts, RULES};

pub const DIRECTIONS: [&str; 4] = ["keep", "left", "across", "right"];

impl Playable for Hearts {
    const ID: &'static str = "hearts";
    const NAME: &'static str = "Hearts";
    const PLAYERS: RangeInclusive<usize> = 4..=4;
    const RULES: &'static str = RULES;

    fn classic() -> impl Evaluator<Self> + 'static {
        |game: &Self, seat: Seat| -i32::from(game.points[seat])
    }
}

impl fmt::Display for Hearts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dealt =
            |seat: Seat| self.held[seat] & !self.passed[self.giver(seat)] | self.passed[seat];
        let hands = [0, 1, 2, 3].map(|seat| spell(each(dealt(seat)), ","));
        write!(f, "{} {}", DIRECTIONS[self.direction], hands.join("/"))?;
        let mut moves = self.passed.into_iter().flat_map(each).chain(self.history().to_vec());
        moves.try_for_each(|card| write!(f, " {card}"))
    }
}

impl FromStr for Hearts {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.trim().eq_ignore_ascii_case("start") {
            return Ok(Self::new(1, Self::shuffled(&mut Rng::new(0)).held));
        }
        let mut words = text.split_whitespace();
        let name = words.next().unwrap_or_default();
        let direction = DIRECTIONS.iter().position(|known| known.eq_ignore_ascii_case(name));
        let direction =
            direction.ok_or_else(|| ParseError::expected("keep, left, across or right", name))?;
        let mut game = Self::new(direction, read_hands(words.next().unwrap_or_default())?);
        for word in words {
            let card: Card = word.parse()?;
            require(game.legal() & card.bit() != 0, format!("{card} cannot be played there"))?;
            game.play(card);
        }
        Ok(game)
    }
}

fn read_hands(text: &str) -> Result<[Cards; 4], ParseError> {
    let read = |hand: &str| hand.split(',').map(str::parse).collect::<Result<Vec<Card>, _>>();
    let hands: Vec<_> = text.split('/').map(read).collect::<Result<_, _>>()?;
    let sizes: Vec<_> = hands.iter().map(Vec::len).collect();
    require(sizes == [13; 4], "a deal is four hands of 13 cards, separated by `/`")?;
    require(set_of(&hands.concat()) == DECK, "a card is dealt twice")?;
    Ok(std::array::from_fn(|seat| set_of(&hands[seat])))
}

//! Your own game and your own agent, with the whole command line.
//!
//! ```text
//! cargo run -p bestreply-examples --example own_agent -- match sticks greedy hard
//! cargo run -p bestreply-examples --example own_agent -- play sticks --agent greedy
//! ```

use std::fmt;
use std::str::FromStr;

use bestreply::prelude::*;
use bestreply::{ParseError, Playable, Root};
use bestreply_cli::AnyGame;

fn main() -> std::process::ExitCode {
    bestreply_cli::main(&[AnyGame::of::<Sticks>().with_agent("greedy", |_seed| Greedy)])
}

/// Takes as many sticks as it may.
struct Greedy;

impl Agent<Sticks> for Greedy {
    fn search_with_progress(
        &mut self,
        root: Root<'_, Sticks>,
        _limits: &Limits,
        _progress: &mut dyn FnMut(&Report<u8>),
    ) -> Result<Report<u8>, SearchError> {
        root.moves()?.into_iter().max().map(Report::unsearched).ok_or(SearchError::NoMoves)
    }

    fn reset(&mut self, _seed: u64) {}
}

/// Take one to three sticks. Whoever takes the last one wins.
#[derive(Clone, Hash)]
struct Sticks {
    left: u8,
    turn: Seat,
}

impl Game for Sticks {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.left.min(3));
    }

    fn play(&mut self, take: u8) {
        (self.left, self.turn) = (self.left - take, 1 - self.turn);
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::win(1 - self.turn))
    }
}

impl Playable for Sticks {
    const ID: &'static str = "sticks";

    fn classic() -> impl Evaluator<Self> + 'static {
        |_: &Self, _| 0
    }
}

impl fmt::Display for Sticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.left, self.turn)
    }
}

impl FromStr for Sticks {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (left, turn) = match text.split_once('/') {
            _ if text == "start" => (Some(30), Some(0)),
            Some((left, turn)) => (left.parse().ok(), turn.parse().ok().filter(|&turn| turn < 2)),
            None => (None, None),
        };
        let game = left.zip(turn).map(|(left, turn)| Self { left, turn });
        game.ok_or_else(|| ParseError::expected("STICKS/SEAT, such as 30/0", text))
    }
}

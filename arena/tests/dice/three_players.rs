//! Which search the agents of a game for three get.

use std::fmt;
use std::str::FromStr;

use bestreply::prelude::*;
use bestreply::{ParseError, Playable};
use bestreply_anygame::AnyGame;
use bestreply_arena::{Entrant, Match, Openings};

const GOAL: u8 = 12;

/// Roll 1 to 3, then walk that far or stay. The first to the goal wins.
#[derive(Clone, Default, Hash)]
struct Race {
    places: [u8; 3],
    turn: Seat,
    roll: u8,
}

impl Game for Race {
    type Move = u8;
    const HAS_CHANCE: bool = true;

    fn seats(&self) -> usize {
        3
    }
    fn to_move(&self) -> Seat {
        self.turn
    }
    fn is_chance(&self) -> bool {
        self.roll == 0
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(if self.is_chance() { vec![1, 2, 3] } else { vec![0, self.roll] });
    }
    fn play(&mut self, mv: u8) {
        if self.is_chance() {
            self.roll = mv;
        } else {
            self.places[self.turn] += mv;
            self.skip_turn();
        }
    }
    fn outcome(&self) -> Option<Outcome> {
        self.places.iter().position(|&place| place >= GOAL).map(Outcome::win)
    }
}

impl SkipTurn for Race {
    fn skip_turn(&mut self) {
        (self.turn, self.roll) = ((self.turn + 1) % 3, 0);
    }
}

impl Playable for Race {
    const ID: &'static str = "race";
    const PLAYERS: std::ops::RangeInclusive<usize> = 3..=3;

    fn classic() -> impl Evaluator<Self> {
        |game: &Race, seat: Seat| {
            10 * (3 * i32::from(game.places[seat]) - i32::from(game.places.iter().sum::<u8>()))
        }
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} {}", self.places, self.turn, self.roll)
    }
}

impl FromStr for Race {
    type Err = ParseError;

    fn from_str(_: &str) -> Result<Self, ParseError> {
        Ok(Self::default())
    }
}

/// The score after a first roll of 3.
fn score(game: &AnyGame, agent: &str) -> Result<i32, ParseError> {
    let mut record = game.open("start")?;
    record.play("3")?;
    let mut agent = record.agent(&agent.parse()?, 0)?;
    Ok(agent.search(&record, &Limits::depth(3), &mut |_| {}).unwrap().score.value())
}

#[test]
fn best_reply_search_is_behind_the_levels_where_turns_can_be_skipped() {
    // Three moves are the searcher's, one reply and its next; or the searcher's and two replies.
    let (one_reply, two_replies) = (60 - 20 + 40, 60 - 20 - 20);
    let (skipping, plain) = (AnyGame::with_skipping::<Race>(), AnyGame::of::<Race>());
    let agents = ["brs:hash=1", "master:hash=1", "expectimax:hash=1"];
    assert_eq!(
        agents.map(|agent| score(&skipping, agent)),
        [one_reply, one_reply, two_replies].map(Ok)
    );
    assert_eq!(score(&plain, "master:hash=1"), Ok(two_replies));
    assert!(score(&plain, "brs").unwrap_err().to_string().contains("cannot skip"));
    assert!(score(&skipping, "brs+").unwrap_err().to_string().contains("has dice"));
}

#[test]
fn a_level_beats_random_players() {
    let start = AnyGame::with_skipping::<Race>().open("start").unwrap();
    let entrants = ["hard:hash=1", "random"].map(|agent| Entrant::parse(agent).unwrap()).to_vec();
    let contest = Match::new(Openings::random(start), entrants).unwrap().games(30).concurrency(1);
    assert!(contest.ratings(&contest.run().unwrap())[0].score > 0.75);
}

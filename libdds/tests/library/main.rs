//! The C interface, called as C calls it. The results in `par.tsv` came from DDS 2.9.

mod header;
mod par;
mod solve;
mod tables;
mod trace;

use bestreply_bridge_dds::Card;
use dds::{Boards, List, MAX_BOARDS, PbnText, Position};

const NO_TRUMP: i32 = 4;
const SOUTH: i32 = 2;

fn c_string<const SIZE: usize>(text: &str) -> [u8; SIZE] {
    std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(0))
}

fn text(bytes: &[u8]) -> &str {
    std::ffi::CStr::from_bytes_until_nul(bytes).unwrap().to_str().unwrap()
}

/// `hands` are without the cards of `trick`.
fn position(hands: &str, trump: i32, first: i32, trick: &str) -> Position<PbnText> {
    let cards: Vec<Card> = trick.split_whitespace().map(|card| card.parse().unwrap()).collect();
    let part = |of: fn(&Card) -> i32| std::array::from_fn(|at| cards.get(at).map_or(0, of));
    Position {
        trump,
        first,
        trick_suits: part(|card| 3 - card.suit() as i32),
        trick_ranks: part(|card| card.rank().into()),
        cards: c_string(hands),
    }
}

fn list<T: Copy>(items: &[T]) -> List<T> {
    List { count: items.len() as i32, items: std::array::from_fn(|at| items[at % items.len()]) }
}

/// Each asks for the score of every card.
fn boards(positions: &[Position<PbnText>]) -> Boards<PbnText> {
    let [targets, solutions, modes] = [-1, 3, 1].map(|value| [value; MAX_BOARDS]);
    Boards { positions: list(positions), targets, solutions, modes }
}

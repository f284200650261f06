//! A game of hidden cards: five tricks of one suit, where the higher card wins and leads next.
//! Each player sees only their own hand, and two of the twelve cards are not dealt.
//!
//! `cargo run -p bestreply-examples --example card_game`

use bestreply::Rng;
use bestreply::prelude::*;
use bestreply_sampling::{Sampler, View};

/// The game with nothing hidden.
#[derive(Clone, Hash)]
struct Table {
    hands: [Vec<u8>; 2],
    /// The cards that are in neither hand and have not been played.
    stock: Vec<u8>,
    led: Option<u8>,
    /// Seat 0's tricks less seat 1's.
    lead: i16,
    turn: Seat,
}

impl Game for Table {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(&self.hands[self.turn]);
    }

    fn play(&mut self, card: u8) {
        self.hands[self.turn].retain(|&held| held != card);
        let Some(led) = self.led.take() else {
            (self.led, self.turn) = (Some(card), 1 - self.turn);
            return;
        };
        self.turn = if card > led { self.turn } else { 1 - self.turn };
        self.lead += if self.turn == 0 { 1 } else { -1 };
    }

    fn outcome(&self) -> Option<Outcome> {
        self.hands[self.turn].is_empty().then(|| Outcome::payoffs([self.lead, -self.lead]))
    }
}

/// What the seat to move sees: the opponent's cards are mixed in with the stock.
struct Sight(Table);

impl Sight {
    fn of(table: &Table) -> Self {
        let mut seen = table.clone();
        seen.stock.append(&mut seen.hands[1 - table.turn]);
        seen.stock.sort_unstable();
        Self(seen)
    }
}

impl View for Sight {
    type World = Table;

    fn draw(&self, rng: &mut Rng) -> Table {
        let mut world = self.0.clone();
        rng.shuffle(&mut world.stock);
        world.hands[1 - world.turn] = world.stock.split_off(2);
        world
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hands = [vec![1, 4, 6, 9, 12], vec![2, 5, 7, 10, 11]];
    let mut table = Table { hands, stock: vec![3, 8], led: None, lead: 0, turn: 0 };
    let engine = AlphaBeta::with_options(|_: &Table, _| 0, Options::default().lines(usize::MAX))?;
    let mut player = Sampler::new(engine, 1);
    while table.outcome().is_none() {
        let best = player.search(&Sight::of(&table), Limits::depth(10))?.remove(0);
        println!("Seat {} plays {}, expecting a lead of {:+.2}.", table.turn, best.mv, best.mean);
        table.play(best.mv);
    }
    println!("Seat 0 ends {:+} tricks ahead.", table.lead);
    Ok(())
}

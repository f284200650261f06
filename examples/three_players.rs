//! Your own three-player game: take a coin from either end of a row, and end up the richest.
//!
//! `cargo run -p bestreply-examples --example three_players`

use bestreply::prelude::*;

const COINS: [i32; 15] = [4, 9, 2, 7, 1, 8, 3, 6, 9, 1, 5, 8, 2, 7, 3];

#[derive(Clone, Hash)]
struct Coins {
    left: std::ops::Range<usize>,
    purses: [i32; 3],
    turn: Seat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum End {
    Front,
    Back,
}

impl Game for Coins {
    type Move = End;

    fn seats(&self) -> usize {
        3
    }

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<End>) {
        moves.extend([End::Front, End::Back]);
    }

    fn play(&mut self, end: End) {
        let coin = if end == End::Front { self.left.next() } else { self.left.next_back() };
        self.purses[self.turn] += coin.map_or(0, |coin| COINS[coin]);
        self.skip_turn();
    }

    fn outcome(&self) -> Option<Outcome> {
        let richest = (0..3).find(|&seat| lead(self, seat) > 0);
        self.left.is_empty().then(|| richest.map_or(Outcome::DRAW, Outcome::win))
    }
}

/// All that Best-Reply Search needs beyond the rules.
impl SkipTurn for Coins {
    fn skip_turn(&mut self) {
        self.turn = (self.turn + 1) % 3;
    }
}

fn lead(game: &Coins, seat: Seat) -> i32 {
    game.purses[seat] - game.purses[(seat + 1) % 3].max(game.purses[(seat + 2) % 3])
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut record = Record::new(Coins { left: 0..COINS.len(), purses: [0; 3], turn: 0 });
    check_game(record.position(), &lead)?;

    let mut players: [Box<dyn Agent<Coins>>; 3] =
        [Box::new(BestReply::new(lead)), Box::new(MaxN::new(lead)), Box::new(Paranoid::new(lead))];
    while record.outcome().is_none() {
        let seat = record.position().to_move();
        let report = players[seat].search(&record, Limits::depth(6))?;
        println!("Seat {seat} takes from the {:?}.", report.best_move);
        record.play(report.best_move)?;
    }
    println!("The purses hold {:?}.", record.position().purses);
    Ok(())
}

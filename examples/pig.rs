//! Your own game with dice: Pig. Roll a die as often as you dare, then bank the total. A 1 loses
//! the turn's total, and the first to reach the goal wins.
//!
//! `cargo run -p bestreply-examples --example pig`

use bestreply::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pig {
    goal: u8,
    banked: [u8; 2],
    at_stake: u8,
    turn: Seat,
    is_rolling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Move {
    Roll,
    Hold,
    /// How the die falls.
    Face(u8),
}

impl Pig {
    fn to(goal: u8) -> Self {
        Self { goal, banked: [0; 2], at_stake: 0, turn: 0, is_rolling: false }
    }
}

impl Game for Pig {
    type Move = Move;
    const HAS_CHANCE: bool = true;

    fn to_move(&self) -> Seat {
        self.turn
    }

    // The faces are equally likely, so there is no need for `chance_weight`.
    fn is_chance(&self) -> bool {
        self.is_rolling
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        match (self.is_rolling, self.at_stake) {
            (true, _) => moves.extend((1..=6).map(Move::Face)),
            (false, 0) => moves.push(Move::Roll),
            (false, _) => moves.extend([Move::Roll, Move::Hold]),
        }
    }

    fn play(&mut self, mv: Move) {
        self.is_rolling = mv == Move::Roll;
        match mv {
            Move::Roll => {}
            Move::Face(pips @ 2..) => self.at_stake += pips,
            Move::Face(_) => (self.at_stake, self.turn) = (0, 1 - self.turn),
            Move::Hold => {
                self.banked[self.turn] += self.at_stake;
                (self.at_stake, self.turn) = (0, 1 - self.turn);
            }
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.banked[self.turn] + self.at_stake >= self.goal).then(|| Outcome::win(self.turn))
    }
}

/// The lead in points, on a scale where a win is worth 1,000. A search stops before a roll, so
/// that roll counts at its average: five faces add 20 between them, and one loses the stake.
fn lead(game: &Pig, seat: Seat) -> i32 {
    let (stake, [first, second]) = (i32::from(game.at_stake), game.banked.map(i32::from));
    let sixths = if game.is_rolling { 5 * stake + 20 } else { 6 * stake };
    // The die is worth four points at the start of a turn, and as much to the rival at its end.
    let die = 24 - 48 * stake.min(20) / 20;
    let for_mover = (sixths + die) * if game.turn == 0 { 1 } else { -1 };
    let for_first = (6 * (first - second) + for_mover) * 150 / i32::from(game.goal);
    (if seat == 0 { for_first } else { -for_first }).clamp(-999, 999)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    check_game(&Pig::to(100), &lead)?;
    let levels = [Level::Easy, Level::Expert];
    let mut players = levels.map(|level| Expectimax::new(lead).level(level, 1));
    let (mut record, dice) = (Record::new(Pig::to(100)), Dice::new(2));
    while record.outcome().is_none() {
        let Pig { turn, at_stake, .. } = *record.position();
        if let Some(roll) = dice.roll(&mut record) {
            println!("{} has {at_stake} at stake, and rolls {roll:?}", levels[turn]);
        } else {
            record.play(players[turn].search(&record, Limits::default())?.best_move)?;
        }
    }
    println!("{} wins.", levels[record.position().turn]);
    Ok(())
}

#[cfg(test)]
#[path = "tests/pig.rs"]
mod tests;

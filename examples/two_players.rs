//! Your own two-player game: tic-tac-toe, solved and then played by two levels.
//!
//! `cargo run -p bestreply-examples --example two_players`

use bestreply::prelude::*;

const LINES: [u16; 8] = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

#[derive(Clone, Default, Hash)]
struct TicTacToe {
    /// A bit for each cell that a seat has marked.
    marks: [u16; 2],
    turn: Seat,
}

impl Game for TicTacToe {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..9).filter(|cell| (self.marks[0] | self.marks[1]) >> cell & 1 == 0));
    }

    fn play(&mut self, cell: u8) {
        self.marks[self.turn] |= 1 << cell;
        self.turn = 1 - self.turn;
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_line = |&seat: &Seat| LINES.iter().any(|line| line & !self.marks[seat] == 0);
        let is_full = self.marks[0] | self.marks[1] == 0o777;
        (0..2).find(has_line).map(Outcome::win).or(is_full.then_some(Outcome::DRAW))
    }
}

/// The lines still open to `seat`, less those open to its opponent.
fn open_lines(game: &TicTacToe, seat: Seat) -> i32 {
    let open = |seat: Seat| LINES.iter().filter(|&line| line & game.marks[1 - seat] == 0).count();
    open(seat) as i32 - open(1 - seat) as i32
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = TicTacToe::default();
    check_game(&start, &open_lines)?;

    let solution = AlphaBeta::new(open_lines).solve(&start, Limits::default())?;
    println!("With best play the game is a {}.", solution.verdict);

    let levels = [Level::Easy, Level::Expert];
    let mut players = levels.map(|level| AlphaBeta::new(open_lines).level(level, 1));
    let mut record = Record::new(start);
    while record.outcome().is_none() {
        let seat = record.position().to_move();
        let report = players[seat].search(&record, Limits::default())?;
        println!("{} marks cell {} ({})", levels[seat], report.best_move, report.score);
        record.play(report.best_move)?;
    }
    match record.outcome().and_then(Outcome::winner) {
        Some(seat) => println!("{} wins.", levels[seat]),
        None => println!("It is a draw."),
    }
    Ok(())
}

//! Othello teaches itself, and then plays a written evaluation at equal time.
//!
//! `cargo run --release -p bestreply-examples --example othello -- SECONDS [GAMES]`

use std::time::Duration;

use bestreply::prelude::*;
use bestreply::{Inputs, Rng};
use bestreply_learn::{Candidate, Learner, is_held_out};

const PASS: u8 = 64;
const CORNERS: u64 = 0x8100_0000_0000_0081;
const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;
/// Each shift, and the squares that a line can cross that way without leaving the board.
const LINES: [(u32, u64); 4] = [(1, INNER_FILES), (7, INNER_FILES), (8, !0), (9, INNER_FILES)];

#[derive(Clone, Copy, Hash)]
struct Othello {
    /// The discs of the seat to move.
    own: u64,
    other: u64,
    turn: Seat,
}

/// The runs of `other` that begin beside `from`, each with the square just past it.
#[inline(always)]
fn for_each_run(from: u64, other: u64, mut visit: impl FnMut(u64, u64)) {
    for (shift, crossable) in LINES {
        for step in [u64::wrapping_shl, u64::wrapping_shr] {
            let run = (0..6).fold(0, |run, _| step(from | run, shift) & other & crossable);
            visit(run, step(run, shift) & !run);
        }
    }
}

#[inline(always)]
fn targets(own: u64, other: u64) -> u64 {
    let mut ends = 0;
    for_each_run(own, other, |_, past| ends |= past);
    ends & !own & !other
}

impl Game for Othello {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<u8>) {
        let mut squares = targets(self.own, self.other);
        moves.extend((squares == 0).then_some(PASS));
        while squares != 0 {
            moves.push(squares.trailing_zeros() as u8);
            squares &= squares - 1;
        }
    }

    fn play(&mut self, square: u8) {
        let (disc, mut flips) = (1u64.unbounded_shl(square.into()), 0);
        for_each_run(disc, self.other, |run, past| {
            flips |= if past & self.own != 0 { run } else { 0 }
        });
        *self =
            Self { own: self.other ^ flips, other: self.own | flips | disc, turn: 1 - self.turn };
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_over = targets(self.own, self.other) == 0 && targets(self.other, self.own) == 0;
        is_over.then(|| match self.own.count_ones() as i32 - self.other.count_ones() as i32 {
            0 => Outcome::DRAW,
            lead => Outcome::win(self.turn ^ usize::from(lead < 0)),
        })
    }

    // Optional. Without it, the inputs come from `Hash`.
    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        inputs.set(self.own, 64);
        inputs.set(self.other, 64);
        inputs.one_of((self.own | self.other).count_ones() as usize / 4, 16);
        inputs.one_of(targets(self.own, self.other).count_ones() as usize, 20);
        inputs.one_of(targets(self.other, self.own).count_ones() as usize, 20);
    }

    // Optional. Each game then teaches four times as much.
    fn symmetry(&self, index: usize) -> Option<Self> {
        let mirrors =
            [u64::swap_bytes, u64::reverse_bits, |discs: u64| discs.swap_bytes().reverse_bits()];
        mirrors.get(index).map(|mirror| Self {
            own: mirror(self.own),
            other: mirror(self.other),
            ..*self
        })
    }
}

/// The usual advice: take corners, keep off the squares beside empty ones, and keep moves in hand.
fn mobility_and_corners(game: &Othello, seat: Seat) -> i32 {
    let open = CORNERS & !game.own & !game.other;
    let risky = (open << 9 | open << 7 | open >> 7 | open >> 9) & 0x0042_0000_0000_4200;
    let worth = |own: u64, other: u64| {
        let count = |squares: u64| squares.count_ones() as i32;
        100 * count(own & CORNERS) - 40 * count(own & risky) + 10 * count(targets(own, other))
    };
    let lead = worth(game.own, game.other) - worth(game.other, game.own);
    if seat == game.turn { lead } else { -lead }
}

/// Eight random moves, to a position that no network has been fitted to.
fn opening(start: Othello, rng: &mut Rng) -> Othello {
    loop {
        let mut game = start;
        for _ in 0..8 {
            game.play(game.random_move(rng, &mut Vec::new()).unwrap_or(PASS));
        }
        if is_held_out(game.key()) {
            return game;
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument =
        |place, usual| std::env::args().nth(place).map_or(Ok(usual), |text| text.parse());
    let (seconds, pairs): (u64, u64) = (argument(1, 60)?, argument(2, 200)?.div_ceil(2));
    let start = Othello { own: 0x0000_0008_1000_0000, other: 0x0000_0010_0800_0000, turn: 0 };
    check_game(&start, &mobility_and_corners)?;

    let learner = Learner::new("othello", start)?.time(Duration::from_secs(seconds));
    let network = learner.run_with_progress(|curve, _| {
        if let Some(Candidate { games, score, accepted, .. }) = curve.last() {
            let verdict = if *accepted { "kept" } else { "refused" };
            println!("After {games} games: {score:.2} against the best so far, {verdict}");
        }
    })?;

    let (mut learned, mut written) =
        (AlphaBeta::new(network), AlphaBeta::new(mobility_and_corners));
    let (mut rng, mut points) = (Rng::new(1), 0.0);
    for _ in 0..pairs {
        let first = opening(start, &mut rng);
        for seat in 0..2 {
            let mut game = first;
            while game.outcome().is_none() {
                let report = match game.turn == seat {
                    true => learned.search(&game, Limits::millis(2))?,
                    false => written.search(&game, Limits::millis(2))?,
                };
                game.play(report.best_move);
            }
            points += game.outcome().map_or(0.0, |outcome| outcome.share(&game, seat));
        }
    }
    println!("The network scores {points} of {} against the written evaluation.", 2 * pairs);
    Ok(())
}

//! Small games that have only the four methods, in the shapes that people write them.

use bestreply::prelude::*;

const LINES: [[usize; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Clone, Copy, Default, PartialEq, Hash)]
pub enum Mark {
    #[default]
    Cross,
    Nought,
}

#[derive(Clone, Default, Hash)]
pub struct Noughts {
    cells: [Option<Mark>; 9],
    turn: Mark,
    plies: u8,
}

impl Game for Noughts {
    type Move = usize;

    fn to_move(&self) -> Seat {
        self.turn as Seat
    }
    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend((0..9).filter(|&cell| self.cells[cell].is_none()));
    }
    fn play(&mut self, cell: usize) {
        self.cells[cell] = Some(self.turn);
        self.plies += 1;
        self.turn = [Mark::Nought, Mark::Cross][self.turn as usize];
    }
    fn outcome(&self) -> Option<Outcome> {
        let owner = |[a, b, c]: [usize; 3]| {
            self.cells[a]
                .filter(|_| self.cells[a] == self.cells[b] && self.cells[a] == self.cells[c])
        };
        let winner = LINES.into_iter().find_map(owner).map(|mark| Outcome::win(mark as Seat));
        winner.or((self.plies == 9).then_some(Outcome::DRAW))
    }
}

/// In turn the seats take coins, worth 1 to 24, until each has three. It is played for the win, or
/// with a `stake` for that many points a coin's worth.
#[derive(Clone, Hash)]
pub struct Coins {
    taken: u32,
    purses: [u8; 8],
    seats: u8,
    stake: i16,
}

impl Coins {
    pub fn new(seats: u8, stake: i16) -> Self {
        Self { taken: 0, purses: [0; 8], seats, stake }
    }
}

impl Game for Coins {
    type Move = u8;

    fn seats(&self) -> usize {
        self.seats.into()
    }
    fn to_move(&self) -> Seat {
        self.taken.count_ones() as usize % self.seats()
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..24).filter(|coin| self.taken >> coin & 1 == 0));
    }
    fn play(&mut self, coin: u8) {
        self.purses[self.to_move()] += coin + 1;
        self.taken |= 1 << coin;
    }
    fn outcome(&self) -> Option<Outcome> {
        let lead = i16::from(self.purses[0]) - i16::from(self.purses[1]);
        (self.taken.count_ones() == 3 * u32::from(self.seats)).then(|| match self.stake {
            0 => Outcome::win((0..8).max_by_key(|&seat| self.purses[seat]).unwrap()),
            stake => Outcome::payoffs([lead * stake / 20, -lead * stake / 20]),
        })
    }
}

/// Its position grows, so no place in its `Hash` keeps one meaning.
#[derive(Clone, Default, Hash)]
pub struct Growing(Vec<u8>);

impl Game for Growing {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.0.len() % 2
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(0..3);
    }
    fn play(&mut self, digit: u8) {
        self.0.push(digit);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.0.len() == 6).then_some(Outcome::DRAW)
    }
}

/// Long games, and only three inputs.
#[derive(Clone, Hash)]
pub struct Sticks {
    pub left: u8,
    pub turn: Seat,
}

impl Game for Sticks {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(1..=self.left.min(2));
    }
    fn play(&mut self, take: u8) {
        (self.left, self.turn) = (self.left - take, 1 - self.turn);
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::win(1 - self.turn))
    }
    fn inputs(&self, inputs: &mut impl bestreply::Inputs) {
        inputs.one_of(usize::from(self.left % 3), 3);
    }
}

//! A random game on a small graph, with cycles, runs of rolls, extra turns and every kind of end.

use bestreply_gametree::{Game, Outcome, Repetition, Seat, SkipTurn, mix};

/// Everything about a place follows from a hash of it.
#[derive(Clone, Debug, Hash)]
pub struct Graph<const REPEATS: bool> {
    pub seed: u64,
    pub seats: usize,
    pub has_teams: bool,
    pub places: u64,
    /// One place in this many is an end.
    pub rarity_of_ends: u64,
    pub place: u64,
    pub turn: Seat,
    /// Whether a roll led here. A roll that follows it mostly has one result, to keep trees small.
    pub has_rolled: bool,
}

impl<const REPEATS: bool> Graph<REPEATS> {
    fn fact(&self, kind: u64, bound: u64) -> u64 {
        mix(mix(mix(self.seed ^ self.place) ^ self.turn as u64) ^ kind) % bound
    }

    pub fn estimate(&self, seat: Seat) -> i32 {
        // Some games have few values, so that ties are common.
        let step = if self.seed.is_multiple_of(3) { 500 } else { 1 };
        (self.fact(100 + seat as u64, 2001) as i32 - 1000) / step * step
    }
}

impl<const REPEATS: bool> Game for Graph<REPEATS> {
    type Move = u64;
    const HAS_CHANCE: bool = true;
    const REPETITION: Option<Repetition> =
        if REPEATS { Some(Repetition::at_occurrence(2)) } else { None };

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u64>) {
        let is_lone = self.has_rolled && self.is_chance() && self.place > 0;
        moves.extend(0..=if is_lone { 0 } else { self.fact(0, 3) });
    }
    fn play(&mut self, mv: u64) {
        let passes_turn = (self.fact(10 + mv, 4) == 0) == self.is_chance();
        (self.place, self.has_rolled) = (self.fact(20 + mv, self.places), self.is_chance());
        if passes_turn {
            self.skip_turn();
        }
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.fact(1, self.rarity_of_ends) == 0).then(|| match self.fact(2, 6) {
            0 => Outcome::DRAW,
            1 => Outcome::payoffs((0..self.seats).map(|seat| 30 * self.estimate(seat) as i16)),
            _ => Outcome::win(self.fact(3, self.seats as u64) as Seat),
        })
    }
    fn seats(&self) -> usize {
        self.seats
    }
    fn team(&self, seat: Seat) -> usize {
        if self.has_teams { seat % 3 } else { seat }
    }
    fn is_chance(&self) -> bool {
        self.fact(4, 5) < 2
    }
    fn chance_weight(&self, roll: u64) -> u32 {
        1 + self.fact(30 + roll, if self.seed.is_multiple_of(5) { 1 << 30 } else { 6 }) as u32
    }
    fn priority(&self, mv: u64) -> i32 {
        self.fact(40 + mv, 5) as i32
    }
}

impl<const REPEATS: bool> SkipTurn for Graph<REPEATS> {
    fn skip_turn(&mut self) {
        self.turn = (self.turn + 1) % self.seats;
    }
}

//! Who sits where in each game.
//!
//! Games come in rounds. A round plays one opening with one seating, turned so that each entrant
//! at the table has each other's seats in turn: with two entrants, a pair of games. An opening is
//! kept until every seating has been played from it.

use bestreply::{Rng, mix};

const MOST_AT_ONE_TABLE: usize = 6;

#[derive(Clone, Debug)]
pub(crate) struct Schedule {
    /// The entrants of each table: all of them if they fit, and otherwise every pair.
    tables: Vec<Vec<usize>>,
    /// Each seating that gives seat 0 to a table's first entrant, and a seat to all the others.
    seatings: Vec<Vec<usize>>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Fixture {
    pub(crate) round: u64,
    pub(crate) opening: u64,
    /// The entrant in each seat.
    pub(crate) seating: Vec<usize>,
}

impl Schedule {
    pub(crate) fn new(entrants: usize, seats: usize) -> Self {
        let tables: Vec<Vec<usize>> = if entrants <= seats.min(MOST_AT_ONE_TABLE) {
            vec![(0..entrants).collect()]
        } else {
            (0..entrants).flat_map(|a| (a + 1..entrants).map(move |b| vec![a, b])).collect()
        };
        let size = tables[0].len();
        let digits =
            |code: usize| (0..seats).map(|seat| code / size.pow(seat as u32) % size).collect();
        let seatings = (0..size.pow(seats as u32)).step_by(size).map(digits);
        let seats_all = |seating: &Vec<usize>| (0..size).all(|place| seating.contains(&place));
        Self { tables, seatings: seatings.filter(seats_all).collect() }
    }

    pub(crate) fn table_size(&self) -> usize {
        self.tables[0].len()
    }

    /// The index of each game, when every table plays `games`.
    pub(crate) fn indices(&self, games: u64) -> impl Iterator<Item = u64> + Send {
        let (size, tables) = (self.table_size() as u64, self.tables.len() as u64);
        let all = 0..games.div_ceil(size).saturating_mul(size * tables);
        all.filter(move |&index| self.includes(games, index))
    }

    pub(crate) fn includes(&self, games: u64, index: u64) -> bool {
        let (size, tables) = (self.table_size() as u64, self.tables.len() as u64);
        index / (size * tables) * size + index % size < games
    }

    pub(crate) fn total(&self, games: u64) -> u64 {
        games.saturating_mul(self.tables.len() as u64)
    }

    pub(crate) fn fixture(&self, index: u64, seed: u64) -> Fixture {
        let (size, tables) = (self.table_size() as u64, self.tables.len() as u64);
        let round = index / size;
        let (table, table_round) = (&self.tables[(round % tables) as usize], round / tables);
        let opening = table_round / self.seatings.len() as u64;
        // A match may end within an opening, so its seatings come in a random order.
        let mut order: Vec<&Vec<usize>> = self.seatings.iter().collect();
        Rng::new(mix(!seed) ^ opening).shuffle(&mut order);
        let seating = order[(table_round % order.len() as u64) as usize];
        let turned =
            seating.iter().map(|place| table[(place + (index % size) as usize) % table.len()]);
        Fixture { round, opening, seating: turned.collect() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn an_opening_is_played_from_every_mixed_seating() {
        for (entrants, seats, seatings) in
            [(2, 2, 2), (2, 3, 6), (2, 6, 62), (3, 3, 6), (3, 4, 36), (3, 2, 6)]
        {
            let schedule = Schedule::new(entrants, seats);
            let second = (seatings..2 * seatings).map(|index| schedule.fixture(index, 5));
            let seen: HashSet<_> = second.map(|game| (game.opening, game.seating)).collect();
            assert_eq!(seen.len() as u64, seatings);
            assert!(seen.iter().all(|(opening, _)| *opening == 1));
        }
    }

    #[test]
    fn every_table_plays_the_number_of_games_asked_for() {
        let schedule = Schedule::new(3, 2);
        let games: Vec<_> = schedule.indices(5).map(|index| schedule.fixture(index, 0)).collect();
        let without =
            |entrant| games.iter().filter(|game| !game.seating.contains(&entrant)).count();
        assert_eq!([0, 1, 2].map(without), [5, 5, 5]);
    }
}

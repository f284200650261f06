//! Who sits where in each game.
//!
//! Games come in rounds. A round has one seating, turned so that each entrant at the table has each
//! other's seats in turn: with two entrants, a pair of games. Every seating is used before any is
//! used again.

use std::collections::HashSet;

use bestreply::{Rng, mix};

use crate::GameResult;

const MOST_AT_ONE_TABLE: usize = 6;
/// If longer rounds shared an opening, 30 games would be too few trials for a sound interval.
const MOST_ON_ONE_OPENING: usize = 2;

/// How long an opening is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OpeningSpan {
    /// For a pair of games, or for one where three or more entrants share a table.
    Short,
    /// Until every seating has had it, as in results files of version 1.
    EverySeating,
    /// For a round, so that every entrant at the table holds each hand of a deal.
    Duplicate,
}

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
        self.place_at_table(index) < games
    }

    pub(crate) fn total(&self, games: u64) -> u64 {
        games.saturating_mul(self.tables.len() as u64)
    }

    /// The fewest games at each table with which a match has game `index`.
    pub(crate) fn games_to_reach(&self, index: u64) -> u64 {
        self.place_at_table(index).saturating_add(1)
    }

    fn place_at_table(&self, index: u64) -> u64 {
        let (size, tables) = (self.table_size() as u64, self.tables.len() as u64);
        index / (size * tables) * size + index % size
    }

    /// The number of the opening of game `index`. All tables play the same openings.
    pub(crate) fn opening(&self, index: u64, span: OpeningSpan) -> u64 {
        let games_on_one = match span {
            OpeningSpan::Short if self.table_size() > MOST_ON_ONE_OPENING => 1,
            OpeningSpan::Short | OpeningSpan::Duplicate => self.table_size(),
            OpeningSpan::EverySeating => self.table_size() * self.seatings.len(),
        };
        self.place_at_table(index) / games_on_one as u64
    }

    /// Games with the same number here share their luck, so an interval counts them as one trial.
    pub(crate) fn trial(&self, game: &GameResult, span: OpeningSpan) -> u64 {
        let is_alone = span == OpeningSpan::Short && self.table_size() > MOST_ON_ONE_OPENING;
        if is_alone { game.index } else { game.round }
    }

    /// A warning if the trials among `games` repeat openings, of which there are only `supply`.
    pub(crate) fn repetition(
        &self,
        games: &[GameResult],
        span: OpeningSpan,
        supply: u64,
    ) -> Option<String> {
        let count = |span, supply: u64| {
            let openings = games.iter().map(|game| self.opening(game.index, span) % supply);
            openings.collect::<HashSet<_>>().len()
        };
        let seen = count(span, supply);
        let widest = if span == OpeningSpan::Duplicate { span } else { OpeningSpan::Short };
        (seen < count(widest, u64::MAX)).then(|| {
            let (games, plural) = (games.len(), if seen == 1 { "" } else { "s" });
            format!("{games} games began from only {seen} opening{plural}, so the interval may be too narrow")
        })
    }

    pub(crate) fn fixture(&self, index: u64, seed: u64, span: OpeningSpan) -> Fixture {
        let (size, tables) = (self.table_size() as u64, self.tables.len() as u64);
        let round = index / size;
        let (table, table_round) = (&self.tables[(round % tables) as usize], round / tables);
        // A match may end before it has had every seating, so they come in a random order.
        let cycle = table_round / self.seatings.len() as u64;
        let mut order: Vec<&Vec<usize>> = self.seatings.iter().collect();
        Rng::new(mix(!seed) ^ cycle).shuffle(&mut order);
        let seating = order[(table_round % order.len() as u64) as usize];
        let turned =
            seating.iter().map(|place| table[(place + (index % size) as usize) % table.len()]);
        Fixture { round, opening: self.opening(index, span), seating: turned.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_mixed_seating_is_played_before_any_repeats() {
        for (entrants, seats, seatings) in
            [(2, 2, 2), (2, 3, 6), (2, 6, 62), (3, 3, 6), (3, 4, 36), (3, 2, 6)]
        {
            let schedule = Schedule::new(entrants, seats);
            for span in [OpeningSpan::Short, OpeningSpan::EverySeating] {
                let second = (seatings..2 * seatings).map(|index| schedule.fixture(index, 5, span));
                assert_eq!(
                    second.map(|game| game.seating).collect::<HashSet<_>>().len() as u64,
                    seatings
                );
            }
            let opening = |index| schedule.opening(index, OpeningSpan::EverySeating);
            assert_eq!([seatings - 1, seatings, 2 * seatings - 1].map(opening), [0, 1, 1]);
        }
    }

    #[test]
    fn thirty_games_see_fifteen_openings_and_every_round_balances_the_seats() {
        for (entrants, seats) in (2..=6).flat_map(|seats| (2..=seats).map(move |n| (n, seats))) {
            let schedule = Schedule::new(entrants, seats);
            let games: Vec<_> =
                (0..30).map(|index| schedule.fixture(index, 7, OpeningSpan::Short)).collect();
            let openings: HashSet<_> = games.iter().map(|game| game.opening).collect();
            assert!(openings.len() >= 15, "{entrants} in {seats} seats");
            for (round, seat) in games
                .chunks_exact(entrants)
                .flat_map(|round| (0..seats).map(move |seat| (round, seat)))
            {
                let holders: HashSet<_> = round.iter().map(|game| game.seating[seat]).collect();
                assert_eq!(holders.len(), entrants);
            }
        }
    }

    #[test]
    fn every_table_plays_the_number_of_games_asked_for() {
        let schedule = Schedule::new(3, 2);
        let games: Vec<_> = schedule
            .indices(5)
            .map(|index| schedule.fixture(index, 0, OpeningSpan::Short))
            .collect();
        let without =
            |entrant| games.iter().filter(|game| !game.seating.contains(&entrant)).count();
        assert_eq!([0, 1, 2].map(without), [5, 5, 5]);
    }
}

//! A game that the host has started: its people, its lot and its chain of moves.

use bestreply_chinese_checkers::ChineseCheckers;
use bestreply_gametree::{Game, Level, Playable, Seat};

use crate::lot;
use crate::message::{Hash, Key, Person, Signed};

const MAX_NAME_CHARS: usize = 24;

/// Why an authentic message was not taken.
pub(crate) enum Refusal {
    /// It depends on a message that has not come yet.
    Early,
    /// It breaks a rule, and changes nothing.
    Invalid(String),
    /// It is valid, but so was a different one that its sender signed for the same step.
    Equivocal(String),
}

pub(crate) fn check(holds: bool, problem: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::Invalid(problem.into())) }
}

pub(crate) fn check_name(name: &str) -> Result<(), Refusal> {
    // The marks that turn writing direction could make a name rewrite the sentence around it.
    let is_hidden =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let fits = !name.trim().is_empty() && name.chars().count() <= MAX_NAME_CHARS;
    check(fits && !name.contains(is_hidden), "a name has 1 to 24 printable characters")
}

#[derive(Debug)]
pub(crate) struct Table {
    pub start: Hash,
    pub level: String,
    /// The host first.
    pub people: Vec<Person>,
    pub secrets: Vec<Option<Hash>>,
    /// The position before each ply, and the hash that its move must follow. Empty until the draw.
    links: Vec<(ChineseCheckers, Hash)>,
    pub moves: Vec<Signed>,
    opening: ChineseCheckers,
}

impl Table {
    pub fn new(
        start: Hash,
        host: Key,
        seats: usize,
        level: &str,
        people: &[Person],
    ) -> Result<Self, Refusal> {
        let opening =
            ChineseCheckers::new(seats).map_err(|error| Refusal::Invalid(error.to_string()))?;
        check(level.parse::<Level>().is_ok(), "there is no such level")?;
        check(
            (2..=seats).contains(&people.len()),
            "a game needs two people or more, and a seat for each",
        )?;
        check(people[0].key == host, "the host must be listed first")?;
        for (index, person) in people.iter().enumerate() {
            check_name(&person.name)?;
            check(
                people[..index].iter().all(|other| other.key != person.key),
                "a person is listed twice",
            )?;
        }
        let (level, secrets) = (level.into(), vec![None; people.len()]);
        Ok(Self {
            start,
            level,
            people: people.to_vec(),
            secrets,
            links: vec![],
            moves: vec![],
            opening,
        })
    }

    pub fn seats(&self) -> usize {
        self.opening.seats()
    }

    /// The current position and the hash that the next move must follow, once the lot is drawn.
    pub fn head(&self) -> Option<&(ChineseCheckers, Hash)> {
        self.links.last()
    }

    /// The index of the person in `seat`, or `None` for the host's AI. Needs the lot.
    pub fn person_in(&self, seat: Seat) -> Option<usize> {
        let place = (seat + lot::first_place(self.links[0].1, self.seats())) % self.seats();
        (place < self.people.len()).then_some(place)
    }

    pub fn signer_of(&self, seat: Seat) -> Key {
        self.people[self.person_in(seat).unwrap_or(0)].key
    }

    fn index_of(&self, key: Key) -> Result<usize, Refusal> {
        let index = self.people.iter().position(|person| person.key == key);
        index.ok_or_else(|| Refusal::Invalid("the sender has no seat".into()))
    }

    pub fn reveal(&mut self, from: Key, start: Hash, secret: Hash) -> Result<(), Refusal> {
        let index = self.index_of(from)?;
        check(
            start == self.start,
            "it answers a different list of players from the one that the host sent here",
        )?;
        let is_committed = lot::commitment(from, secret) == self.people[index].commitment;
        check(is_committed, "its secret for the draw is not the one committed to")?;
        self.secrets[index] = Some(secret);
        let secrets: Option<Vec<Hash>> = self.secrets.iter().copied().collect();
        if let Some(secrets) = secrets.filter(|_| self.links.is_empty()) {
            self.links.push((self.opening.clone(), lot::draw(self.start, &secrets)));
        }
        Ok(())
    }

    /// A move is judged in the position of its own ply, so the order of arrival changes nothing.
    pub fn play(
        &mut self,
        message: &Signed,
        id: Hash,
        ply: usize,
        previous: Hash,
        text: &str,
    ) -> Result<(), Refusal> {
        self.index_of(message.from)?;
        let (position, link) = self.links.get(ply).ok_or(Refusal::Early)?;
        check(previous == *link, "its move follows a different history from the one here")?;
        check(position.outcome().is_none(), "the game is over")?;
        check(message.from == self.signer_of(position.to_move()), "it was not their turn")?;
        let shown: String = text.chars().filter(char::is_ascii_graphic).take(12).collect();
        let mv = position.parse_move(text).ok().filter(|mv| mv.to_string() == text);
        let mv = mv.ok_or_else(|| Refusal::Invalid(format!("{shown} is not a legal move")))?;
        if ply < self.moves.len() {
            return Err(Refusal::Equivocal(format!("two different moves as move {}", ply + 1)));
        }
        let mut next = position.clone();
        next.play(mv);
        self.links.push((next, id));
        self.moves.push(message.clone());
        Ok(())
    }
}

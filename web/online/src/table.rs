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
    /// Those whom the host stopped waiting for. The AI has their seats.
    pub left_out: Vec<Key>,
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
            left_out: vec![],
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
        self.people.get(place).filter(|person| !self.left_out.contains(&person.key)).map(|_| place)
    }

    pub fn signer_of(&self, seat: Seat) -> Key {
        self.people[self.person_in(seat).unwrap_or(0)].key
    }

    fn index_of(&self, key: Key) -> Result<usize, Refusal> {
        let index = self.people.iter().position(|person| person.key == key);
        index.ok_or_else(|| Refusal::Invalid("they have no seat".into()))
    }

    pub fn reveal(&mut self, from: Key, start: Hash, secret: Hash) -> Result<(), Refusal> {
        let index = self.index_of(from)?;
        check(start == self.start, "they were shown a different list of players")?;
        let is_committed = lot::commitment(from, secret) == self.people[index].commitment;
        check(is_committed, "they changed their part in the draw for who starts")?;
        self.secrets[index] = Some(secret);
        self.draw_lot();
        Ok(())
    }

    /// Draws the lot `without` some people. It overrides a lot that their late secrets completed,
    /// so that clients agree whichever came first.
    pub fn proceed(&mut self, start: Hash, without: &[Key]) -> Result<(), Refusal> {
        check(start == self.start, "it is for a different list of players")?;
        let is_guest = |key: &Key| self.people[1..].iter().any(|person| person.key == *key);
        check(!without.is_empty() && without.iter().all(is_guest), "only guests can be left out")?;
        if !self.left_out.is_empty() || !self.moves.is_empty() {
            return Err(Refusal::Equivocal("two different lists of players".into()));
        }
        self.left_out = without.to_vec();
        self.links.clear();
        self.draw_lot();
        Ok(())
    }

    /// Those who take part in the draw, each with their secret if it has come.
    fn drawing(&self) -> impl Iterator<Item = (Key, Option<Hash>)> {
        let all =
            self.people.iter().zip(&self.secrets).map(|(person, secret)| (person.key, *secret));
        all.filter(|(key, _)| !self.left_out.contains(key))
    }

    /// Those whose secrets the draw is waiting for.
    pub fn awaited(&self) -> Vec<Key> {
        self.drawing().filter(|(_, secret)| secret.is_none()).map(|(key, _)| key).collect()
    }

    fn draw_lot(&mut self) {
        let secrets: Option<Vec<Hash>> = self.drawing().map(|(_, secret)| secret).collect();
        if let Some(secrets) = secrets.filter(|_| self.links.is_empty()) {
            self.links.push((self.opening.clone(), lot::draw(self.start, &secrets)));
        }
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
        check(previous == *link, "it follows other moves than those played here")?;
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

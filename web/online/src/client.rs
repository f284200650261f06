//! One player's side of a room.

use std::collections::HashSet;

use ed25519_dalek::SigningKey;

use crate::message::{Body, Hash, Key, Packet, Person, Signed, hash, to_json};
use crate::table::{Refusal, Table, check, check_name};
use crate::{Attendee, Invitation, Phase, Seated, Status, lot};

const MAX_PACKET_BYTES: usize = 4096;
/// The longest game has 1,200 moves.
const MAX_LOG: usize = 2000;
const MAX_IN_LOBBY: usize = 16;
const MAX_FAULTS: usize = 8;

/// Checks everything that is sent in a room, and signs one player's part.
#[derive(Debug)]
pub struct Client {
    host: Key,
    context: Hash,
    signer: SigningKey,
    lobby: Vec<Person>,
    table: Option<Table>,
    early: Vec<(Hash, Signed)>,
    known: HashSet<Hash>,
    log: Vec<String>,
    faults: Vec<String>,
    is_void: bool,
}

impl Client {
    /// A client whose key and secret for the draw come from `seed`, which must be random, private
    /// and used for this room alone. The same seed and [`log`](Self::log) restore it.
    pub fn new(invitation: &Invitation, seed: &[u8; 32]) -> Self {
        Self {
            host: invitation.host,
            context: invitation.context(),
            signer: SigningKey::from_bytes(seed),
            lobby: vec![],
            table: None,
            early: vec![],
            known: HashSet::new(),
            log: vec![],
            faults: vec![],
            is_void: false,
        }
    }

    /// The messages so far, its own included: store them, then send any that the relay lacks.
    pub fn log(&self) -> &[String] {
        &self.log
    }

    /// Takes any text from the relay. What it rejects shows in [`Status::faults`].
    pub fn receive(&mut self, text: &str) {
        let packet = (text.len() <= MAX_PACKET_BYTES).then(|| serde_json::from_str(text).ok());
        match packet.flatten() {
            Some(packet) => self.admit(&packet),
            None => self.record("Ignored a garbled message.".into()),
        }
        self.reveal_secret();
    }

    /// Asks for a seat.
    ///
    /// # Errors
    /// If the name is unfit, this client has joined already, or the game has begun.
    pub fn join(&mut self, name: &str) -> Result<(), String> {
        if self.table.is_some() {
            return Err("The game has begun.".into());
        }
        self.send(Body::Join { name: name.trim().into(), commitment: self.commitment() })
    }

    /// Seats the first people to have joined, with the host's AI at `level` in the other seats.
    ///
    /// # Errors
    /// If this is not the host, the game has begun, or fewer than two people have joined.
    pub fn start(&mut self, seats: usize, level: &str) -> Result<(), String> {
        self.start_without(seats, level, &[])
    }

    /// As [`start`](Self::start), but passes over the people whose [tags](Attendee::tag) are `away`.
    ///
    /// # Errors
    /// The same.
    pub fn start_without(
        &mut self,
        seats: usize,
        level: &str,
        away: &[String],
    ) -> Result<(), String> {
        if self.table.is_some() {
            return Err("The game has begun.".into());
        }
        let mut people = self.lobby.clone();
        people.retain(|person| !away.contains(&person.key.tag()));
        people.sort_by_key(|person| person.key != self.host);
        people.truncate(seats);
        self.send(Body::Start { seats, level: level.into(), people })?;
        self.reveal_secret();
        Ok(())
    }

    /// Stops waiting for the people who hold up the draw, and gives their seats to the host's AI.
    ///
    /// # Errors
    /// If this is not the host, or the draw waits for nobody.
    pub fn proceed(&mut self) -> Result<(), String> {
        let table =
            self.table.as_ref().filter(|table| table.head().is_none() && table.left_out.is_empty());
        let table = table.ok_or("Nobody is holding up the game.")?;
        self.send(Body::Proceed { start: table.start, without: table.awaited() })
    }

    /// Signs a move for the seat whose turn it is.
    ///
    /// # Errors
    /// If that seat is another's, or the move is not legal.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let table = self.table.as_ref().filter(|_| !self.is_void);
        let head = table.and_then(|table| Some((table.moves.len() as u16, table.head()?.1)));
        let (ply, previous) = head.ok_or("No game is being played.")?;
        self.send(Body::Move { ply, previous, text: text.into() })
    }

    /// The room as it stands.
    pub fn status(&self) -> Status {
        let mut status = Status {
            is_host: self.key() == self.host,
            has_joined: self.lobby.iter().any(|person| person.key == self.key()),
            faults: self.faults.clone(),
            ..Status::default()
        };
        match &self.table {
            None => {
                status.names = self.lobby.iter().map(|person| self.name_of(person.key)).collect()
            }
            Some(table) if table.head().is_none() => {
                status.names = table.awaited().into_iter().map(|key| self.name_of(key)).collect();
                status.phase = Phase::Drawing;
            }
            Some(table) => {
                let seated = |seat| Seated {
                    name: self.name_of(table.signer_of(seat)),
                    level: table.person_in(seat).is_none().then(|| table.level.clone()),
                    is_mine: table.signer_of(seat) == self.key(),
                };
                let text = |message: &Signed| match &message.body {
                    Body::Move { text, .. } => Some(text.clone()),
                    _ => None,
                };
                status.seats = (0..table.seats()).map(seated).collect();
                status.moves = table.moves.iter().filter_map(text).collect();
                status.phase = Phase::Playing;
            }
        }
        if self.is_void {
            status.phase = Phase::Void;
        }
        status
    }

    /// The people in the lobby, or once the game has started, those whom the host seated.
    pub fn attendees(&self) -> Vec<Attendee> {
        let table = self.table.as_ref();
        let drawn = table.filter(|table| table.head().is_some());
        let attendee = |(index, person): (usize, &Person)| Attendee {
            name: self.name_of(person.key),
            tag: person.key.tag(),
            is_me: person.key == self.key(),
            is_host: person.key == self.host,
            seat: drawn.and_then(|table| {
                (0..table.seats()).find(|&seat| table.person_in(seat) == Some(index))
            }),
        };
        self.people().iter().enumerate().map(attendee).collect()
    }

    /// The [tag](Attendee::tag) of the host, who may not have joined yet.
    pub fn host_tag(&self) -> String {
        self.host.tag()
    }

    /// What to show the relay: this client's tag, and as many digits that only it knows.
    pub fn badge(&self) -> String {
        self.key().tag() + &hex::encode(&hash("badge", &[self.signer.as_bytes()]).0[..8])
    }

    fn people(&self) -> &[Person] {
        self.table.as_ref().map_or(&self.lobby, |table| &table.people)
    }

    fn key(&self) -> Key {
        Key::of(&self.signer)
    }

    fn secret(&self) -> Hash {
        hash("secret", &[self.signer.as_bytes()])
    }

    fn commitment(&self) -> Hash {
        lot::commitment(self.key(), self.secret())
    }

    /// A name that two people share is followed by its place in the list.
    fn name_of(&self, key: Key) -> String {
        let people = self.people();
        let Some(index) = people.iter().position(|person| person.key == key) else {
            return if key == self.host { "the host" } else { "an onlooker" }.into();
        };
        let name = &people[index].name;
        match people.iter().filter(|person| person.name == *name).count() {
            1 => name.clone(),
            _ => format!("{name} ({})", index + 1),
        }
    }

    /// The secret goes out only once the list of players, with our own commitment, is fixed.
    fn reveal_secret(&mut self) {
        let Some(table) = self.table.as_ref().filter(|_| !self.is_void) else { return };
        if table.awaited().contains(&self.key()) {
            let reveal = Body::Reveal { start: table.start, secret: self.secret() };
            if self.send(reveal).is_err() {
                self.record(format!(
                    "{} changed your part in the draw for who starts.",
                    self.name_of(self.host)
                ));
            }
        }
    }

    pub(crate) fn sign(&self, body: Body) -> Packet {
        let last_move = self.table.as_ref().and_then(|table| table.moves.last());
        let after = last_move.filter(|_| matches!(body, Body::Move { .. })).cloned();
        Packet { message: Signed::new(self.context, &self.signer, body), after }
    }

    fn send(&mut self, body: Body) -> Result<(), String> {
        self.take(&self.sign(body)).map_err(|problem| format!("That cannot be done: {problem}."))
    }

    fn admit(&mut self, packet: &Packet) {
        let message = &packet.message;
        if self.is_void || self.known.contains(&message.id(self.context)) {
            return;
        }
        if !message.is_authentic(self.context) {
            let name = self.name_of(message.from);
            self.record(format!("Ignored someone who pretended to be {name}."));
        } else if let Err(problem) = self.take(packet) {
            self.record_refusal(message, &problem);
        }
    }

    /// Takes a packet whose message is authentic.
    fn take(&mut self, packet: &Packet) -> Result<(), String> {
        let Packet { message, after } = packet;
        let id = message.id(self.context);
        if self.is_void || self.known.contains(&id) {
            return Ok(());
        }
        if self.log.len() >= MAX_LOG {
            return Err("the game has too many messages".into());
        }
        let mut after = after.as_ref();
        match message.body {
            Body::Move { ply: 1.., previous, .. } => {
                let is_genuine = |after: &&Signed| {
                    after.id(self.context) == previous && after.is_authentic(self.context)
                };
                let earlier = after.filter(is_genuine);
                let earlier = earlier.ok_or("it came without the move that it follows")?;
                if !self.known.contains(&previous) {
                    self.consider(earlier, previous)
                        .map_err(|_| "it follows a move that was ignored")?;
                }
            }
            _ => after = None,
        }
        if !self.is_void {
            self.consider(message, id)?;
        }
        self.log.push(to_json(&Packet { message: message.clone(), after: after.cloned() }));
        self.catch_up();
        Ok(())
    }

    fn consider(&mut self, message: &Signed, id: Hash) -> Result<(), String> {
        match self.apply(message, id) {
            Ok(()) => {}
            Err(Refusal::Early) => self.early.push((id, message.clone())),
            Err(Refusal::Invalid(problem)) => return Err(problem),
            Err(Refusal::Equivocal(what)) => {
                self.is_void = true;
                self.record(format!("{} sent {what}.", self.name_of(message.from)));
            }
        }
        self.known.insert(id);
        Ok(())
    }

    /// Tries the messages that came early again, until none more can be placed.
    fn catch_up(&mut self) {
        loop {
            let early = std::mem::take(&mut self.early);
            for (id, message) in &early {
                if !self.is_void
                    && let Err(problem) = self.consider(message, *id)
                {
                    self.record_refusal(message, &problem);
                }
            }
            if self.early.len() == early.len() {
                return;
            }
        }
    }

    fn apply(&mut self, message: &Signed, id: Hash) -> Result<(), Refusal> {
        let from = message.from;
        match &message.body {
            Body::Join { name, commitment } => {
                check_name(name)?;
                check(
                    self.lobby.iter().all(|person| person.key != from),
                    "they have joined already",
                )?;
                check(self.lobby.len() < MAX_IN_LOBBY || from == self.host, "the lobby is full")?;
                self.lobby.push(Person { key: from, name: name.clone(), commitment: *commitment });
                Ok(())
            }
            Body::Start { seats, level, people } => {
                check(from == self.host, "only the host starts the game")?;
                let table = Table::new(id, self.host, *seats, level, people)?;
                if self.table.is_some() {
                    return Err(Refusal::Equivocal("two different lists of players".into()));
                }
                self.table = Some(table);
                Ok(())
            }
            Body::Reveal { start, secret } => {
                self.table.as_mut().ok_or(Refusal::Early)?.reveal(from, *start, *secret)
            }
            Body::Proceed { start, without } => {
                check(from == self.host, "only the host starts the game")?;
                self.table.as_mut().ok_or(Refusal::Early)?.proceed(*start, without)
            }
            Body::Move { ply, previous, text } => {
                let table = self.table.as_mut().ok_or(Refusal::Early)?;
                table.play(message, id, usize::from(*ply), *previous, text)
            }
        }
    }

    fn record_refusal(&mut self, message: &Signed, problem: &str) {
        let what = if matches!(message.body, Body::Move { .. }) { "move" } else { "message" };
        self.record(format!("Ignored a {what} from {}: {problem}.", self.name_of(message.from)));
    }

    fn record(&mut self, fault: String) {
        if !self.faults.contains(&fault) {
            self.faults.drain(..self.faults.len().saturating_sub(MAX_FAULTS - 1));
            self.faults.push(fault);
        }
    }
}

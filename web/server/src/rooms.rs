//! The rooms, each a list of messages that the relay does not read.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::watch;

use crate::RelayLimits;
use crate::client::Client;
use crate::presence::{Attendance, Badge, Presence};

/// What a message costs beyond its text, so that tiny ones cannot outgrow the limit.
const BOOKKEEPING_BYTES: usize = 128;

#[derive(Default)]
struct Log {
    in_order: Vec<Arc<str>>,
    distinct: HashSet<Arc<str>>,
    bytes: usize,
}

struct Room {
    log: watch::Sender<Log>,
    presence: Presence,
    opened_by: Client,
    /// The client of each connection.
    members: Mutex<Vec<Client>>,
    last_left: Mutex<Instant>,
}

impl Room {
    fn new(opened_by: Client) -> Self {
        let (log, last_left) = (watch::Sender::default(), Instant::now().into());
        Self { log, presence: Presence::default(), opened_by, members: Mutex::default(), last_left }
    }

    fn vacant_since(&self) -> Option<Instant> {
        let is_vacant = lock(&self.members).is_empty();
        is_vacant.then(|| *lock(&self.last_left))
    }

    fn sockets_of(&self, client: Client) -> usize {
        lock(&self.members).iter().filter(|&&member| member == client).count()
    }
}

type ByName = HashMap<String, Arc<Room>>;

pub(crate) struct Rooms {
    pub limits: RelayLimits,
    by_name: Mutex<ByName>,
}

impl Rooms {
    pub fn new(limits: RelayLimits) -> Self {
        Self { limits, by_name: Mutex::default() }
    }

    pub fn enter(&self, name: String, client: Client) -> Result<Member, &'static str> {
        let mut rooms = lock(&self.by_name);
        rooms.retain(|_, room| {
            room.vacant_since().is_none_or(|since| since.elapsed() < self.limits.vacancy)
        });
        self.check_share(&rooms, &name, client)?;
        if !rooms.contains_key(&name) {
            self.make_way(&mut rooms, client)?;
        }
        let room = rooms.entry(name).or_insert_with(|| Arc::new(Room::new(client)));
        let mut members = lock(&room.members);
        if members.len() >= self.limits.members {
            return Err("the room has too many connections");
        }
        members.push(client);
        Ok(Member { room: room.clone(), client, log: room.log.subscribe(), sent: 0 })
    }

    fn check_share(&self, rooms: &ByName, name: &str, client: Client) -> Result<(), &'static str> {
        let elsewhere =
            rooms.iter().filter(|(other, room)| *other != name && room.sockets_of(client) > 0);
        let own_sockets: usize = rooms.values().map(|room| room.sockets_of(client)).sum();
        let all_sockets: usize = rooms.values().map(|room| lock(&room.members).len()).sum();
        if elsewhere.count() >= self.limits.rooms_per_client {
            Err("your address is in too many rooms")
        } else if own_sockets >= self.limits.sockets_per_client {
            Err("your address has too many connections")
        } else if all_sockets >= self.limits.sockets {
            Err("the relay has too many connections")
        } else {
            Ok(())
        }
    }

    /// Drops an empty room if a new one needs its place. A client that has opened its share gives
    /// up one of its own, so that it cannot push out everyone else's.
    ///
    /// Nothing is lost: players keep their messages, and send them again when they return.
    fn make_way(&self, rooms: &mut ByName, client: Client) -> Result<(), &'static str> {
        let is_own = |room: &Room| room.opened_by == client;
        if rooms.values().filter(|room| is_own(room)).count() >= self.limits.rooms_per_client {
            drop_longest_vacant(rooms, is_own);
        }
        if rooms.len() >= self.limits.rooms {
            drop_longest_vacant(rooms, |_| true).ok_or("the relay has no room free")?;
        }
        Ok(())
    }
}

fn drop_longest_vacant(rooms: &mut ByName, may_go: impl Fn(&Room) -> bool) -> Option<Arc<Room>> {
    let candidates = rooms.iter().filter(|(_, room)| may_go(room));
    let vacant = candidates.filter_map(|(name, room)| Some((room.vacant_since()?, name)));
    let name = vacant.min()?.1.clone();
    rooms.remove(&name)
}

/// A connection's place in its room's log. It has no queue, so a slow reader costs no memory.
pub(crate) struct Member {
    room: Arc<Room>,
    client: Client,
    log: watch::Receiver<Log>,
    sent: usize,
}

impl Member {
    /// Shows the others that the holder of `badge` is here.
    pub fn attend(&self, badge: Badge) -> Attendance {
        self.room.presence.attend(badge)
    }

    /// Adds a message, unless the room has it already.
    pub fn post(&self, text: &str, room_bytes: usize) -> Result<(), &'static str> {
        let mut outcome = Ok(());
        self.room.log.send_if_modified(|log| {
            let bytes = log.bytes + text.len() + BOOKKEEPING_BYTES;
            if log.distinct.contains(text) {
                return false;
            }
            if bytes > room_bytes {
                outcome = Err("the room holds too many messages");
                return false;
            }
            let text: Arc<str> = text.into();
            log.distinct.insert(text.clone());
            log.in_order.push(text);
            log.bytes = bytes;
            true
        });
        outcome
    }

    pub fn next_unsent(&mut self) -> Option<Utf8Bytes> {
        let text = Utf8Bytes::from(&**self.log.borrow().in_order.get(self.sent)?);
        self.sent += 1;
        Some(text)
    }

    pub async fn wait_for_news(&mut self) {
        // The sender lives as long as `self.room`, so this cannot fail.
        _ = self.log.changed().await;
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        *lock(&self.room.last_left) = Instant::now();
        let mut members = lock(&self.room.members);
        if let Some(place) = members.iter().position(|&member| member == self.client) {
            members.swap_remove(place);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! The rooms, each a list of messages that the relay does not read.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::watch;

use crate::RelayLimits;

/// What a message costs beyond its text, so that tiny ones cannot outgrow the limit.
const BOOKKEEPING_BYTES: usize = 128;

#[derive(Default)]
struct Log {
    in_order: Vec<Arc<str>>,
    distinct: HashSet<Arc<str>>,
    bytes: usize,
}

struct Room {
    /// Its receivers are the members.
    log: watch::Sender<Log>,
    last_left: Mutex<Instant>,
}

impl Room {
    fn vacant_since(&self) -> Option<Instant> {
        (self.log.receiver_count() == 0).then(|| *lock(&self.last_left))
    }
}

pub(crate) struct Rooms {
    pub limits: RelayLimits,
    by_name: Mutex<HashMap<String, Arc<Room>>>,
}

impl Rooms {
    pub fn new(limits: RelayLimits) -> Self {
        Self { limits, by_name: Mutex::default() }
    }

    pub fn enter(&self, name: String) -> Result<Member, &'static str> {
        let mut rooms = lock(&self.by_name);
        rooms.retain(|_, room| {
            room.vacant_since().is_none_or(|since| since.elapsed() < self.limits.vacancy)
        });
        if rooms.len() >= self.limits.rooms && !rooms.contains_key(&name) {
            // Nothing is lost: players keep their messages, and send them again when they return.
            let vacant = rooms.iter().filter_map(|(name, room)| Some((room.vacant_since()?, name)));
            let oldest = vacant.min().ok_or("the relay has no room free")?.1.clone();
            rooms.remove(&oldest);
        }
        let room = rooms.entry(name).or_insert_with(|| {
            Arc::new(Room { log: watch::Sender::default(), last_left: Instant::now().into() })
        });
        if room.log.receiver_count() >= self.limits.members {
            return Err("the room has too many connections");
        }
        Ok(Member { room: room.clone(), log: room.log.subscribe(), sent: 0 })
    }
}

/// A connection's place in its room's log. It has no queue, so a slow reader costs no memory.
pub(crate) struct Member {
    room: Arc<Room>,
    log: watch::Receiver<Log>,
    sent: usize,
}

impl Member {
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
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

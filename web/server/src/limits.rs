//! What the relay allows.

use std::time::{Duration, Instant};

/// The relay's limits. A connection that passes one is closed, and told why.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct RelayLimits {
    /// The size of one message. Default: 4 KiB.
    pub message_bytes: usize,
    /// The messages that a connection may send at once, as it does to restore a game. Default: 2,000.
    pub burst: u32,
    /// The messages that it may send each second after that. Default: 20.
    pub messages_per_second: u32,
    /// The rooms at one time. An empty one gives way to a new one. Default: 256.
    pub rooms: usize,
    /// The connections to one room. Default: 16.
    pub members: usize,
    /// The size of all the messages of one room. Default: 2 MiB.
    pub room_bytes: usize,
    /// How long a connection may be silent, or leave a message unread. Default: 2 minutes.
    pub silence: Duration,
    /// How long a room with nobody in it is kept. Default: 1 hour.
    pub vacancy: Duration,
}

impl Default for RelayLimits {
    fn default() -> Self {
        Self {
            message_bytes: 4 << 10,
            burst: 2000,
            messages_per_second: 20,
            rooms: 256,
            members: 16,
            room_bytes: 2 << 20,
            silence: Duration::from_secs(120),
            vacancy: Duration::from_secs(3600),
        }
    }
}

/// A token bucket for one connection.
pub(crate) struct Allowance {
    tokens: f64,
    updated: Instant,
}

impl Allowance {
    pub fn new(limits: &RelayLimits) -> Self {
        Self { tokens: limits.burst.into(), updated: Instant::now() }
    }

    pub fn spend(&mut self, limits: &RelayLimits) -> bool {
        let earned = self.updated.elapsed().as_secs_f64() * f64::from(limits.messages_per_second);
        self.tokens = (self.tokens + earned).min(limits.burst.into()) - 1.0;
        self.updated = Instant::now();
        self.tokens >= 0.0
    }
}

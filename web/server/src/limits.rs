//! What the server allows.

use std::net::IpAddr;
use std::time::{Duration, Instant};

/// The server's limits. A connection that passes one is closed, and a WebSocket is told why.
///
/// A client is an IPv4 address or an IPv6 /64 network, so it may be several people.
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
    /// The rooms that one client may be in at one time. Default: 16.
    pub rooms_per_client: usize,
    /// The WebSockets at one time. Default: 640.
    pub sockets: usize,
    /// The WebSockets of one client. Default: 64.
    pub sockets_per_client: usize,
    /// The other connections at one time. Past this, the client with the most loses its least
    /// recently used. Default: 256.
    pub http_connections: usize,
    /// The other connections of one client, which past this loses its least recently used.
    /// Default: 128.
    pub http_connections_per_client: usize,
    /// How long a new or idle connection has to send a request's headers. Default: 10 seconds.
    pub request_wait: Duration,
    /// How long it then has to take the response and make another request. Default: 2 minutes.
    pub response_wait: Duration,
    /// A reverse proxy, whose requests count against the last address in their `X-Forwarded-For`
    /// header. Default: none, and the header is ignored.
    pub proxy: Option<IpAddr>,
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
            rooms_per_client: 16,
            // Together these stay under the 1,024 files that a process is usually allowed.
            sockets: 640,
            http_connections: 256,
            sockets_per_client: 64,
            http_connections_per_client: 128,
            request_wait: Duration::from_secs(10),
            response_wait: Duration::from_secs(120),
            proxy: None,
        }
    }
}

impl RelayLimits {
    pub(crate) fn is_proxy(&self, peer: IpAddr) -> bool {
        self.proxy.is_some_and(|proxy| proxy.to_canonical() == peer.to_canonical())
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

//! What a page shows of a room.

use serde::Serialize;

/// A room as one client sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// How far the game has come.
    pub phase: Phase,
    /// Whether this client made the room.
    pub is_host: bool,
    /// Whether this client has given its name.
    pub has_joined: bool,
    /// In the lobby, who has joined. During the draw, whose secret has not come.
    pub names: Vec<String>,
    /// Who sits where, once the lot is drawn.
    pub seats: Vec<Seated>,
    /// The moves that have been checked.
    pub moves: Vec<String>,
    /// The latest messages that were rejected, with their senders.
    pub faults: Vec<String>,
}

/// The stages of a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    /// People are joining.
    #[default]
    Lobby,
    /// The first player is being drawn.
    Drawing,
    /// The game is on, or over.
    Playing,
    /// Somebody signed two versions of one step, so players may disagree and the game is void.
    Void,
}

/// The holder of one seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Seated {
    /// A person's name; for an AI seat, the host's.
    pub name: String,
    /// The level, if the host's AI plays the seat.
    pub level: Option<String>,
    /// Whether this client signs the seat's moves.
    pub is_mine: bool,
}

/// A person who has given their name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Attendee {
    /// Their name, with a number if another has it too.
    pub name: String,
    /// What the relay lists while they are connected.
    pub tag: String,
    /// Whether they are this client.
    pub is_me: bool,
    /// Whether they made the room.
    pub is_host: bool,
    /// Their seat, once the lot is drawn, unless the game began without them.
    pub seat: Option<usize>,
}

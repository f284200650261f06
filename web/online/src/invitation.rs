//! The secret in a room's link.

use std::fmt;
use std::str::FromStr;

use ed25519_dalek::SigningKey;

use crate::message::{Hash, Key, hash};

const SECRET_BYTES: usize = 16;

/// The host's public key and a random secret, written as 96 hexadecimal digits.
///
/// Every signature covers the secret, which the relay is never sent. So the relay cannot join, and
/// a message from one room is void in another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub(crate) host: Key,
    secret: [u8; SECRET_BYTES],
}

impl Invitation {
    /// The invitation of the host whose [`Client`](crate::Client) has this random `seed`.
    pub fn hosted_by(seed: &[u8; 32]) -> Self {
        let secret = hash("invitation", &[seed]).0;
        Self {
            host: Key::of(&SigningKey::from_bytes(seed)),
            secret: std::array::from_fn(|index| secret[index]),
        }
    }

    /// The name under which the relay knows the room.
    pub fn room(&self) -> String {
        hex::encode(&hash("room", &[&self.host.0, &self.secret]).0[..16])
    }

    pub(crate) fn context(&self) -> Hash {
        hash("context", &[&self.host.0, &self.secret])
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", hex::encode(self.host.0), hex::encode(self.secret))
    }
}

impl FromStr for Invitation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let bytes = hex::decode(text).ok()?;
            let (host, secret) = bytes.split_first_chunk()?;
            Some(Self { host: Key(*host), secret: secret.try_into().ok()? })
        };
        read().ok_or_else(|| "The link is not whole: its code has 96 hexadecimal digits.".into())
    }
}

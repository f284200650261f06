//! What players send, and how it is signed.

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Hash(#[serde(with = "hex")] pub [u8; 32]);

/// A player's public key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key(#[serde(with = "hex")] pub [u8; 32]);

impl Key {
    pub fn of(signer: &SigningKey) -> Self {
        Self(signer.verifying_key().to_bytes())
    }

    /// The digits by which the relay says that the key's holder is connected.
    pub fn tag(self) -> String {
        hex::encode(&self.0[..8])
    }
}

/// Hashes `parts` so that no other purpose, and no other split of the bytes, gives the same.
pub(crate) fn hash(purpose: &str, parts: &[&[u8]]) -> Hash {
    let mut hasher = Sha256::new();
    for part in [b"bestreply-online 1", purpose.as_bytes()].iter().chain(parts) {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    Hash(hasher.finalize().into())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Person {
    pub key: Key,
    pub name: String,
    pub commitment: Hash,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Body {
    Join { name: String, commitment: Hash },
    Start { seats: usize, level: String, people: Vec<Person> },
    Reveal { start: Hash, secret: Hash },
    Proceed { start: Hash, without: Vec<Key> },
    Move { ply: u16, previous: Hash, text: String },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Signed {
    pub from: Key,
    pub body: Body,
    #[serde(with = "hex")]
    pub signature: [u8; 64],
}

impl Signed {
    pub fn new(context: Hash, signer: &SigningKey, body: Body) -> Self {
        let unsigned = Self { from: Key::of(signer), body, signature: [0; 64] };
        Self { signature: signer.sign(&unsigned.id(context).0).to_bytes(), ..unsigned }
    }

    /// What is signed. It comes from the parsed body, so respelling the JSON changes nothing.
    pub fn id(&self, context: Hash) -> Hash {
        hash("message", &[&context.0, &self.from.0, to_json(&self.body).as_bytes()])
    }

    pub fn is_authentic(&self, context: Hash) -> bool {
        let signature = Signature::from_bytes(&self.signature);
        VerifyingKey::from_bytes(&self.from.0)
            .is_ok_and(|key| key.verify_strict(&self.id(context).0, &signature).is_ok())
    }
}

/// A message on the wire. A move travels with the move that it follows, so whoever was shown
/// another one gets the proof along with the first sign of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Packet {
    pub message: Signed,
    pub after: Option<Signed>,
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages hold only text and numbers")
}

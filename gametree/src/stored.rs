//! The types that serde must check as it reads them.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::score::WIN;
use crate::{Game, Level, MAX_SEATS, Record, Score, serde_as_notation};

serde_as_notation!(Level);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let value = i32::deserialize(input)?;
        let (size, wins) = (value.saturating_abs(), Self::win_in(u32::MAX).value()..=WIN);
        if size <= Self::MAX_ESTIMATE || wins.contains(&size) {
            return Ok(Self(value));
        }
        Err(D::Error::custom(format!("{value} is no estimate, win or loss")))
    }
}

pub(crate) fn seat<'de, D: Deserializer<'de>>(input: D) -> Result<u8, D::Error> {
    match u8::deserialize(input)? {
        seat if usize::from(seat) < MAX_SEATS => Ok(seat),
        seat => Err(D::Error::custom(format!("no game has a seat {seat}"))),
    }
}

pub(crate) fn generator<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<rand_xoshiro::Xoshiro256PlusPlus, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename = "Xoshiro256PlusPlus")]
    struct State {
        s: [u64; 4],
    }

    let words = State::deserialize(input)?.s;
    if words == [0; 4] {
        return Err(D::Error::custom("a generator's state cannot be all zeros"));
    }
    Ok(rand::SeedableRng::from_seed(std::array::from_fn(|at| words[at / 8].to_le_bytes()[at % 8])))
}

#[derive(Serialize, Deserialize)]
struct StoredRecord<Position, Moves> {
    start: Position,
    moves: Moves,
}

impl<G: Game<Move: Serialize> + Serialize> Serialize for Record<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredRecord { start: self.start(), moves: self.moves() }.serialize(serializer)
    }
}

impl<'de, G: Game<Move: Deserialize<'de>> + Deserialize<'de>> Deserialize<'de> for Record<G> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let StoredRecord::<G, Vec<G::Move>> { start, moves } = Deserialize::deserialize(input)?;
        let mut record = Self::new(start);
        for (number, mv) in (1u64..).zip(moves) {
            record.play(mv).map_err(|error| D::Error::custom(format!("move {number}: {error}")))?;
        }
        Ok(record)
    }
}

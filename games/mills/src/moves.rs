//! A move and its notation.

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::{MoveId, ParseError};

use crate::Squares;

/// A placement or a move, and the piece that it removes: `d2`, `a1-a4xb6`, `xd2` or `pass`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

#[doc(hidden)]
#[allow(missing_docs)]
impl Move {
    /// Stands for a part that a move lacks.
    pub const NOWHERE: u8 = 31;
    pub const PASS: Self = Self::new(Self::NOWHERE, Self::NOWHERE, Self::NOWHERE);

    #[inline(always)]
    pub const fn new(from: u8, to: u8, victim: u8) -> Self {
        Self((victim as u16) << 10 | (from as u16) << 5 | to as u16)
    }

    #[inline(always)]
    pub const fn origin(self) -> u8 {
        (self.0 >> 5) as u8 % 32
    }

    #[inline(always)]
    pub const fn target(self) -> u8 {
        self.0 as u8 % 32
    }

    #[inline(always)]
    pub const fn victim(self) -> u8 {
        (self.0 >> 10) as u8 % 32
    }

    #[inline(always)]
    pub const fn removes(self) -> bool {
        self.victim() != Self::NOWHERE
    }

    #[inline(always)]
    pub fn from_id(id: MoveId) -> Option<Self> {
        (id < 1 << 15).then_some(Self(id))
    }

    #[inline(always)]
    pub const fn id(self) -> MoveId {
        self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS {
            return f.write_str("pass");
        }
        let parts = [("", self.origin(), "-"), ("", self.target(), ""), ("x", self.victim(), "")];
        let mut present = parts.into_iter().filter(|part| part.1 != Self::NOWHERE);
        present.try_for_each(|(before, point, after)| {
            write!(f, "{before}{}{after}", Squares::<false>::layout().name(point))
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.to_ascii_lowercase();
        let point = |name: &str| Squares::<false>::layout().bit(name);
        let (travel, victim) = match text.split_once('x') {
            Some((travel, victim)) => (travel, point(victim)?),
            None if text == "pass" => return Ok(Self::PASS),
            None => (text.as_str(), Self::NOWHERE),
        };
        Ok(match travel.split_once('-') {
            Some((from, to)) => Self::new(point(from)?, point(to)?, victim),
            None if travel.is_empty() && victim != Self::NOWHERE => {
                Self::new(Self::NOWHERE, Self::NOWHERE, victim)
            }
            None => Self::new(Self::NOWHERE, point(travel)?, victim),
        })
    }
}

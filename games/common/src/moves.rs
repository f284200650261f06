//! The move of the games in which a ply places or moves one piece.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use bestreply_gametree::{MoveId, ParseError};

use crate::OnBoard;

const NOWHERE: u8 = 127;
const CAPTURE_MARK: u8 = 128;

/// A move in the game `G`: `c3`, `c2-c3`, `b2xe5`, `pass` or `stop`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move<G> {
    from: u8,
    to: u8,
    game: PhantomData<G>,
}

#[doc(hidden)]
#[allow(missing_docs)]
impl<G> Move<G> {
    pub const PASS: Self = Self::step(NOWHERE, NOWHERE);
    pub const STOP: Self = Self::step(NOWHERE, NOWHERE - 1);

    #[inline(always)]
    pub const fn step(from: u8, to: u8) -> Self {
        Self { from, to, game: PhantomData }
    }

    #[inline(always)]
    pub const fn placement(to: u8) -> Self {
        Self::step(NOWHERE, to)
    }

    /// A move that is written with `x`.
    #[inline(always)]
    pub const fn marked(from: u8, to: u8) -> Self {
        Self::step(from | CAPTURE_MARK, to)
    }

    #[inline(always)]
    pub const fn origin(&self) -> u8 {
        self.from & !CAPTURE_MARK
    }

    #[inline(always)]
    pub const fn target(&self) -> u8 {
        self.to
    }

    /// Whether a piece leaves a point.
    #[inline(always)]
    pub const fn has_origin(&self) -> bool {
        self.from != NOWHERE
    }

    #[inline(always)]
    pub const fn is_marked(&self) -> bool {
        self.from & CAPTURE_MARK != 0
    }

    #[inline(always)]
    pub const fn id(&self) -> MoveId {
        u16::from_le_bytes([self.from, self.to])
    }

    #[inline(always)]
    pub const fn from_id(id: MoveId) -> Self {
        Self::step(id as u8, (id >> 8) as u8)
    }
}

impl<G: OnBoard> fmt::Display for Move<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (from, to) = (G::layout().name(self.origin()), G::layout().name(self.to));
        match self.id() {
            id if id == Self::PASS.id() => f.write_str("pass"),
            id if id == Self::STOP.id() => f.write_str("stop"),
            _ if !self.has_origin() => f.write_str(to),
            _ => write!(f, "{from}{}{to}", if self.is_marked() { 'x' } else { '-' }),
        }
    }
}

impl<G: OnBoard> fmt::Debug for Move<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<G: OnBoard> FromStr for Move<G> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (text, layout) = (text.to_ascii_lowercase(), G::layout());
        Ok(match (text.split_once('-'), text.split_once('x')) {
            _ if text == "pass" => Self::PASS,
            _ if text == "stop" => Self::STOP,
            (Some((from, to)), _) => Self::step(layout.bit(from)?, layout.bit(to)?),
            (_, Some((from, to))) => Self::marked(layout.bit(from)?, layout.bit(to)?),
            _ => Self::placement(layout.bit(&text)?),
        })
    }
}

#[cfg(feature = "serde")]
bestreply_gametree::serde_as_notation!(<G: OnBoard> Move<G>);

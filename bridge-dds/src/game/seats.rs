//! Seats and vulnerability.

use std::fmt;
use std::str::FromStr;

use crate::BridgeError;

/// A place at the table. `Display` gives its letter, and `{:#}` its name.
///
/// ```
/// use bestreply_bridge_dds::Seat;
///
/// let declarer: Seat = "S".parse()?;
/// assert_eq!((declarer.after(1), declarer.partner()), (Seat::West, Seat::North));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Seat {
    North,
    East,
    South,
    West,
}

const NAMES: [&str; 4] = ["North", "East", "South", "West"];

impl Seat {
    /// The seats in the order of play.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The seat so many places to the left.
    #[inline]
    #[must_use]
    pub fn after(self, places: usize) -> Self {
        Self::ALL[(self as usize + places % 4) % 4]
    }

    /// How many places this seat is [after](Self::after) `other`.
    pub(crate) fn places_from(self, other: Self) -> usize {
        (4 + self as usize - other as usize) % 4
    }

    /// The seat opposite.
    #[inline]
    #[must_use]
    pub fn partner(self) -> Self {
        self.after(2)
    }

    /// Whether `other` is this seat or its partner.
    #[inline]
    pub fn is_with(self, other: Self) -> bool {
        self as usize % 2 == other as usize % 2
    }

    /// The dealer of a numbered board.
    pub fn dealer_of(board: u32) -> Self {
        Self::West.after(board as usize)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = NAMES[*self as usize];
        f.pad(if f.alternate() { name } else { &name[..1] })
    }
}

impl FromStr for Seat {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let is_named = |name: &str| {
            [name, &name[..1]].iter().any(|form| form.eq_ignore_ascii_case(text.trim()))
        };
        let index = NAMES.into_iter().position(is_named);
        index
            .map(|index| Self::ALL[index])
            .ok_or_else(|| BridgeError::expected("a seat: N, E, S or W", text))
    }
}

/// Which sides are vulnerable.
///
/// ```
/// use bestreply_bridge_dds::{Seat, Vulnerability};
///
/// let vulnerability = Vulnerability::of_board(2);
/// assert!(vulnerability.covers(Seat::North) && !vulnerability.covers(Seat::East));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Vulnerability {
    #[default]
    None,
    NorthSouth,
    EastWest,
    All,
}

impl Vulnerability {
    /// Whether the side of `seat` is vulnerable.
    pub fn covers(self, seat: Seat) -> bool {
        self as usize >> (seat as usize % 2) & 1 != 0
    }

    /// The vulnerability of a numbered board.
    pub fn of_board(board: u32) -> Self {
        let index = (board % 16 + 15) % 16;
        [Self::None, Self::NorthSouth, Self::EastWest, Self::All][(index + index / 4) as usize % 4]
    }
}

impl fmt::Display for Vulnerability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["None", "NS", "EW", "All"][*self as usize])
    }
}

impl FromStr for Vulnerability {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        Ok(match text.trim().to_ascii_lowercase().as_str() {
            "none" | "love" | "-" | "o" | "0" => Self::None,
            "ns" | "n-s" | "n" => Self::NorthSouth,
            "ew" | "e-w" | "e" => Self::EastWest,
            "all" | "both" | "b" => Self::All,
            _ => return Err(BridgeError::expected("a vulnerability: None, NS, EW or All", text)),
        })
    }
}

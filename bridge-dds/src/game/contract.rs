//! Bids, contracts and duplicate scoring.

use std::fmt;
use std::str::FromStr;

use crate::{BridgeError, Strain};

/// A level from 1 to 7, and a strain. Higher bids compare greater.
///
/// ```
/// use bestreply_bridge_dds::{Bid, Strain};
///
/// let game: Bid = "4S".parse()?;
/// assert_eq!((game.strain(), game.tricks()), (Strain::Spades, 10));
/// assert!(game > "3NT".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid {
    level: u8,
    strain: Strain,
}

impl Bid {
    /// The bid, if the level is from 1 to 7.
    pub fn new(level: u8, strain: Strain) -> Option<Self> {
        (1..=7).contains(&level).then_some(Self { level, strain })
    }

    /// All 35 bids, lowest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=7).flat_map(|level| Strain::ALL.map(|strain| Self { level, strain }))
    }

    /// Its level.
    pub fn level(self) -> u8 {
        self.level
    }

    /// Its strain.
    pub fn strain(self) -> Strain {
        self.strain
    }

    /// The tricks that it promises.
    pub fn tricks(self) -> u8 {
        self.level + 6
    }
}

impl fmt::Display for Bid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.level, self.strain))
    }
}

impl FromStr for Bid {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let bid = text
            .split_at_checked(1)
            .and_then(|(level, strain)| Self::new(level.parse().ok()?, strain.parse().ok()?));
        bid.ok_or_else(|| BridgeError::expected("a bid from 1C to 7NT", text))
    }
}

/// Whether a contract is doubled.
///
/// ```
/// use bestreply_bridge_dds::{Contract, Doubling};
///
/// assert_eq!("4SXX".parse::<Contract>()?.doubling, Doubling::Redoubled);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Doubling {
    #[default]
    Undoubled,
    Doubled,
    Redoubled,
}

/// A final bid and its doubling, written as `3NT` or `4SX`.
///
/// ```
/// use bestreply_bridge_dds::Contract;
///
/// let contract: Contract = "3NT".parse()?;
/// assert_eq!(contract.bid.tricks(), 9);
/// assert_eq!(contract.score(10, false), 430); // An overtrick, not vulnerable.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Contract {
    /// The bid.
    pub bid: Bid,
    /// Whether it was doubled.
    pub doubling: Doubling,
}

impl Contract {
    /// Declarer's duplicate score for taking `tricks`; over 13 counts as 13.
    ///
    /// ```
    /// let contract: bestreply_bridge_dds::Contract = "4SX".parse()?;
    /// assert_eq!([contract.score(10, true), contract.score(7, false)], [790, -500]);
    /// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
    /// ```
    pub fn score(self, tricks: u8, vulnerable: bool) -> i32 {
        let (level, extra) =
            (i32::from(self.bid.level), i32::from(tricks.min(13)) - i32::from(self.bid.tricks()));
        let (doubles, stake) = (self.doubling as i32, if vulnerable { 2 } else { 1 });
        if extra < 0 {
            let doubled = |nth: i32| match (nth, vulnerable) {
                (1, _) => 100 * stake,
                (2 | 3, false) => 200,
                _ => 300,
            };
            return if doubles == 0 {
                50 * stake * extra
            } else {
                -doubles * (1..=-extra).map(doubled).sum::<i32>()
            };
        }
        let per_trick = if self.bid.strain <= Strain::Diamonds { 20 } else { 30 };
        let below_line = (level * per_trick
            + if self.bid.strain == Strain::NoTrump { 10 } else { 0 })
            << doubles;
        let game = if below_line < 100 { 50 } else { 100 + 200 * stake };
        let slam = (level - 5).max(0) * 250 * (stake + 1);
        let overtrick = if doubles == 0 { per_trick } else { 100 * stake * doubles };
        below_line + game + slam + 50 * doubles + extra * overtrick
    }
}

/// A difference in points as international match points, with its sign.
///
/// ```
/// use bestreply_bridge_dds::imps;
///
/// // A vulnerable game at one table, and a part-score at the other.
/// assert_eq!([imps(620 - 170), imps(170 - 620)], [10, -10]);
/// ```
pub fn imps(difference: i32) -> i32 {
    const STEPS: [u32; 24] = [
        20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600, 750, 900, 1100, 1300, 1500, 1750,
        2000, 2250, 2500, 3000, 3500, 4000,
    ];
    difference.signum() * STEPS.partition_point(|&step| step <= difference.unsigned_abs()) as i32
}

impl From<Bid> for Contract {
    fn from(bid: Bid) -> Self {
        Self { bid, doubling: Doubling::Undoubled }
    }
}

impl fmt::Display for Contract {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.bid, "X".repeat(self.doubling as usize)))
    }
}

impl FromStr for Contract {
    type Err = BridgeError;

    fn from_str(text: &str) -> Result<Self, BridgeError> {
        let plain = text
            .split_whitespace()
            .collect::<String>()
            .to_ascii_uppercase()
            .replace('*', "X")
            .replace('R', "XX");
        let bid = plain.trim_end_matches('X');
        let doubling = [Doubling::Undoubled, Doubling::Doubled, Doubling::Redoubled]
            .get(plain.len() - bid.len());
        match (bid.parse(), doubling) {
            (Ok(bid), Some(&doubling)) => Ok(Self { bid, doubling }),
            _ => Err(BridgeError::expected("a contract such as 3NT or 4SX", text)),
        }
    }
}

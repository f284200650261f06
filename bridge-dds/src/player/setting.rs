//! What everyone at the table knows before the play.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Habits;
use super::inference::{Bidding, Odds};
use crate::{Auction, BridgeError, Contract, Play, Seat, Suit, Vulnerability, imps};

/// The contract, and what the auction has said.
///
/// ```
/// use bestreply_bridge_dds::{Auction, Seat, Setting, System, Vulnerability};
///
/// let auction = Auction::parse(Seat::South, "1NT P 3NT AP")?;
/// let setting = Setting::new("3NT".parse()?, Seat::South)
///     .with_vulnerability(Vulnerability::All)
///     .with_auction(&auction, System::American)?;
/// assert_eq!(setting.score(9), 600);
/// assert!(setting.shown(Seat::South).points().contains(&16));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Setting {
    pub(super) contract: Contract,
    pub(super) declarer: Seat,
    pub(super) vulnerability: Vulnerability,
    pub(super) need: Option<u8>,
    /// By seat.
    shown: [Shown; 4],
    /// By seat. Shared, since simulations copy a setting for every card.
    pub(super) odds: Arc<[Odds; 4]>,
    /// Where the odds came from, so that a stored setting can work them out again.
    #[cfg_attr(not(feature = "serde"), allow(dead_code))]
    pub(super) auction: Option<Arc<(Auction, System)>>,
    /// By seat: whether a constraint has replaced what the auction showed.
    pub(super) replaced: [bool; 4],
    pub(super) habits: Habits,
}

/// A bidding system. Both have five-card majors and a 1NT of 15 to 17.
///
/// ```
/// use bestreply_bridge_dds::{Auction, Seat, Setting, System};
///
/// let auction = Auction::parse(Seat::South, "2D AP")?;
/// let setting = Setting::new("2D".parse()?, Seat::South);
/// let weak = setting.clone().with_auction(&auction, System::American)?.shown(Seat::South);
/// let strong = setting.with_auction(&auction, System::French)?.shown(Seat::South);
/// assert!(weak.points().end() < strong.points().start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum System {
    /// Standard American: 2♣ is strong, and 2♦ is weak.
    #[default]
    American,
    /// The French standard: 2♣ is strong, and 2♦ forces to game.
    French,
}

/// What a seat's original thirteen cards are believed to hold. It is evidence, not fact.
///
/// ```
/// use bestreply_bridge_dds::{Seat, Setting, Shown, Suit};
///
/// let weak_two = Shown::default().with_points(6..=10).with_length(Suit::Hearts, 6..=6);
/// let setting = Setting::new("4S".parse()?, Seat::South).with_shown(Seat::West, weak_two);
/// assert_eq!(setting.shown(Seat::West).length(Suit::Hearts), 6..=6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shown {
    pub(super) points: [u8; 2],
    pub(super) lengths: [[u8; 2]; 4],
}

impl Default for Shown {
    fn default() -> Self {
        Self { points: [0, 37], lengths: [[0, 13]; 4] }
    }
}

/// Where two ranges clash, the later is believed.
fn narrowed([low, high]: [u8; 2], range: RangeInclusive<u8>) -> [u8; 2] {
    let (start, end) = range.into_inner();
    if start > high || end < low { [start, end] } else { [low.max(start), high.min(end)] }
}

impl Shown {
    /// Narrows its high-card points.
    pub fn with_points(self, points: RangeInclusive<u8>) -> Self {
        Self { points: narrowed(self.points, points), ..self }
    }

    /// Narrows the length of a suit.
    pub fn with_length(mut self, suit: Suit, length: RangeInclusive<u8>) -> Self {
        self.lengths[suit as usize] = narrowed(self.lengths[suit as usize], length);
        self
    }

    /// Its high-card points.
    pub fn points(&self) -> RangeInclusive<u8> {
        self.points[0]..=self.points[1]
    }

    /// The length of a suit.
    pub fn length(&self, suit: Suit) -> RangeInclusive<u8> {
        self.lengths[suit as usize][0]..=self.lengths[suit as usize][1]
    }
}

impl Setting {
    /// A contract with nobody vulnerable, and nothing known from an auction.
    pub fn new(contract: Contract, declarer: Seat) -> Self {
        Self {
            contract,
            declarer,
            vulnerability: Vulnerability::None,
            need: None,
            shown: [Shown::default(); 4],
            odds: Arc::new([Shown::default(); 4].map(Odds::of_ranges)),
            auction: None,
            replaced: [false; 4],
            habits: Habits::default(),
        }
    }

    /// Sets the vulnerability.
    pub fn with_vulnerability(self, vulnerability: Vulnerability) -> Self {
        Self { vulnerability, ..self }
    }

    /// Sets declarer's goal, counted over the cards dealt. By default an ending's goal allows as
    /// many losers as the contract does.
    pub fn with_need(self, tricks: u8) -> Self {
        Self { need: Some(tricks), ..self }
    }

    /// Reads what each seat showed in the auction. One with an irregular call shows nothing.
    ///
    /// # Errors
    /// If the auction does not end in this contract, by this declarer.
    pub fn with_auction(self, auction: &Auction, system: System) -> Result<Self, BridgeError> {
        match Bidding::read(auction, system) {
            Some(read)
                if (read.contract.bid, read.declarer) == (self.contract.bid, self.declarer) =>
            {
                let odds = Arc::new(Seat::ALL.map(|seat| Odds::of_auction(&read, seat)));
                let (shown, contract) = (read.shown, read.contract);
                let auction = Some(Arc::new((auction.clone(), system)));
                Ok(Self { shown, odds, contract, auction, replaced: [false; 4], ..self })
            }
            None if auction.contract() == Some((self.contract, self.declarer)) => Ok(self),
            _ => {
                let reached =
                    auction.contract().map_or("no contract".into(), |(contract, seat)| {
                        format!("{contract} by {seat:#}")
                    });
                Err(BridgeError::invalid(format!(
                    "the auction ends in {reached}, not {} by {:#}",
                    self.contract, self.declarer
                )))
            }
        }
    }

    /// Replaces what is believed of a seat with a constraint of your own.
    pub fn with_shown(mut self, seat: Seat, shown: Shown) -> Self {
        (self.shown[seat as usize], self.replaced[seat as usize]) = (shown, true);
        Arc::make_mut(&mut self.odds)[seat as usize] = Odds::of_ranges(shown);
        self
    }

    /// Sets what earlier boards have shown of each seat's signals.
    pub fn with_habits(self, habits: Habits) -> Self {
        Self { habits, ..self }
    }

    /// What is believed of a seat.
    pub fn shown(&self, seat: Seat) -> Shown {
        self.shown[seat as usize]
    }

    /// Declarer's score for so many tricks.
    pub fn score(&self, tricks: u8) -> i32 {
        self.contract.score(tricks, self.vulnerability.covers(self.declarer))
    }

    /// The tricks that the side of `seat` must end with, to make or to beat the contract.
    pub(super) fn goal(&self, play: &Play, seat: Seat) -> u8 {
        let size = play.size();
        let need = self.need.unwrap_or((self.contract.bid.tricks() + size).saturating_sub(13));
        if seat.is_with(self.declarer) { need } else { (size + 1).saturating_sub(need) }
    }

    /// The IMPs that hang on the contract, beyond the one that any trick is worth.
    pub(super) fn stake(&self) -> f64 {
        let tricks = self.contract.bid.tricks();
        f64::from(imps(self.score(tricks) - self.score(tricks - 1)) - 1)
    }
}

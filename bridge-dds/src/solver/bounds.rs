//! What a solve knows when it ends early.

use crate::{Seat, Strain, TrickTable};

/// A number of tricks that is from `least` to `most`. They are equal if the solve finished.
///
/// ```
/// use bestreply_bridge_dds::Bounds;
///
/// let unfinished = Bounds { least: 8, most: 10 };
/// assert!(unfinished.contains(9) && unfinished.exact().is_none());
/// assert_eq!(Bounds { least: 9, most: 9 }.exact(), Some(9));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// It is no less than this.
    pub least: u8,
    /// It is no more than this.
    pub most: u8,
}

impl Bounds {
    pub(super) fn up_to(most: u8) -> Self {
        Self { least: 0, most }
    }

    /// The number, if it is known.
    pub fn exact(self) -> Option<u8> {
        (self.least == self.most).then_some(self.least)
    }

    /// Whether the number could be `tricks`.
    pub fn contains(self, tricks: u8) -> bool {
        (self.least..=self.most).contains(&tricks)
    }

    /// How far apart the two numbers are.
    pub(super) fn distance_to(self, other: Self) -> Self {
        let gap = |high: u8, low: u8| high.saturating_sub(low);
        Self {
            least: gap(self.least, other.most).max(gap(other.least, self.most)),
            most: gap(self.most, other.least).max(gap(other.most, self.least)),
        }
    }

    /// The other side's share of `total` tricks.
    pub(super) fn rest_of(self, total: u8) -> Self {
        Self { least: total - self.most, most: total - self.least }
    }
}

/// Bounds on the tricks of every declarer in every strain.
///
/// ```
/// use bestreply::{Limits, Rng};
/// use bestreply_bridge_dds::{Deadline, Deal, Seat, Solver, Strain};
///
/// let deal = Deal::random(13, &mut Rng::new(1));
/// let bounds = Solver::new().table_until(&deal, &Deadline::start(&Limits::nodes(100)));
/// assert_eq!(bounds.exact(), None); // That was too few nodes for the whole table.
/// let tricks = bounds.tricks(Strain::NoTrump, Seat::South);
/// assert!(tricks.least < tricks.most);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TableBounds(pub(super) [[Bounds; 4]; 5]);

impl TableBounds {
    /// The tricks of one declarer.
    pub fn tricks(&self, strain: Strain, declarer: Seat) -> Bounds {
        self.0[strain as usize][declarer as usize]
    }

    /// The table, if all of it is known.
    pub fn exact(&self) -> Option<TrickTable> {
        let entries = self.0.as_flattened();
        let is_known = entries.iter().all(|bounds| bounds.exact().is_some());
        TrickTable::new(std::array::from_fn(|index| entries[index].least)).filter(|_| is_known)
    }
}

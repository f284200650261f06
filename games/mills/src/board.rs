//! The board's geometry: a byte for each square from the outside in, clockwise from its top left.

use std::sync::LazyLock;

use bestreply_games_common::{Bits, Layout, Point};
use bestreply_gametree::BoardStyle;

/// All 24 points.
pub const POINTS: u32 = 0xff_ffff;
pub(crate) const MIDDLES: u32 = 0xaa_aaaa;
const CORNERS: u32 = 0x55_5555;

/// The board, with or without the diagonals that join the squares' corners.
#[derive(Clone, Copy, Debug)]
pub struct Squares<const DIAGONALS: bool>;

/// Every point moved `STEPS` clockwise round its square.
#[inline(always)]
fn turned<const STEPS: u32>(set: u32) -> u32 {
    let wrapped = 0x01_0101 * ((1 << STEPS) - 1);
    (set << STEPS & POINTS & !wrapped) | (set >> (8 - STEPS) & wrapped)
}

/// The points whose line holds two of a set, by the kind of line.
pub(crate) struct Pairs {
    /// Corners, with the two just anticlockwise of them.
    behind: u32,
    /// Corners, with the two just clockwise.
    ahead: u32,
    /// The middles of sides.
    pub(crate) around: u32,
    /// Points whose line crosses the squares.
    pub(crate) across: u32,
}

impl Pairs {
    #[inline(always)]
    pub(crate) fn any(&self) -> u32 {
        self.behind | self.ahead | self.around | self.across
    }

    /// How many lines of two one of `points` would complete.
    #[inline(always)]
    pub(crate) fn count_within(&self, points: u32) -> i32 {
        let sides = u64::from(self.behind | self.around) << 32 | u64::from(self.ahead);
        (sides & (u64::from(points) << 32 | u64::from(points))).count()
            + (self.across & points).count()
    }

    /// For each of [`Squares::steps`], the points where such a step closes a mill. The line
    /// along which a piece comes is no longer whole.
    #[inline(always)]
    pub(crate) fn closed_by_steps(&self) -> [u32; 4] {
        let sides = self.behind | self.ahead | self.around;
        [self.ahead | self.across, self.behind | self.across, sides, sides]
    }
}

impl<const DIAGONALS: bool> Squares<DIAGONALS> {
    const CROSSINGS: u32 = if DIAGONALS { POINTS } else { MIDDLES };

    /// Where `set` gets by a step clockwise, anticlockwise, inward and outward.
    #[inline(always)]
    pub(crate) fn steps(set: u32) -> [u32; 4] {
        [turned::<1>(set), turned::<7>(set), set << 8 & Self::CROSSINGS, set >> 8 & Self::CROSSINGS]
    }

    /// The point from which one of [`steps`](Self::steps) leads to `to`.
    #[inline(always)]
    pub(crate) fn origin(direction: usize, to: u8) -> u8 {
        let (round, squares) = ([7, 1, 0, 0][direction % 4], [0, 0, 24, 8][direction % 4]);
        ((to + squares) & 24) | ((to + round) & 7)
    }

    /// The points next to any of `set`.
    #[inline(always)]
    pub fn neighbours(set: u32) -> u32 {
        let steps = Self::steps(set);
        steps[0] | steps[1] | steps[2] | steps[3]
    }

    #[inline(always)]
    pub(crate) fn pairs(set: u32) -> Pairs {
        let (clockwise, anticlockwise) = (turned::<1>(set), turned::<7>(set));
        Pairs {
            behind: clockwise & turned::<2>(set) & CORNERS,
            ahead: anticlockwise & turned::<6>(set) & CORNERS,
            around: clockwise & anticlockwise & MIDDLES,
            across: (set << 8 | set >> 16) & (set << 16 | set >> 8) & Self::CROSSINGS,
        }
    }

    /// The points, held or not, whose line has two others of `set`.
    #[inline(always)]
    pub fn completions(set: u32) -> u32 {
        Self::pairs(set).any()
    }

    /// The names and places of the points.
    pub fn layout() -> &'static Layout {
        static LAYOUTS: LazyLock<[Layout; 2]> = LazyLock::new(|| {
            let point = |file: i32, rank: i32| {
                let (x, y) = (file - 3, rank - 3);
                let size = x.abs().max(y.abs());
                let round = [(-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)];
                let place = round
                    .iter()
                    .position(|&(dx, dy)| size > 0 && (dx * size, dy * size) == (x, y))?;
                Some(Point {
                    bit: 8 * (3 - size) as u8 + place as u8,
                    name: format!("{}{}", char::from(b'a' + file as u8), rank + 1),
                    place: (4 * file as usize, 2 * (6 - rank) as usize),
                })
            };
            let rows =
                (0..7).rev().map(|rank| (0..7).filter_map(|file| point(file, rank)).collect());
            let bare = Layout::new(BoardStyle::Points, rows.collect());
            [Squares::<false>::neighbours, Squares::<true>::neighbours]
                .map(|neighbours| bare.clone().with_lines(|a, b| neighbours(u32::point(a)).has(b)))
        });
        &LAYOUTS[usize::from(DIAGONALS)]
    }
}

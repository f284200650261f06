//! What the games share in describing themselves to a network.

use bestreply_gametree::Inputs;

use crate::{Bits, Layout, Pieces, Turn};

/// By point: where a symmetry takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mirror([u8; 128]);

impl Mirror {
    /// The mirror that takes each point to `image` of it.
    pub fn new(image: impl Fn(u8) -> u8) -> Self {
        Self(std::array::from_fn(|point| image(point as u8)))
    }

    /// The image of a point.
    #[inline]
    pub fn point(&self, point: u8) -> u8 {
        self.0[usize::from(point % 128)]
    }

    /// The image of a set of points.
    #[inline]
    pub fn set<B: Bits>(&self, set: B) -> B {
        set.points().fold(B::default(), |image, point| image | B::point(self.point(point)))
    }

    /// The image of both seats' pieces.
    #[inline]
    pub fn pieces<B: Bits>(&self, pieces: &Pieces<B>) -> Pieces<B> {
        let mut image = Pieces::default();
        for seat in 0..2 {
            pieces.of(seat).points().for_each(|point| image.toggle(seat, self.point(point)));
        }
        image
    }
}

impl Layout {
    /// The reflections and turns that take the drawn board to itself, left to right first.
    pub(crate) fn find_mirrors(&self) -> Vec<Mirror> {
        let places = || self.points().iter().map(|point| point.place);
        let (width, height) = places().fold((1, 1), |(w, h), (x, y)| (x.max(w), y.max(h)));
        // Both coordinates are stretched to one length, so that they can be exchanged.
        let (stretched, side) = (|(x, y): (usize, usize)| (x * height, y * width), width * height);
        let mirror = |kind: usize| {
            let mut mirror = Mirror::new(|point| point);
            for point in self.points() {
                let (x, y) = stretched(point.place);
                let (x, y) = ([x, side - x][kind & 1], [y, side - y][kind >> 1 & 1]);
                let place = if kind & 4 == 0 { (x, y) } else { (y, x) };
                let image = self.points().iter().find(|other| stretched(other.place) == place)?;
                mirror.0[usize::from(point.bit)] = image.bit;
            }
            Some(mirror)
        };
        (1..8).filter_map(mirror).collect()
    }
}

/// Writes a count from 0 to `most`.
#[inline(always)]
pub fn count(inputs: &mut impl Inputs, value: i32, most: usize) {
    inputs.one_of(value as usize, most + 1);
}

/// Writes two sets of at most 32 points as one field, which a network updates in one pass.
#[inline(always)]
pub fn two_sets(inputs: &mut impl Inputs, first: u32, second: u32, size: usize) {
    inputs.set(u64::from(first) | u64::from(second) << size, 2 * size);
}

impl Turn {
    /// Writes how near the game is to stalling at `limit` quiet plies.
    #[inline(always)]
    pub fn write_stall(self, inputs: &mut impl Inputs, limit: u16) {
        inputs.one_of(usize::from(self.quiet() / limit.div_ceil(10)), 10);
    }
}

/// The items of `Game` that call `write` and `symmetry` in the crate's `inputs` module.
#[doc(hidden)]
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! learning_hooks {
    () => {
        #[inline(always)]
        fn inputs(&self, fields: &mut impl $crate::gametree::Inputs) {
            crate::inputs::write(self, fields);
        }

        fn symmetry(&self, index: usize) -> Option<Self> {
            crate::inputs::symmetry(self, index)
        }
    };
}

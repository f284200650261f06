//! One half of the table: a list of patterns for each shape, which only grows until it is cleared.
//!
//! The top four owners of each suit lie in columns, so that eight patterns are screened at once
//! from one cache line.

use bestreply_ttable::prefetch;
use wide::{CmpEq, i32x8};

use crate::solver::node::{Node, SUIT_TOPS};
use crate::solver::search::Answer;

const LANES: usize = 8;
/// A list that reaches this many blocks overwrites its own entries.
const MAX_BLOCKS: usize = 256;
const MIN_SLOTS: usize = 1 << 12;
/// Doubling the index to this size takes a few milliseconds, which a deadline allows.
const MAX_SLOTS: usize = 1 << 19;
const RANK_BITS: u64 = SUIT_TOPS * 0x1fff;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tags {
    owners: [i32; LANES],
    masks: [i32; LANES],
}

/// No position has an owner outside its mask, so this matches none.
const BLANK: Tags = Tags { owners: [1; LANES], masks: [0; LANES] };

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The owners of each suit's fifth to twelfth cards. The lengths imply a thirteenth.
    deep_owners: u64,
    bound: Bound,
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Entries([Entry; LANES]);

/// That the leading side does, or does not, take so many tricks. It is the cards that matter, with
/// the rest in their spare bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound(u64);

impl Bound {
    #[inline(always)]
    pub(super) fn new(answer: Answer, need: i32) -> Self {
        let need = need as u64;
        Self(answer.ranks | u64::from(answer.makes) << 63 | (need & 3) << 14 | (need >> 2) << 30)
    }

    #[inline(always)]
    pub(super) fn answer(self) -> Answer {
        Answer { makes: self.0 >> 63 != 0, ranks: self.ranks() }
    }

    #[inline(always)]
    pub(super) fn need(self) -> i32 {
        (self.0 >> 14 & 3 | self.0 >> 28 & 12) as i32
    }

    #[inline(always)]
    fn ranks(self) -> u64 {
        self.0 & RANK_BITS
    }

    #[inline(always)]
    fn cuts_off(self, need: i32) -> bool {
        (self.need() == need) | ((self.need() > need) == self.answer().makes)
    }
}

#[derive(Clone, Copy, Default)]
struct Shape {
    lengths: u64,
    first_block: u32,
    /// The patterns stored, or once the list is full, a count that picks the next to overwrite.
    count: u16,
    /// The trump suit and the horizon.
    mode: u8,
    /// The slot is empty unless this is the table's.
    epoch: u8,
}

#[inline(always)]
fn shallow([high, low]: [u64; 2]) -> i32 {
    let both = high & (SUIT_TOPS * 15) | (low & (SUIT_TOPS * 15)) << 4;
    (both | both >> 24) as i32
}

#[inline(always)]
fn deep([high, low]: [u64; 2]) -> u64 {
    high >> 4 & (SUIT_TOPS * 0xff) | low << 4 & (SUIT_TOPS * 0xff00)
}

pub(super) struct Generation {
    shapes: Vec<Shape>,
    shape_count: usize,
    max_shapes: usize,
    tags: Vec<Tags>,
    entries: Vec<Entries>,
    /// Lists that were outgrown, by the logarithm of their size.
    spare: [Vec<u32>; 9],
    epoch: u8,
}

impl Drop for Generation {
    fn drop(&mut self) {
        bestreply_ttable::release(std::mem::take(&mut self.shapes));
        bestreply_ttable::release(std::mem::take(&mut self.tags));
        bestreply_ttable::release(std::mem::take(&mut self.entries));
    }
}

impl Generation {
    pub(super) fn new(bytes: usize) -> Option<Self> {
        let max_shapes = MAX_SLOTS.min(1 << (bytes / 8 / size_of::<Shape>()).ilog2());
        let blocks =
            (bytes - max_shapes * size_of::<Shape>()) / (size_of::<Tags>() + size_of::<Entries>());
        let (mut shapes, mut tags, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        shapes
            .try_reserve_exact(max_shapes)
            .and(tags.try_reserve_exact(blocks))
            .and(entries.try_reserve_exact(blocks))
            .ok()?;
        bestreply_ttable::prefer_huge_pages(shapes.spare_capacity_mut());
        bestreply_ttable::prefer_huge_pages(tags.spare_capacity_mut());
        bestreply_ttable::prefer_huge_pages(entries.spare_capacity_mut());
        shapes.resize(MIN_SLOTS, Shape::default());
        Some(Self {
            shapes,
            shape_count: 0,
            max_shapes,
            tags,
            entries,
            spare: Default::default(),
            epoch: 1,
        })
    }

    pub(super) fn clear(&mut self) {
        // The index shrinks back, since a small one stays in the cache.
        let size = (4 * self.shape_count).next_power_of_two().clamp(MIN_SLOTS, self.shapes.len());
        self.epoch = self.epoch.wrapping_add(1);
        self.shapes.truncate(size);
        if self.epoch == 0 {
            self.shapes.fill(Shape::default());
            self.epoch = 1;
        }
        self.shape_count = 0;
        self.tags.clear();
        self.entries.clear();
        self.spare.iter_mut().for_each(Vec::clear);
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.shape_count == 0
    }

    /// Whether one more store might not fit.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.tags.len() + MAX_BLOCKS > self.tags.capacity()
            || 2 * self.shape_count >= self.max_shapes
    }

    /// The bytes that hold patterns.
    pub(super) fn bytes_used(&self) -> usize {
        self.tags.len() * (size_of::<Tags>() + size_of::<Entries>())
    }

    #[inline(always)]
    fn home(&self, lengths: u64, mode: u8) -> usize {
        let hash =
            (lengths ^ lengths >> 29).wrapping_add(mode.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (hash >> 36) as usize & (self.shapes.len() - 1)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, lengths: u64, mode: u8) {
        prefetch(&self.shapes[self.home(lengths, mode)]);
    }

    /// The slot that has this shape, or the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, lengths: u64, mode: u8) -> usize {
        let mut slot = self.home(lengths, mode);
        loop {
            let shape = &self.shapes[slot];
            if shape.epoch != self.epoch || (shape.lengths == lengths && shape.mode == mode) {
                return slot;
            }
            slot = (slot + 1) & (self.shapes.len() - 1);
        }
    }

    /// Whether the leading side takes `need` tricks, and on what ranks, if a pattern says.
    #[inline(always)]
    pub(super) fn probe(&self, node: &Node, mode: u8, need: i32) -> Option<Bound> {
        let shape = self.shapes[self.slot(node.lengths, mode)];
        if shape.epoch != self.epoch {
            return None;
        }
        let (owners, deep_owners) = (shallow(node.owners()), deep(node.owners()));
        let first = shape.first_block as usize;
        let blocks = first..first + usize::from(shape.count).div_ceil(LANES).min(MAX_BLOCKS);
        // The newest block is the likeliest to match, so its entries need not wait for its tags.
        prefetch(&self.entries[blocks.end - 1].0[0]);
        prefetch(&self.entries[blocks.end - 1].0[LANES / 2]);
        for (tags, entries) in self.tags[blocks.clone()].iter().zip(&self.entries[blocks]).rev() {
            let seen = i32x8::splat(owners) & i32x8::new(tags.masks);
            let mut matches = seen.cmp_eq(i32x8::new(tags.owners)).move_mask() as u32;
            while matches != 0 {
                let lane = matches.ilog2();
                let entry = entries.0[lane as usize % LANES];
                if entry.bound.cuts_off(need)
                    & (deep_owners & deep([entry.bound.ranks(); 2]) == entry.deep_owners)
                {
                    return Some(entry.bound);
                }
                matches ^= 1 << lane;
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn store(&mut self, node: &Node, mode: u8, bound: Bound) {
        if 2 * self.shape_count >= self.shapes.len() {
            self.double_index();
        }
        let ranks = bound.ranks();
        let slot = self.slot(node.lengths, mode);
        let mut shape = self.shapes[slot];
        if shape.epoch != self.epoch {
            self.shape_count += 1;
            shape = Shape {
                lengths: node.lengths,
                first_block: self.allocate(1),
                count: 0,
                mode,
                epoch: self.epoch,
            };
        }
        let count = usize::from(shape.count);
        if count >= LANES && count.is_power_of_two() && count < MAX_BLOCKS * LANES {
            shape.first_block = self.grow(shape.first_block, count / LANES);
        }
        let place = count % (MAX_BLOCKS * LANES);
        let (block, lane) = (shape.first_block as usize + place / LANES, place % LANES);
        let owners = node.owners().map(|owners| owners & ranks);
        self.tags[block].owners[lane] = shallow(owners);
        self.tags[block].masks[lane] = shallow([ranks; 2]);
        self.entries[block].0[lane] = Entry { deep_owners: deep(owners), bound };
        shape.count = if count + 1 == 2 * MAX_BLOCKS * LANES {
            (MAX_BLOCKS * LANES) as u16
        } else {
            shape.count + 1
        };
        self.shapes[slot] = shape;
    }

    fn allocate(&mut self, blocks: usize) -> u32 {
        if let Some(first) = self.spare[blocks.ilog2() as usize].pop() {
            self.tags[first as usize..][..blocks].fill(BLANK);
            return first;
        }
        let first = self.tags.len();
        self.tags.resize(first + blocks, BLANK);
        self.entries.resize(first + blocks, Default::default());
        first as u32
    }

    fn grow(&mut self, first: u32, blocks: usize) -> u32 {
        let (moved, old) = (self.allocate(2 * blocks), first as usize..first as usize + blocks);
        self.tags.copy_within(old.clone(), moved as usize);
        self.entries.copy_within(old, moved as usize);
        self.spare[blocks.ilog2() as usize].push(first);
        moved
    }

    #[cold]
    fn double_index(&mut self) {
        let live: Vec<Shape> =
            self.shapes.iter().copied().filter(|shape| shape.epoch == self.epoch).collect();
        let size = 2 * self.shapes.len();
        self.shapes.clear();
        self.shapes.resize(size, Shape::default());
        for shape in live {
            let slot = self.slot(shape.lengths, shape.mode);
            self.shapes[slot] = shape;
        }
    }
}

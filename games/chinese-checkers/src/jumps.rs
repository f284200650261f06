//! Where chains of jumps lead, by flood fill.
//!
//! A marble never jumps over its own lattice, so the jumps on offer do not depend on who moves.

use crate::board::{GEOMETRY, Hole, Holes, JUMP_SHIFTS, bit_of, holes_of_lattice, lattice_of};
use crate::lanes::Lanes;

/// Marbles of each lattice that are filled at once. A seat seldom has more on one.
pub(crate) const BATCH: usize = 4;

/// The jumps that a position offers.
pub(crate) struct Jumps<L> {
    /// By axis: the empty holes in which a jump can land, going up the bits and going down.
    landings: [[L; 2]; 3],
}

/// Up to `BATCH` marbles of each lattice, and where each can land.
pub(crate) struct Batch<L> {
    pub(crate) marbles: [L; BATCH],
    pub(crate) landings: [L; BATCH],
}

impl<L: Lanes> Jumps<L> {
    #[inline(always)]
    pub(crate) fn new(occupied: &Holes) -> Self {
        #[inline(always)]
        fn along<L: Lanes, const AXIS: usize, const SHIFT: i32>(occupied: L) -> [L; 2] {
            let lower_ends = occupied.neighbours::<AXIS>().and(L::load(&GEOMETRY.can_jump[AXIS]));
            [lower_ends.up::<SHIFT>().without(occupied), lower_ends.without(occupied)]
        }
        let occupied = L::load(occupied);
        Self {
            landings: [
                along::<L, 0, { JUMP_SHIFTS[0] }>(occupied),
                along::<L, 1, { JUMP_SHIFTS[1] }>(occupied),
                along::<L, 2, { JUMP_SHIFTS[2] }>(occupied),
            ],
        }
    }

    #[inline(always)]
    fn along<const AXIS: usize, const SHIFT: i32>(&self, from: L) -> L {
        let [up, down] = self.landings[AXIS];
        from.up::<SHIFT>().and(up).or(from.down::<SHIFT>().and(down))
    }

    /// The empty holes one jump from any of `from`.
    #[inline(always)]
    fn leap(&self, from: L) -> L {
        self.along::<0, { JUMP_SHIFTS[0] }>(from)
            .or(self.along::<1, { JUMP_SHIFTS[1] }>(from))
            .or(self.along::<2, { JUMP_SHIFTS[2] }>(from))
    }

    /// Takes a batch out of `marbles` and fills all of its chains in step, which has one
    /// unpredictable branch where a fill for each marble would have ten.
    #[inline(always)]
    pub(crate) fn next_batch(&self, marbles: &mut L, free: L) -> Batch<L> {
        let mut batch = Batch { marbles: [*marbles; BATCH], landings: [*marbles; BATCH] };
        for index in 0..BATCH {
            let rest = marbles.and(marbles.add(L::splat(u64::MAX)));
            batch.marbles[index] = marbles.without(rest);
            batch.landings[index] = self.leap(batch.marbles[index]);
            *marbles = rest;
        }
        loop {
            let mut growth = L::splat(0);
            for reached in &mut batch.landings {
                let nearer = reached.or(self.leap(*reached));
                *reached = nearer.or(self.leap(nearer));
                growth = growth.or(reached.without(nearer));
            }
            if growth.occupied_lanes() == 0 {
                break;
            }
        }
        for reached in &mut batch.landings {
            *reached = reached.and(free);
        }
        batch
    }

    /// The holes that a chain from any of `marbles` passes through.
    #[inline(always)]
    pub(crate) fn reach(&self, marbles: L) -> L {
        let mut reached = self.leap(marbles);
        loop {
            let nearer = reached.or(self.leap(reached));
            let nearer = nearer.or(self.leap(nearer));
            reached = nearer.or(self.leap(nearer));
            if reached.without(nearer).occupied_lanes() == 0 {
                return reached;
            }
        }
    }

    /// Whether a chain leads from one hole to another.
    #[inline(always)]
    pub(crate) fn connects(&self, from: Hole, to: Hole) -> bool {
        let (mut frontier, goal) = (only::<L>(from), only::<L>(to));
        let mut reached = frontier;
        while frontier.occupied_lanes() != 0 && frontier.and(goal).occupied_lanes() == 0 {
            frontier = self.leap(frontier).without(reached);
            reached = reached.or(frontier);
        }
        frontier.occupied_lanes() != 0
    }
}

#[inline(always)]
fn only<L: Lanes>(hole: Hole) -> L {
    L::load(&GEOMETRY.only[usize::from(hole)])
}

/// The holes of a shortest chain between two holes, both included, if there is one.
pub(crate) fn route(occupied: &Holes, from: Hole, to: Hole) -> Option<Vec<Hole>> {
    let (jumps, lattice) = (Jumps::<Holes>::new(occupied), lattice_of(from));
    if !jumps.connects(from, to) {
        return None;
    }
    // Each wave is every hole within so many jumps, so the way back takes one hole from each.
    let widen = |wave: &Holes| Some(wave.or(jumps.leap(*wave)));
    let waves = std::iter::successors(Some(only(from)), widen);
    let waves: Vec<Holes> = waves.take_while(|wave| wave[lattice] & bit_of(to) == 0).collect();
    let mut route = vec![to];
    for wave in waves.iter().rev() {
        let next = bit_of(route[route.len() - 1]);
        let leads_on = |&hole: &Hole| jumps.leap(only(hole))[lattice] & next != 0;
        route.push(holes_of_lattice(lattice, wave[lattice]).find(leads_on)?);
    }
    route.reverse();
    Some(route)
}

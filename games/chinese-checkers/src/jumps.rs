//! Where chains of jumps lead, by flood fill.
//!
//! A marble never jumps over its own lattice, so the jumps on offer do not depend on who moves.

use crate::board::{
    GEOMETRY, Hole, Holes, JUMP_SHIFTS, bit_of, holes_of_lattice, is_empty, lanes, lattice_of,
    neighbours_in,
};

/// Marbles of each lattice that are filled at once. A seat seldom has more on one.
pub(crate) const BATCH: usize = 4;

/// The jumps that a position offers.
pub(crate) struct Jumps {
    /// By axis: the lower end of each jump that has a marble to leap.
    bridges: [Holes; 3],
    empty: Holes,
}

/// Up to `BATCH` marbles of each lattice, and where each can land.
pub(crate) struct Batch {
    pub(crate) marbles: [Holes; BATCH],
    pub(crate) landings: [Holes; BATCH],
}

impl Jumps {
    #[inline(always)]
    pub(crate) fn new(occupied: &Holes) -> Self {
        Self {
            bridges: [bridges(occupied, 0), bridges(occupied, 1), bridges(occupied, 2)],
            empty: lanes(|lattice| GEOMETRY.all[lattice] & !occupied[lattice]),
        }
    }

    /// The empty holes one jump from any of `from`.
    #[inline(always)]
    fn leap(&self, lattice: usize, from: u64) -> u64 {
        let mut landings = 0;
        for (bridges, shift) in self.bridges.iter().zip(JUMP_SHIFTS) {
            landings |= (from & bridges[lattice]) << shift | from >> shift & bridges[lattice];
        }
        landings & self.empty[lattice]
    }

    /// Every landing of one marble, on its own lattice.
    #[inline(always)]
    pub(crate) fn landings(&self, from: Hole) -> u64 {
        let (mut reached, mut frontier) = (0, bit_of(from));
        while frontier != 0 {
            frontier = self.leap(lattice_of(from), frontier) & !reached;
            reached |= frontier;
        }
        reached
    }

    /// Takes a batch out of `marbles` and fills all of its chains in step, which has one
    /// unpredictable branch where a fill for each marble would have ten.
    #[inline(always)]
    pub(crate) fn next_batch(&self, marbles: &mut Holes, allowed: &Holes) -> Batch {
        let mut batch = Batch { marbles: [[0; 4]; BATCH], landings: [[0; 4]; BATCH] };
        for index in 0..BATCH {
            let rest = lanes(|lattice| marbles[lattice] & marbles[lattice].wrapping_sub(1));
            batch.marbles[index] = lanes(|lattice| marbles[lattice] ^ rest[lattice]);
            batch.landings[index] =
                lanes(|lattice| self.leap(lattice, batch.marbles[index][lattice]));
            *marbles = rest;
        }
        loop {
            let mut growth = [0; 4];
            for reached in &mut batch.landings {
                let new = lanes(|lattice| self.leap(lattice, reached[lattice]) & !reached[lattice]);
                *reached = lanes(|lattice| reached[lattice] | new[lattice]);
                growth = lanes(|lattice| growth[lattice] | new[lattice]);
            }
            if is_empty(&growth) {
                break;
            }
        }
        for reached in &mut batch.landings {
            *reached = lanes(|lattice| reached[lattice] & allowed[lattice]);
        }
        batch
    }

    /// The holes of a shortest chain between two holes, both included, if there is one.
    pub(crate) fn route(&self, from: Hole, to: Hole) -> Option<Vec<Hole>> {
        let lattice = Some(lattice_of(from)).filter(|&lattice| lattice == lattice_of(to))?;
        let (mut waves, mut reached, mut frontier) = (Vec::new(), 0, bit_of(from));
        while frontier & bit_of(to) == 0 {
            waves.push(frontier);
            frontier = Some(self.leap(lattice, frontier) & !reached).filter(|&next| next != 0)?;
            reached |= frontier;
        }
        let mut route = vec![to];
        for wave in waves.into_iter().rev() {
            let next = bit_of(route[route.len() - 1]);
            let leads_on = |&hole: &Hole| self.leap(lattice, bit_of(hole)) & next != 0;
            route.push(holes_of_lattice(lattice, wave).find(leads_on)?);
        }
        route.reverse();
        Some(route)
    }
}

#[inline(always)]
fn bridges(occupied: &Holes, axis: usize) -> Holes {
    let leapt = neighbours_in(occupied, axis);
    lanes(|lattice| leapt[lattice] & GEOMETRY.can_jump[axis][lattice])
}

impl Batch {
    /// A bit for each marble that can land somewhere, for [`slot`](Self::slot).
    #[inline(always)]
    pub(crate) fn jumpers(&self) -> u32 {
        let mut slots = 0;
        for (slot, &landings) in self.landings.as_flattened().iter().enumerate() {
            slots |= u32::from(landings != 0) << slot;
        }
        slots
    }

    /// The lattice, the marble and the landings of a slot.
    #[inline(always)]
    pub(crate) fn slot(&self, slot: u32) -> (usize, u64, u64) {
        let (index, lattice) = (slot as usize / 4 % BATCH, slot as usize % 4);
        (lattice, self.marbles[index][lattice], self.landings[index][lattice])
    }
}

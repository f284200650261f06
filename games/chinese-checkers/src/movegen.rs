//! Listing, checking and drawing moves.

use bestreply_gametree::Rng;

use crate::board::{
    GEOMETRY, Hole, Holes, bit_of, contains, first_hole, holes_of_lattice, is_empty, lanes,
    lattice_of, neighbours_in,
};
use crate::jumps::{BATCH, Jumps};
use crate::{ChineseCheckers, Move};

impl ChineseCheckers {
    /// The empty holes on which the seat to move may stop.
    #[inline(always)]
    fn free(&self) -> Holes {
        lanes(|lattice| GEOMETRY.allowed[self.own_start()][lattice] & !self.occupied[lattice])
    }

    /// The marbles of the seat to move that can step in `direction`.
    #[inline(always)]
    fn steppers(&self, direction: usize) -> Holes {
        let (own, open) = (self.own_marbles(), neighbours_in(&self.free(), direction));
        lanes(|lattice| own[lattice] & open[lattice] & GEOMETRY.can_step[direction][lattice])
    }

    /// [`steppers`](Self::steppers) for every direction, written out so that each is constant.
    #[inline(always)]
    pub(crate) fn all_steppers(&self) -> [Holes; 6] {
        [
            self.steppers(0),
            self.steppers(1),
            self.steppers(2),
            self.steppers(3),
            self.steppers(4),
            self.steppers(5),
        ]
    }

    /// Shows `visit` each marble that can jump, with its lattice and its landings.
    #[inline(always)]
    pub(crate) fn for_each_jumper(&self, mut visit: impl FnMut(Hole, usize, u64)) {
        let (jumps, mut marbles) = (Jumps::new(&self.occupied), self.own_marbles());
        while !is_empty(&marbles) {
            let batch = jumps.next_batch(&mut marbles, &GEOMETRY.allowed[self.own_start()]);
            let mut slots = batch.jumpers();
            while slots != 0 {
                let (lattice, marble, landings) = batch.slot(slots.trailing_zeros());
                visit(first_hole(lattice, marble), lattice, landings);
                slots &= slots - 1;
            }
        }
    }

    #[inline(always)]
    pub(crate) fn list_moves(&self, moves: &mut Vec<Move>) {
        self.for_each_jumper(
            #[inline(always)]
            |from, lattice, landings| {
                moves.extend(holes_of_lattice(lattice, landings).map(|to| Move { from, to }));
            },
        );
        // Writing every step and keeping the legal ones avoids a branch for each.
        let (free, mut steps, mut count) = (self.free(), [Move::PASS; 64], 0);
        for from in self.own_holes() {
            for to in GEOMETRY.neighbours[usize::from(from)] {
                steps[count % 64] = Move { from, to };
                count += usize::from(contains(&free, to));
            }
        }
        moves.extend_from_slice(&steps[..count]);
        if moves.is_empty() {
            moves.push(Move::PASS);
        }
    }

    /// The ten marbles of the seat to move.
    #[inline(always)]
    pub(crate) fn own_holes(&self) -> [Hole; 10] {
        self.holes_of_seat(self.turn.into())
    }

    #[inline(always)]
    pub(crate) fn holes_of_seat(&self, seat: usize) -> [Hole; 10] {
        // Each lattice writes a fixed number of holes, and the next overwrites those it lacked.
        let (mut holes, mut count) = ([0; 32], 0);
        for (lattice, mut word) in self.marbles[seat].into_iter().enumerate() {
            let (mut place, end) = (count, count + word.count_ones() as usize);
            loop {
                for _ in 0..5 {
                    holes[place % 32] = first_hole(lattice, word);
                    word &= word.wrapping_sub(1);
                    place += 1;
                }
                if word == 0 {
                    break;
                }
            }
            count = end;
        }
        std::array::from_fn(|index| holes[index])
    }

    /// Whether `mv`, which may name any numbers at all, is a legal step or jump.
    #[inline(always)]
    pub(crate) fn allows(&self, Move { from, to }: Move) -> bool {
        if !contains(&self.own_marbles(), from) || !contains(&self.free(), to) {
            false
        } else if lattice_of(from) == lattice_of(to) {
            Jumps::new(&self.occupied).landings(from) & bit_of(to) != 0
        } else {
            GEOMETRY.neighbours[usize::from(from)].contains(&to)
        }
    }

    /// A uniformly random move, found by counting sets of moves and listing none.
    /// It gives up, with `None`, when the marbles do not fit one batch.
    #[inline(always)]
    pub(crate) fn draw_move(&self, rng: &mut Rng) -> Option<Move> {
        const JUMP_SETS: usize = 4 * BATCH;
        let (jumps, mut marbles) = (Jumps::new(&self.occupied), self.own_marbles());
        let allowed = &GEOMETRY.allowed[self.own_start()];
        let batch = jumps.next_batch(&mut marbles, allowed);
        let mut sets = [0; 2 * JUMP_SETS + 24];
        sets[..24].copy_from_slice(self.all_steppers().as_flattened());
        sets[24..][..JUMP_SETS].copy_from_slice(batch.landings.as_flattened());
        let (mut starts, mut total) = ([u16::MAX; 64], 0);
        let mut tally = |sets: &[u64], first: usize| {
            for (index, set) in sets.iter().enumerate() {
                starts[first + index] = total;
                total += set.count_ones() as u16;
            }
        };
        tally(&sets[..24 + JUMP_SETS], 0);
        let mut overflow = None;
        if !is_empty(&marbles) {
            let second = overflow.insert(jumps.next_batch(&mut marbles, allowed));
            sets[24 + JUMP_SETS..].copy_from_slice(second.landings.as_flattened());
            tally(&sets[24 + JUMP_SETS..], 24 + JUMP_SETS);
        }
        if !is_empty(&marbles) || total == 0 {
            return None;
        }

        let ticket = rng.below(total.into()) as u16;
        let index =
            starts.iter().map(|&start| u16::from(start <= ticket)).sum::<u16>() as usize - 1;
        let mut set = sets[index];
        for _ in starts[index]..ticket {
            set &= set - 1;
        }
        let hole = first_hole(index % 4, set);
        Some(match index.checked_sub(24) {
            None => Move { from: hole, to: GEOMETRY.neighbours[usize::from(hole)][index / 4] },
            Some(slot) => {
                let batch = overflow.as_ref().filter(|_| slot >= JUMP_SETS).unwrap_or(&batch);
                let (lattice, marble, _) = batch.slot(slot as u32);
                Move { from: first_hole(lattice, marble), to: hole }
            }
        })
    }
}

//! Listing, checking and drawing moves.

use bestreply_gametree::{Game, Rng};

use crate::board::{GEOMETRY, Hole, Holes, contains, first_hole, holes_of_lattice, lattice_of};
use crate::jumps::{BATCH, Jumps};
use crate::lanes::{Job, Lanes};
use crate::{ChineseCheckers, Move};

impl ChineseCheckers {
    /// The empty holes on which the seat to move may stop.
    #[inline(always)]
    fn free<L: Lanes>(&self) -> L {
        L::load(&GEOMETRY.allowed[self.own_start()]).without(L::load(&self.occupied))
    }

    /// By direction: the marbles of the seat to move that can step there.
    #[inline(always)]
    pub(crate) fn steppers<L: Lanes>(&self) -> [L; 6] {
        let (own, free) = (L::load(self.own_marbles()), self.free::<L>());
        let mut open = [
            free.neighbours::<0>(),
            free.neighbours::<1>(),
            free.neighbours::<2>(),
            free.neighbours::<3>(),
            free.neighbours::<4>(),
            free.neighbours::<5>(),
        ];
        for (open, can_step) in open.iter_mut().zip(&GEOMETRY.can_step) {
            *open = open.and(own).and(L::load(can_step));
        }
        open
    }

    /// Shows `visit` each marble in `movable` that can jump, with its lattice and its landings.
    #[inline(always)]
    pub(crate) fn for_each_jumper<L: Lanes>(
        &self,
        movable: &Holes,
        mut visit: impl FnMut(Hole, usize, u64),
    ) {
        let (jumps, mut waiting) = (Jumps::<L>::new(&self.occupied), L::load(movable));
        while waiting.occupied_lanes() != 0 {
            let batch = jumps.next_batch(&mut waiting, self.free());
            let (mut marbles, mut landings, mut slots) = ([[0; 4]; BATCH], [[0; 4]; BATCH], 0);
            for index in 0..BATCH {
                (marbles[index], landings[index]) =
                    (batch.marbles[index].store(), batch.landings[index].store());
                slots |= batch.landings[index].occupied_lanes() << (4 * index);
            }
            while slots != 0 {
                let slot = slots.trailing_zeros() as usize;
                let (index, lattice) = (slot / 4 % BATCH, slot % 4);
                visit(
                    first_hole(lattice, marbles[index][lattice]),
                    lattice,
                    landings[index][lattice],
                );
                slots &= slots - 1;
            }
        }
    }

    /// Shows `visit` every legal move but a pass.
    #[cfg(feature = "learned")]
    #[inline(always)]
    pub(crate) fn for_each_move<L: Lanes>(&self, mut visit: impl FnMut(Move)) {
        self.for_each_jumper::<L>(
            self.own_marbles(),
            #[inline(always)]
            |from, lattice, landings| {
                for to in holes_of_lattice(lattice, landings) {
                    visit(Move { from, to });
                }
            },
        );
        let (steps, count) = self.steps::<L>();
        for &step in &steps[..count] {
            visit(step);
        }
    }

    /// The legal steps, and how many there are.
    #[inline(always)]
    fn steps<L: Lanes>(&self) -> ([Move; 64], usize) {
        // Writing every step and keeping the legal ones avoids a branch for each.
        let (free, mut steps, mut count) = (self.free::<L>().store(), [Move::PASS; 64], 0);
        for from in self.holes_of_seat(self.to_move()) {
            for to in GEOMETRY.neighbours[usize::from(from)] {
                steps[count % 64] = Move { from, to };
                count += usize::from(contains(&free, to));
            }
        }
        (steps, count)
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
}

/// Adds every legal move to a list.
pub(crate) struct List<'a>(pub(crate) &'a ChineseCheckers, pub(crate) &'a mut Vec<Move>);

impl Job for List<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self(game, moves) = self;
        game.for_each_jumper::<L>(
            game.own_marbles(),
            #[inline(always)]
            |from, lattice, landings| {
                moves.extend(holes_of_lattice(lattice, landings).map(|to| Move { from, to }));
            },
        );
        let (steps, count) = game.steps::<L>();
        moves.extend_from_slice(&steps[..count]);
        if moves.is_empty() {
            moves.push(Move::PASS);
        }
    }
}

/// Whether a move, which may name any numbers at all, is a legal step or jump.
pub(crate) struct Check<'a>(pub(crate) &'a ChineseCheckers, pub(crate) Move);

impl Job for Check<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let Self(game, Move { from, to }) = self;
        if !contains(game.own_marbles(), from) || !contains(&game.free::<L>().store(), to) {
            false
        } else if lattice_of(from) == lattice_of(to) {
            Jumps::<L>::new(&game.occupied).connects(from, to)
        } else {
            GEOMETRY.neighbours[usize::from(from)].contains(&to)
        }
    }
}

/// A uniformly random move, or `None` if several tries find none.
///
/// Each marble has a ticket for each direction, and for each hole that any marble of its lattice
/// can jump to. About half the tickets are legal moves, and checking one costs far less than a list.
pub(crate) struct Draw<'a>(pub(crate) &'a ChineseCheckers, pub(crate) &'a mut Rng);

impl Job for Draw<'_> {
    type Output = Option<Move>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<Move> {
        const STEPS: u32 = 6;
        const TRIES: usize = 16;
        let Self(game, rng) = self;
        let (jumps, own, free) = (Jumps::<L>::new(&game.occupied), game.own_marbles(), game.free());
        let (landings, free) = (jumps.reach(L::load(own)).and(free).store(), L::store(free));
        let (mut per_marble, mut starts, mut total) = ([0; 4], [0; 4], 0);
        for lattice in 0..4 {
            (per_marble[lattice], starts[lattice]) =
                (STEPS + landings[lattice].count_ones(), total);
            total += per_marble[lattice] * own[lattice].count_ones();
        }
        for _ in 0..TRIES {
            let ticket = rng.below(total as usize) as u32;
            let lattice: usize =
                starts[1..].iter().map(|&start| usize::from(start <= ticket)).sum();
            let (ticket, per_marble) = (ticket - starts[lattice], per_marble[lattice]);
            let (from, choice) =
                (nth_hole::<L>(own, lattice, ticket / per_marble), ticket % per_marble);
            if let Some(&to) = GEOMETRY.neighbours[usize::from(from)].get(choice as usize) {
                if contains(&free, to) {
                    return Some(Move { from, to });
                }
            } else {
                let to = nth_hole::<L>(&landings, lattice, choice - STEPS);
                if jumps.connects(from, to) {
                    return Some(Move { from, to });
                }
            }
        }
        None
    }
}

#[inline(always)]
fn nth_hole<L: Lanes>(holes: &Holes, lattice: usize, skip: u32) -> Hole {
    first_hole(lattice, L::drop_lowest(holes[lattice], skip.into()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lanes::{dispatch, run_portably};

    #[test]
    fn vector_and_portable_code_agree() {
        let (mut game, mut rng) = (ChineseCheckers::new(6).unwrap(), Rng::new(1));
        while game.outcome().is_none() {
            let (mut fast, mut portable) = (Vec::new(), Vec::new());
            dispatch(List(&game, &mut fast));
            run_portably(List(&game, &mut portable));
            assert_eq!(fast, portable);
            let draw = |_| {
                let mv = run_portably(Draw(&game, &mut rng.clone()));
                assert_eq!(dispatch(Draw(&game, &mut rng)), mv);
                mv
            };
            let mv = (0..10).find_map(draw).expect("one of ten draws finds a move");
            assert!(run_portably(Check(&game, mv)));
            game.play(mv);
        }
    }
}

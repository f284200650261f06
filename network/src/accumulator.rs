//! Scoring a position from the last one that this thread scored.
//!
//! A search scores near neighbours in turn, so their sets differ in a few members. Each thread
//! keeps the last sets and their sum for each seat to move, and adds or takes away just the rows
//! that differ. That needs no undo and no help from the engine, and wrapping integer sums come out
//! the same by any route. A `one_of` is added afresh, which is cheaper than asking if it changed.

use std::cell::RefCell;

use bestreply_gametree::engine::MAX_SETS;
use bestreply_gametree::{Game, Inputs, MAX_SEATS, Score, Seat};

use crate::lanes::{Instructions, Lanes, Portable};
use crate::layout::{Layout, within};
use crate::model::{Head, MAX_BLOCKS, Model, Row, outputs};

struct Accumulator {
    /// The mover's bias, and the rows of every member of `sets`.
    sum: Row,
    model: u64,
    sets: [u64; MAX_SETS],
}

impl Accumulator {
    const UNUSED: Self = Self { sum: Row::ZERO, model: 0, sets: [0; MAX_SETS] };

    #[cold]
    fn restart(&mut self, model: u64, bias: &Row) {
        *self = Self { sum: *bias, model, sets: [0; MAX_SETS] };
    }
}

/// By the seat to move, then by block.
type Accumulators = [[Accumulator; MAX_BLOCKS]; MAX_SEATS];

thread_local! {
    static BY_MOVER: RefCell<Accumulators> =
        const { RefCell::new([const { [Accumulator::UNUSED; MAX_BLOCKS] }; MAX_SEATS]) };
}

#[inline]
pub(crate) fn score<G: Game>(model: &Model, game: &G, seat: Seat) -> i32 {
    BY_MOVER.with_borrow_mut(
        #[inline(always)]
        |by_mover| {
            #[cfg(target_arch = "x86_64")]
            if let Some(lanes) = crate::lanes::Avx2::detect() {
                return bestreply_gametree::with_cpu_features(
                    #[inline(always)]
                    || score_in(lanes, by_mover, model, game, seat),
                );
            }
            score_portably(by_mover, model, game, seat)
        },
    )
}

#[inline(never)]
fn score_portably<G: Game>(
    by_mover: &mut Accumulators,
    model: &Model,
    game: &G,
    seat: Seat,
) -> i32 {
    score_in(Portable, by_mover, model, game, seat)
}

#[inline(always)]
fn score_in<G: Game>(
    lanes: impl Instructions,
    by_mover: &mut Accumulators,
    model: &Model,
    game: &G,
    seat: Seat,
) -> i32 {
    let (seats, mover) = (model.label.seats, game.to_move());
    let places_after = if seat >= mover { seat - mover } else { seat + seats - mover };
    let (output, sign) =
        if seats == 2 { (0, 1 - 2 * places_after as i32) } else { (places_after, 1) };
    let mut total = 0;
    for (block, kept) in model.blocks.iter().zip(&mut by_mover[mover % MAX_SEATS]) {
        // Only a game that changes its number of seats can lack these.
        let (Some(bias), Some(head)) =
            (block.biases.get(mover), block.heads.get(mover * outputs(seats) + output))
        else {
            return 0;
        };
        if kept.model != model.id {
            kept.restart(model.id, bias);
        }
        let hidden = match &model.layout {
            Layout::Declared(_) => kept.update(
                lanes,
                &block.rows,
                #[inline(always)]
                |update| game.inputs(update),
            ),
            Layout::Derived(recipe) => kept.update(
                lanes,
                &block.rows,
                #[inline(always)]
                |update| recipe.write(game, update),
            ),
        };
        total += i64::from(hidden.output(&head.weights)) + i64::from(head.bias);
    }
    let score = ((total * i64::from(model.scale)) >> Head::FRACTION_BITS) as i32;
    sign * score.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
}

impl Accumulator {
    /// Brings the kept sum up to the position that `write` describes, and returns the hidden sums.
    #[inline(always)]
    fn update<I: Instructions>(
        &mut self,
        lanes: I,
        rows: &[Row],
        write: impl FnOnce(&mut Update<'_, I::Lanes>),
    ) -> I::Lanes {
        let (kept, fresh) = (lanes.load(&self.sum), lanes.load(&Row::ZERO));
        let mut update = Update { kept, fresh, rows, offset: 0, sets: &mut self.sets, next_set: 0 };
        write(&mut update);
        let Update { kept, fresh, next_set, .. } = update;
        if next_set > 0 {
            kept.store(&mut self.sum);
        }
        kept.add(fresh)
    }
}

/// Once the game's `inputs` is inlined, `offset` and `next_set` are constants.
struct Update<'a, L> {
    kept: L,
    fresh: L,
    rows: &'a [Row],
    offset: usize,
    sets: &'a mut [u64; MAX_SETS],
    next_set: usize,
}

impl<L: Lanes> Inputs for Update<'_, L> {
    #[inline(always)]
    fn set(&mut self, members: u64, size: usize) {
        let (first, slot) = (self.offset, self.next_set % MAX_SETS);
        (self.offset, self.next_set) = (first + size, self.next_set + 1);
        // A game whose fields vary may ask for more rows than there are.
        let Some(rows) = self.rows.get(first..first + size) else { return };
        let mut changed = within(members ^ std::mem::replace(&mut self.sets[slot], members), size);
        while let Some(row) = rows.get(changed.trailing_zeros() as usize).filter(|_| changed != 0) {
            let sign = (members >> changed.trailing_zeros() & 1) as i16 * 2 - 1;
            self.kept = self.kept.add_signed(row, sign);
            changed &= changed - 1;
        }
    }

    #[inline(always)]
    fn one_of(&mut self, value: usize, size: usize) {
        let value = value.min(size.saturating_sub(1));
        if let Some(row) = self.rows.get(self.offset + value) {
            self.fresh = self.fresh.add_row(row);
        }
        self.offset += size;
    }
}

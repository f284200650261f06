//! Scoring a position from the last one that this thread scored.
//!
//! A search scores near neighbours in turn, so their sets differ in a few members. Each thread
//! keeps the last sets and their sum for each seat to move, and adds or takes away just the rows
//! that differ. That needs no undo and no help from the engine, and wrapping integer sums come out
//! the same by any route. A `one_of` is added afresh, which is cheaper than asking if it changed.
//! The rows are listed once, and then added to each block in turn.

use std::cell::RefCell;

use bestreply_gametree::engine::{MAX_INPUTS, MAX_SETS};
use bestreply_gametree::{Game, Inputs, MAX_SEATS, Score, Seat};

use crate::lanes::{Instructions, Lanes, Portable};
use crate::layout::{Layout, within};
use crate::model::{Head, MAX_BLOCKS, Model, Row, outputs};

struct Accumulator {
    /// By block: the mover's bias, and the rows of every member of `sets`.
    sums: [Row; MAX_BLOCKS],
    model: u64,
    sets: [u64; MAX_SETS],
}

impl Accumulator {
    const UNUSED: Self = Self { sums: [Row::ZERO; MAX_BLOCKS], model: 0, sets: [0; MAX_SETS] };

    #[cold]
    fn restart(&mut self, model: &Model, mover: Seat) {
        *self = Self { model: model.id, ..Self::UNUSED };
        for (sum, block) in self.sums.iter_mut().zip(&model.blocks) {
            *sum = block.biases[mover];
        }
    }
}

/// What a thread keeps.
struct Cache {
    by_mover: [Accumulator; MAX_SEATS],
    /// The members of sets that have come or gone, each with 1 or -1.
    changed: [(u16, i16); MAX_INPUTS],
    /// The input of each `one_of`.
    fresh: [u16; MAX_INPUTS],
}

impl Cache {
    const EMPTY: Self = Self {
        by_mover: [Accumulator::UNUSED; MAX_SEATS],
        changed: [(0, 0); MAX_INPUTS],
        fresh: [0; MAX_INPUTS],
    };
}

thread_local! {
    static CACHE: RefCell<Cache> = const { RefCell::new(Cache::EMPTY) };
}

#[inline]
pub(crate) fn score<G: Game>(model: &Model, game: &G, seat: Seat) -> i32 {
    CACHE.with_borrow_mut(
        #[inline(always)]
        |cache| {
            #[cfg(target_arch = "x86_64")]
            if let Some(lanes) = crate::lanes::Avx2::detect() {
                return bestreply_gametree::with_cpu_features(
                    #[inline(always)]
                    || score_in(lanes, cache, model, game, seat),
                );
            }
            score_portably(cache, model, game, seat)
        },
    )
}

#[inline(never)]
fn score_portably<G: Game>(cache: &mut Cache, model: &Model, game: &G, seat: Seat) -> i32 {
    score_in(Portable, cache, model, game, seat)
}

#[inline(always)]
fn score_in<G: Game>(
    lanes: impl Instructions,
    cache: &mut Cache,
    model: &Model,
    game: &G,
    seat: Seat,
) -> i32 {
    let (seats, mover) = (model.label.seats, game.to_move());
    let places_after = if seat >= mover { seat - mover } else { seat + seats - mover };
    let (output, sign) =
        if seats == 2 { (0, 1 - 2 * places_after as i32) } else { (places_after, 1) };
    // Only a game that changes its number of seats can fail this.
    if mover >= seats || output >= seats {
        return 0;
    }
    let Cache { by_mover, changed, fresh } = cache;
    let kept = &mut by_mover[mover];
    if kept.model != model.id {
        kept.restart(model, mover);
    }
    let mut update = Update::new(&mut kept.sets, changed, fresh);
    match &model.layout {
        Layout::Declared(_) => game.inputs(&mut update),
        Layout::Derived(recipe) => recipe.write(game, &mut update),
    }
    let (changed, fresh) = update.lists();

    let mut total = 0;
    for (block, sum) in model.blocks.iter().zip(&mut kept.sums) {
        // A game whose fields vary may ask for more rows than there are.
        let row = |input: u16| block.rows.get(usize::from(input)).unwrap_or(&Row::ZERO);
        let mut hidden = lanes.load(sum);
        for &(input, sign) in changed {
            hidden = hidden.add_signed(row(input), sign);
        }
        hidden.store(sum);
        for &input in fresh {
            hidden = hidden.add_row(row(input));
        }
        let head = &block.heads[mover * outputs(seats) + output];
        total += i64::from(hidden.output(&head.weights)) + i64::from(head.bias);
    }
    let score = ((total * i64::from(model.scale)) >> Head::FRACTION_BITS) as i32;
    sign * score.clamp(-Score::MAX_ESTIMATE, Score::MAX_ESTIMATE)
}

/// Lists the rows to add. Once the game's `inputs` is inlined, all but one count are constants.
struct Update<'a> {
    sets: &'a mut [u64; MAX_SETS],
    changed: &'a mut [(u16, i16); MAX_INPUTS],
    fresh: &'a mut [u16; MAX_INPUTS],
    offset: usize,
    sets_seen: usize,
    changed_count: usize,
    fresh_count: usize,
}

impl<'a> Update<'a> {
    #[inline(always)]
    fn new(
        sets: &'a mut [u64; MAX_SETS],
        changed: &'a mut [(u16, i16); MAX_INPUTS],
        fresh: &'a mut [u16; MAX_INPUTS],
    ) -> Self {
        Self { sets, changed, fresh, offset: 0, sets_seen: 0, changed_count: 0, fresh_count: 0 }
    }

    #[inline(always)]
    fn lists(self) -> (&'a [(u16, i16)], &'a [u16]) {
        (
            &self.changed[..self.changed_count.min(MAX_INPUTS)],
            &self.fresh[..self.fresh_count.min(MAX_INPUTS)],
        )
    }
}

impl Inputs for Update<'_> {
    #[inline(always)]
    fn set(&mut self, members: u64, size: usize) {
        let before = std::mem::replace(&mut self.sets[self.sets_seen % MAX_SETS], members);
        let mut rest = within(members ^ before, size);
        while rest != 0 {
            let member = rest.trailing_zeros() as usize;
            let sign = (members >> member & 1) as i16 * 2 - 1;
            self.changed[self.changed_count % MAX_INPUTS] = ((self.offset + member) as u16, sign);
            self.changed_count += 1;
            rest &= rest - 1;
        }
        (self.offset, self.sets_seen) = (self.offset + size, self.sets_seen + 1);
    }

    #[inline(always)]
    fn one_of(&mut self, value: usize, size: usize) {
        let input = self.offset + value.min(size.saturating_sub(1));
        self.fresh[self.fresh_count % MAX_INPUTS] = input as u16;
        (self.offset, self.fresh_count) = (self.offset + size, self.fresh_count + 1);
    }
}

//! One thread's search. Every worth is the searcher's: its team raises it, and the rest lower it.
//!
//! A result inside the window is exact. One at or below `alpha` is an upper bound, and one at or
//! above `beta` a lower bound.

mod choices;
mod memory;
mod replies;
mod rolls;

use std::marker::PhantomData;

use bestreply_gametree::engine::{Budget, Meter, Trail};
use bestreply_gametree::{Evaluator, Game, Outcome, Root, Seat, Statistics};
use bestreply_ttable::Table;

use crate::worth::{SURE, Scale};
use crate::{ExpectimaxOptions, Turns};
use choices::Choice;
use memory::Memory;
use rolls::Roll;

/// Rolls cost no depth, so a line is cut after this many in a row, in case they never end.
const MOST_ROLLS_IN_A_ROW: u8 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    /// No worth lies outside it, so every result is exact.
    pub(crate) const FULL: Self = Self { alpha: -SURE, beta: SURE };
}

/// What a position's worth depends on, besides the position.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The moves that are still to be chosen. Rolls do not count.
    depth: u8,
    rolls_in_a_row: u8,
    /// In Best-Reply Search, the opponent whose turn is being played out.
    replier: Option<u8>,
}

impl Node {
    fn after_move(self) -> Self {
        Self { depth: self.depth - 1, rolls_in_a_row: 0, ..self }
    }

    fn after_roll(self) -> Self {
        Self { rolls_in_a_row: self.rolls_in_a_row + 1, ..self }
    }

    fn is_leaf(self) -> bool {
        self.depth == 0 || self.rolls_in_a_row > MOST_ROLLS_IN_A_ROW
    }
}

/// What the threads of one search have in common.
pub(crate) struct Shared<'a, E> {
    pub(crate) evaluator: &'a E,
    pub(crate) options: &'a ExpectimaxOptions,
    pub(crate) table: &'a Table,
    pub(crate) budget: &'a Budget,
}

pub(crate) struct Search<'a, G: Game, E, T> {
    evaluator: &'a E,
    options: &'a ExpectimaxOptions,
    memory: Memory<'a>,
    pub(crate) meter: Meter<'a>,
    pub(crate) scale: Scale,
    seat: Seat,
    team: usize,
    /// Each thread begins at another roll, so that it fills the table for the others.
    thread: usize,
    trail: Trail,
    scratch: Vec<G::Move>,
    /// The moves of every node on the current line, one node after another.
    choices: Vec<Choice<G::Move>>,
    /// Their rolls, likewise.
    rolls: Vec<Roll<G::Move>>,
    /// Grows whenever a result rests on the evaluation, so that a deeper search might change it.
    pub(crate) estimates: u64,
    /// A payoff that was met, and is worth more than a win.
    pub(crate) excess_payoff: Option<i32>,
    pub(crate) statistics: Statistics,
    marker: PhantomData<fn(T)>,
}

impl<'a, G: Game, E: Evaluator<G>, T: Turns<G>> Search<'a, G, E, T> {
    pub(crate) fn new(shared: &Shared<'a, E>, root: Root<'_, G>, thread: usize) -> Self {
        let (game, &Shared { evaluator, options, table, budget }) = (root.position(), shared);
        let (seat, tuning) = (game.to_move(), evaluator.tuning(game));
        Self {
            evaluator,
            options,
            memory: Memory::new(options.table.then_some(table), seat, &tuning),
            meter: Meter::new(budget),
            scale: Scale::of(&tuning),
            seat,
            team: game.team(seat),
            thread,
            trail: Trail::new(root, !T::ONE_REPLY),
            scratch: Vec::new(),
            choices: Vec::new(),
            rolls: Vec::new(),
            estimates: 0,
            excess_payoff: None,
            statistics: Statistics::default(),
            marker: PhantomData,
        }
    }

    /// The worth of a move at the root, when it is the first of `depth`.
    pub(crate) fn root_move(&mut self, game: &mut G, mv: G::Move, depth: u8, alpha: i32) -> i32 {
        let node = Node { depth, rolls_in_a_row: 0, replier: None };
        self.after(game, mv, node.after_move(), Window { alpha, ..Window::FULL })
    }

    /// The worth of the position after `mv`, which is a move or a roll.
    #[inline(always)]
    fn after(&mut self, game: &mut G, mv: G::Move, node: Node, window: Window) -> i32 {
        self.enter(game, mv, node, |search, next, node| search.expand(next, node, window))
            .unwrap_or_else(|worth| worth)
    }

    /// Plays `mv` and calls `visit`, unless the line ends there: then its worth is the error.
    #[inline(always)]
    fn enter<R>(
        &mut self,
        game: &mut G,
        mv: G::Move,
        node: Node,
        visit: impl FnOnce(&mut Self, &mut G, Node) -> R,
    ) -> Result<R, i32> {
        if !self.meter.admit() {
            return Err(0);
        }
        game.with_move(
            mv,
            #[inline(always)]
            |next| {
                let (mut node, mut skipped) = (node, None);
                if T::ONE_REPLY {
                    (node, skipped) = self.end_reply(next, node);
                }
                let next = skipped.as_mut().unwrap_or(next);
                if let Some(outcome) = next.outcome() {
                    return Err(self.worth_of_ending(next, outcome));
                }
                let result = if self.trail.push(next, false) {
                    Err(self.worth_of_ending(next, next.repetition_outcome()))
                } else if node.is_leaf() {
                    self.estimates += 1;
                    Err(self.scale.worth_of_estimate(self.evaluator.score(next, self.seat)))
                } else {
                    Ok(visit(self, next, node))
                };
                self.trail.pop::<G>();
                result
            },
        )
    }

    /// The worth of an unfinished position that has depth left.
    fn expand(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        if self.needs_replier(game, node) {
            self.worst_reply(game, node, window)
        } else if is_chance(game) {
            self.remembered(game, node, window, |search, game| {
                (search.average(game, node, window), None)
            })
        } else {
            self.choose(game, node, window, None)
        }
    }

    fn worth_of_ending(&mut self, game: &G, outcome: Outcome) -> i32 {
        let score = outcome.score(game, self.seat, 0);
        if score.plies_to_end().is_some() {
            return SURE * score.value().signum();
        }
        if score.value().abs() > self.scale.win_value {
            self.excess_payoff = Some(score.value());
            self.meter.stop();
        }
        self.scale.worth_of_payoff(score.value())
    }

    #[inline(always)]
    fn is_ours(&self, game: &G) -> bool {
        game.team(game.to_move()) == self.team
    }
}

#[inline(always)]
fn is_chance<G: Game>(game: &G) -> bool {
    G::HAS_CHANCE && game.is_chance()
}

//! One thread's search. Every worth is the searcher's: its team raises it, and the rest lower it.
//!
//! A result inside the window is exact. One at or below `alpha` is an upper bound, and one at or
//! above `beta` a lower bound.

mod choices;
mod pause;
mod recorder;
mod replies;
mod rolls;
mod table;

use std::marker::PhantomData;

use bestreply_gametree::engine::{Meter, Trail};
use bestreply_gametree::{Evaluator, Game, Outcome, Root, SearchError, Seat, Statistics};
use bestreply_ttable::Table;

use crate::worth::{SURE, Scale};
use crate::{ExpectimaxOptions, Turns};
use choices::Choice;
use pause::Paused;
use recorder::Recorder;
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

    /// What the result of a search in this window shows.
    #[inline(always)]
    fn bounds(self, worth: i32) -> Bounds {
        Bounds {
            least: if worth > self.alpha { worth } else { -SURE },
            most: if worth < self.beta { worth } else { SURE },
        }
    }
}

/// The range in which a worth is known to lie.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    least: i32,
    most: i32,
}

impl Bounds {
    const ANY: Self = Self { least: -SURE, most: SURE };

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }
}

/// Where in the search a position stands.
#[derive(Clone, Copy, Debug)]
struct Node {
    /// The moves that are still to be chosen. Rolls do not count.
    depth: u8,
    rolls_in_a_row: u8,
    /// In Best-Reply Search, the opponent whose turn is being played out.
    replier: Option<u8>,
    /// The moves and rolls since the root, up to 255.
    ply: u8,
}

impl Node {
    fn after_move(self) -> Self {
        Self { depth: self.depth - 1, rolls_in_a_row: 0, ply: self.ply.saturating_add(1), ..self }
    }

    fn after_roll(self) -> Self {
        Self { rolls_in_a_row: self.rolls_in_a_row + 1, ply: self.ply.saturating_add(1), ..self }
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
}

/// What one thread's search keeps from one slice to the next.
pub(crate) struct State<M> {
    pub(crate) scale: Scale,
    seat: Seat,
    team: usize,
    /// Each thread begins at another roll, so that it fills the table for the others.
    thread: usize,
    /// Keeps apart in the table the results of searches for other seats, or on other scales.
    salt: u64,
    trail: Trail,
    scratch: Vec<M>,
    /// The moves of every node on the current line, one node after another.
    choices: Vec<Choice<M>>,
    /// Their rolls, likewise.
    rolls: Vec<Roll<M>>,
    /// The calls that the end of a slice cut short, the outermost last.
    paused: Vec<Paused<M>>,
    /// Grows whenever a result rests on the evaluation, so that a deeper search might change it.
    pub(crate) estimates: u64,
    /// A payoff that was met, and is worth more than a win.
    excess_payoff: Option<i32>,
    pub(crate) statistics: Statistics,
    pub(crate) recorder: Recorder<M>,
}

impl<M: Copy + Eq> State<M> {
    pub(crate) fn new<G: Game<Move = M>, E: Evaluator<G>, T: Turns<G>>(
        shared: Shared<'_, E>,
        root: Root<'_, G>,
        thread: usize,
    ) -> Self {
        let game = root.position();
        let (seat, tuning) = (game.to_move(), shared.evaluator.tuning(game));
        Self {
            scale: Scale::of(&tuning),
            seat,
            team: game.team(seat),
            thread,
            salt: table::salt(seat, &tuning),
            trail: Trail::new(root, !T::ONE_REPLY),
            scratch: Vec::new(),
            choices: Vec::new(),
            rolls: Vec::new(),
            paused: Vec::new(),
            estimates: 0,
            excess_payoff: None,
            statistics: Statistics::default(),
            recorder: Recorder::new(if thread == 0 { shared.options.tree } else { 0 }),
        }
    }

    /// Fails if the search met a payoff that does not fit its scale.
    pub(crate) fn check_payoffs(&self) -> Result<(), SearchError> {
        let Some(payoff) = self.excess_payoff else { return Ok(()) };
        Err(SearchError::Failed(format!(
            "the game has a payoff of {payoff}, yet a win is worth {}; raise `Tuning::win_value`",
            self.scale.win_value
        )))
    }
}

pub(crate) struct Search<'a, G: Game, E, T> {
    evaluator: &'a E,
    options: &'a ExpectimaxOptions,
    table: Option<&'a Table>,
    pub(crate) meter: Meter<'a>,
    earlier_nodes: u64,
    pub(crate) state: &'a mut State<G::Move>,
    marker: PhantomData<fn(T)>,
}

impl<'a, G: Game, E: Evaluator<G>, T: Turns<G>> Search<'a, G, E, T> {
    pub(crate) fn new(
        Shared { evaluator, options, table }: Shared<'a, E>,
        meter: Meter<'a>,
        state: &'a mut State<G::Move>,
    ) -> Self {
        let (table, earlier_nodes) = (options.table.then_some(table), meter.nodes());
        Self { evaluator, options, table, meter, earlier_nodes, state, marker: PhantomData }
    }

    /// The worth of a move at the root, when it is the first of `depth`.
    pub(crate) fn root_move(&mut self, game: &mut G, mv: G::Move, depth: u8, alpha: i32) -> i32 {
        let node = Node { depth, rolls_in_a_row: 0, replier: None, ply: 0 };
        self.after(game, mv, node.after_move(), Window { alpha, ..Window::FULL })
    }

    /// The worth of the position after `mv`.
    #[inline(always)]
    fn after(&mut self, game: &mut G, mv: G::Move, node: Node, window: Window) -> i32 {
        let worth = self
            .enter(game, mv, node, |search, next, node| search.expand(next, node, window))
            .unwrap_or_else(|worth| worth);
        self.record(node, window.bounds(worth));
        worth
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
        if !self.is_resuming() {
            if !self.meter.admit() {
                return Err(0);
            }
            if node.ply <= self.state.recorder.plies {
                self.state.recorder.open(game, mv, self.is_ours(game), self.own_nodes() - 1);
            }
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
                let result = if self.state.trail.push(next, false) {
                    Err(self.worth_of_ending(next, next.repetition_outcome()))
                } else if node.is_leaf() {
                    self.state.estimates += 1;
                    Err(self
                        .state
                        .scale
                        .worth_of_estimate(self.evaluator.score(next, self.state.seat)))
                } else {
                    Ok(visit(self, next, node))
                };
                self.state.trail.pop::<G>();
                result
            },
        )
    }

    /// Notes what was found of the position that [`enter`](Self::enter) has just left.
    #[inline(always)]
    fn record(&mut self, node: Node, worth: Bounds) {
        if node.ply <= self.state.recorder.plies && !self.meter.stopped() {
            self.state.recorder.close(worth, self.own_nodes());
        }
    }

    /// A count that goes up with this thread's nodes, from one slice to the next too.
    fn own_nodes(&self) -> u64 {
        self.earlier_nodes + self.meter.own_nodes()
    }

    /// The worth of an unfinished position that has depth left.
    fn expand(&mut self, game: &mut G, node: Node, window: Window) -> i32 {
        if self.needs_replier(game, node) {
            self.worst_reply(game, node, window)
        } else if is_chance(game) {
            self.with_table(game, node, window, |search, game| {
                (search.average(game, node, window), None)
            })
        } else {
            self.choose(game, node, window, None)
        }
    }

    fn worth_of_ending(&mut self, game: &G, outcome: Outcome) -> i32 {
        let score = outcome.score(game, self.state.seat, 0);
        if score.plies_to_end().is_some() {
            return SURE * score.value().signum();
        }
        if score.value().abs() > self.state.scale.win_value {
            self.state.excess_payoff = Some(score.value());
            self.meter.stop();
        }
        self.state.scale.worth_of_payoff(score.value())
    }

    #[inline(always)]
    fn is_ours(&self, game: &G) -> bool {
        game.team(game.to_move()) == self.state.team
    }
}

#[inline(always)]
fn is_chance<G: Game>(game: &G) -> bool {
    G::HAS_CHANCE && game.is_chance()
}

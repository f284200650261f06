//! One thread's two-sided search, shared by alpha-beta, paranoid search, BRS and BRS+.
//!
//! It is negamax with one twist: the sign flips only when the turn passes between the searcher's
//! team and the rest, so extra turns and partners need no special case. Positions are always
//! evaluated for the seat at the root.

mod claims;
mod layer;
mod leaves;
mod memory;
mod ordering;
mod root;
mod search;

use std::marker::PhantomData;

use bestreply_gametree::engine::{Budget, Meter, Trail, WIN};
use bestreply_gametree::{Evaluator, Game, Outcome, Root, Score, Seat, Tuning, mix};
use bestreply_ttable::Table;

pub(crate) use claims::Claims;
pub(crate) use ordering::History;
pub(crate) use root::{RootMove, RootMoves};

use crate::options::Features;
use crate::{Feature, Tree};
use layer::Hint;
use ordering::MoveList;

pub(crate) const MAX_PLY: usize = 240;
/// A depth that no line uses up before it reaches `MAX_PLY`.
pub(crate) const SOLVER_DEPTH: u32 = MAX_PLY as u32 + 10;
const INFINITY: i32 = WIN + 1;

#[inline]
pub(crate) fn is_decisive(score: i32) -> bool {
    score.abs() > Score::MAX_ESTIMATE
}

#[inline]
fn is_loss(score: i32) -> bool {
    score < -Score::MAX_ESTIMATE
}

/// The scores that interest a node: those strictly between `alpha` and `beta`.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) alpha: i32,
    pub(crate) beta: i32,
}

impl Window {
    pub(crate) const FULL: Self = Self { alpha: -INFINITY, beta: INFINITY };

    #[inline]
    fn is_wide(self) -> bool {
        self.beta - self.alpha > 1
    }
}

/// Where a position lies in the search.
#[derive(Clone, Copy)]
struct Node {
    depth: u32,
    ply: usize,
    /// Whether the searcher's team is to move.
    ours: bool,
    /// Whether the opponent chosen to reply is in the middle of a turn of several moves.
    mid_turn: bool,
    /// The searcher's evaluation, if it has been kept up to date from gains.
    standing: Option<i32>,
}

impl Node {
    /// Converts between the searcher's view of a score and that of the side to move.
    #[inline(always)]
    fn signed(self, score: i32) -> i32 {
        if self.ours { score } else { score.wrapping_neg() }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    Search(Features),
    /// No depth limit and no evaluation, so every table entry holds at any depth.
    Solve(Features),
}

/// What the threads of one search share.
pub(crate) struct Shared<'a, E> {
    pub(crate) evaluator: &'a E,
    pub(crate) table: &'a Table,
    pub(crate) budget: &'a Budget,
    pub(crate) claims: Option<&'a Claims>,
}

/// What a thread keeps for each ply, so that no node allocates.
struct Frame<M> {
    list: MoveList<M>,
    killers: [Hint; 2],
    pv: Vec<M>,
}

pub(crate) struct Worker<'a, G: Game, E, T> {
    evaluator: &'a E,
    table: &'a Table,
    budget: &'a Budget,
    claims: Option<&'a Claims>,
    history: &'a mut History,
    meter: Meter<'a>,
    trail: Trail,
    frames: Vec<Frame<G::Move>>,
    scratch: Vec<G::Move>,
    pass_scratch: Vec<G::Move>,
    features: Features,
    tuning: Tuning,
    solving: bool,
    /// Whether the game's two-player hooks apply.
    use_outlook: bool,
    seat: Seat,
    team: usize,
    /// Keeps apart the entries of other root seats and modes, whose scores mean something else.
    salt: u64,
    /// Counts scores that a deeper search could change. If it stands still, a subtree is solved.
    estimates: u64,
    /// Counts wins and losses that a repetition decided, which hold only on the line to them.
    repetition_wins: u64,
    /// Whether the table may offer a win or a loss that was found on another line.
    mixes_lines: bool,
    marker: PhantomData<fn(T)>,
}

impl<'a, G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'a, G, E, T> {
    pub(crate) fn new(
        shared: &Shared<'a, E>,
        history: &'a mut History,
        root: Root<'_, G>,
        mode: Mode,
    ) -> Self {
        let game = root.position();
        let (Mode::Search(features) | Mode::Solve(features)) = mode;
        let solving = matches!(mode, Mode::Solve(_));
        let (seat, tuning) = (game.to_move(), shared.evaluator.tuning(game));
        let suited = [
            (Feature::Killers, tuning.killers),
            (Feature::History, tuning.history),
            (Feature::Reductions, tuning.reductions),
            (Feature::Quiescence, G::HAS_CAPTURES),
        ];
        let exact = features == features.exact();
        let features = suited.into_iter().fold(features, |features, (feature, suits)| {
            features.with(feature, suits && features.has(feature))
        });
        history.fade();
        Self {
            evaluator: shared.evaluator,
            table: shared.table,
            budget: shared.budget,
            claims: shared.claims,
            history,
            meter: Meter::new(shared.budget),
            trail: Trail::new(root, !T::ONE_REPLY),
            frames: Vec::new(),
            scratch: Vec::new(),
            pass_scratch: Vec::new(),
            features,
            tuning,
            solving,
            use_outlook: features.has(Feature::Hints) && game.seats() == 2 && !T::ONE_REPLY,
            seat,
            team: game.team(seat),
            salt: mix(seat as u64 * 4 + u64::from(solving) * 2 + u64::from(exact)),
            estimates: 0,
            repetition_wins: 0,
            mixes_lines: !exact,
            marker: PhantomData,
        }
    }

    pub(crate) fn stopped(&self) -> bool {
        self.meter.stopped()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    pub(crate) fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    pub(crate) fn budget(&self) -> &Budget {
        self.budget
    }

    pub(crate) fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    pub(crate) fn estimates(&self) -> u64 {
        self.estimates
    }

    #[inline(always)]
    fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    #[inline(always)]
    fn quiesces(&self) -> bool {
        G::HAS_CAPTURES && self.has(Feature::Quiescence)
    }

    #[inline(always)]
    fn uses_gains(&self) -> bool {
        T::PASS_KEEPS_SCORE && self.has(Feature::Gains)
    }

    #[inline(always)]
    fn is_ours(&self, game: &G) -> bool {
        game.team(game.to_move()) == self.team
    }

    /// The outcome of a position that the trail has found to end the game.
    #[inline(always)]
    fn end_by_repetition(&mut self, game: &G) -> Outcome {
        let outcome = game.repetition_outcome();
        self.repetition_wins += u64::from(outcome.winner().is_some());
        outcome
    }

    /// Makes the line at `ply` be `mv` and then the line found one ply deeper.
    fn extend_pv(&mut self, ply: usize, mv: G::Move) {
        if let [here, next, ..] = &mut self.frames[ply..] {
            here.pv.clear();
            here.pv.push(mv);
            here.pv.extend_from_slice(&next.pv);
        }
    }
}

//! One thread's two-sided search, shared by alpha-beta, paranoid search, BRS and BRS+.
//!
//! It is negamax with one twist: the sign flips only when the turn passes between the searcher's
//! team and the rest, so extra turns and partners need no special case. Positions are always
//! evaluated for the seat at the root.

mod claims;
mod forecast;
mod history;
mod layer;
mod leaves;
mod ordering;
mod passes;
mod pause;
mod recorder;
mod root;
mod search;
mod selective;
mod table;

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bestreply_gametree::engine::{Budget, Meter, Trail, WIN};
use bestreply_gametree::{
    Branch, Evaluator, Game, Outcome, Root, Score, Seat, Statistics, Tuning, mix,
};
use bestreply_ttable::Table;

pub(crate) use claims::Claims;
pub(crate) use history::History;
pub(crate) use root::{RootMove, RootMoves};

use crate::options::Features;
use crate::{Feature, Tree};
use layer::Hint;
use ordering::MoveList;
use pause::Paused;
use search::Attempt;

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

/// A debug build keeps one copy of the search for all processors, and so compiles sooner.
#[cfg_attr(debug_assertions, inline(never))]
#[cfg_attr(not(debug_assertions), inline(always))]
fn with_cpu_features<R>(work: impl FnOnce() -> R) -> R {
    if cfg!(debug_assertions) { work() } else { bestreply_gametree::with_cpu_features(work) }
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
    after_null_move: bool,
    /// The searcher's evaluation, if it has been kept up to date from gains.
    static_eval: Option<i32>,
}

impl Node {
    /// A node one ply on, of which `score_child` has yet to find whose turn it is.
    #[inline(always)]
    fn child(self, depth: u32) -> Self {
        let ply = self.ply + 1;
        Self { depth, ply, mid_turn: false, after_null_move: false, static_eval: None, ..self }
    }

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
    /// The moves searched so far, if the tree is recorded at this ply.
    branches: Vec<Branch<M>>,
    paused: Option<Paused<M>>,
    /// The search of a step that a pause interrupted.
    attempt: Option<Attempt>,
    /// In a forecast: the searcher's best evaluation among the siblings met at this ply.
    best_static_eval: i32,
}

impl<M: Copy> Frame<M> {
    fn new() -> Self {
        Self {
            list: MoveList::new(),
            killers: [Hint::NONE; 2],
            pv: Vec::new(),
            branches: Vec::new(),
            paused: None,
            attempt: None,
            best_static_eval: 0,
        }
    }
}

/// One thread's search. It dereferences to its [`State`].
pub(crate) struct Worker<'a, G: Game, E, T> {
    evaluator: &'a E,
    table: &'a Table,
    budget: &'a Budget,
    claims: Option<&'a Claims>,
    history: &'a mut History,
    meter: Meter<'a>,
    state: State<G::Move>,
    marker: PhantomData<fn(T)>,
}

/// The part of a worker that borrows nothing, and so lasts from one slice to the next.
pub(crate) struct State<M> {
    trail: Trail,
    frames: Vec<Frame<M>>,
    scratch: Vec<M>,
    pass_scratch: Vec<M>,
    features: Features,
    tuning: Tuning,
    solving: bool,
    /// Whether no feature is selective. If one is, the table may offer another line's ending.
    exact: bool,
    /// Whether the game's two-player hooks apply.
    use_outlook: bool,
    seat: Seat,
    team: usize,
    /// Keeps apart the entries of other root seats and modes, whose scores mean something else.
    salt: u64,
    root_key: u64,
    root_depth: u32,
    recorded_plies: usize,
    /// A running mean of the number of moves, for the other side and for ours.
    mobility: [u32; 2],
    /// Counts scores that a deeper search could change. If it stands still, a subtree is solved.
    estimates: u64,
    /// Counts wins and losses that a repetition decided, which hold only on the line to them.
    repetition_wins: u64,
    pub(crate) statistics: Statistics,
}

impl<G: Game, E, T> Deref for Worker<'_, G, E, T> {
    type Target = State<G::Move>;

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.state
    }
}

impl<G: Game, E, T> DerefMut for Worker<'_, G, E, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.state
    }
}

/// A mean needs true scores of equal depth, and few moves are searched, in the order of their gains.
const NOT_IN_A_FORECAST: [Feature; 8] = [
    Feature::Pvs,
    Feature::Aspiration,
    Feature::Killers,
    Feature::History,
    Feature::Hints,
    Feature::Quiescence,
    Feature::Reductions,
    Feature::Grafting,
];

/// Those of `features` that suit the game, the tree and the evaluation.
fn suited<G: Game, T: Tree<G>>(features: Features, game: &G, tuning: &Tuning) -> Features {
    let real_moves = !features.is_exact() && !T::ONE_REPLY;
    let prunes = real_moves && features.has(Feature::Pruning);
    let forecasts = T::ONE_REPLY
        && game.seats() > 2
        && tuning.forecast.is_some()
        && features.has(Feature::Pruning)
        && features.has(Feature::Forecast);
    let features = match forecasts {
        true => NOT_IN_A_FORECAST.iter().fold(features, |all, &feature| all.with(feature, false)),
        false => features,
    };
    let conditions = [
        (Feature::Forecast, forecasts),
        (Feature::Killers, tuning.killers),
        (Feature::History, tuning.history),
        (Feature::Reductions, tuning.reductions),
        (Feature::Quiescence, G::HAS_CAPTURES),
        (Feature::Extensions, real_moves && features.has(Feature::Reductions)),
        (Feature::NullMoves, prunes && game.seats() == 2),
        (Feature::Futility, prunes),
        (Feature::DeepEntries, real_moves && features.has(Feature::Grafting)),
    ];
    conditions.into_iter().fold(features, |features, (feature, suits)| {
        features.with(feature, suits && features.has(feature))
    })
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
        let (solving, exact) = (matches!(mode, Mode::Solve(_)), features.is_exact());
        let (seat, tuning) = (game.to_move(), shared.evaluator.tuning(game));
        history.age();
        let state = State {
            trail: Trail::new(root, !T::ONE_REPLY),
            frames: std::iter::repeat_with(Frame::new).take(MAX_PLY + 2).collect(),
            scratch: Vec::new(),
            pass_scratch: Vec::new(),
            features: suited::<G, T>(features, game, &tuning),
            tuning,
            solving,
            exact,
            use_outlook: features.has(Feature::Hints) && game.seats() == 2 && !T::ONE_REPLY,
            seat,
            team: game.team(seat),
            salt: mix(seat as u64 * 4 + u64::from(solving) * 2 + u64::from(exact)),
            root_key: game.key(),
            root_depth: 0,
            recorded_plies: 0,
            mobility: [0; 2],
            estimates: 0,
            repetition_wins: 0,
            statistics: Statistics::default(),
        };
        Self::resume(shared, history, Meter::new(shared.budget), state)
    }

    pub(crate) fn resume(
        shared: &Shared<'a, E>,
        history: &'a mut History,
        meter: Meter<'a>,
        state: State<G::Move>,
    ) -> Self {
        let Shared { evaluator, table, budget, claims } = *shared;
        Self { evaluator, table, budget, claims, history, meter, state, marker: PhantomData }
    }

    pub(crate) fn suspend(self) -> State<G::Move> {
        self.state
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.exact
    }

    #[inline(always)]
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
    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    #[inline(always)]
    fn quiesces(&self) -> bool {
        G::HAS_CAPTURES && self.has(Feature::Quiescence)
    }

    #[inline(always)]
    fn uses_gains(&self) -> bool {
        (!T::PLAYS_GREEDILY || self.forecasts()) && self.has(Feature::Gains)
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

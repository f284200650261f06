//! Max-n, which keeps a score for every seat and so cannot use the two-sided kernel.

use std::cmp::Reverse;
use std::marker::PhantomData;

use bestreply_alphabeta::task::{Ability, Approach};
use bestreply_gametree::engine::{Budget, MAX_DEPTH, Meter, Trail, score_of};
use bestreply_gametree::{
    Agent, Evaluator, Game, Level, Limits, Line, MAX_SEATS, Report, Rng, Root, Score, SearchError,
    Seat, Statistics,
};

type Scores = [Score; MAX_SEATS];
/// A move behind its promise and its place as listed.
type Ranked<M> = (Reverse<i32>, usize, M);

/// Max-n search with iterative deepening and shallow pruning, on one thread.
///
/// Every seat plays for its own score. Among equal moves it takes the first, in order of
/// [`gain`](Evaluator::gain) plus [`priority`](Game::priority) and then as listed. Shallow
/// pruning needs a win in sight, or [`Tuning::max_pair_sum`](crate::Tuning::max_pair_sum).
///
/// With three teams or more, a win or a loss holds only if every seat chooses in that way.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
///
/// let game = ChineseCheckers::new(3)?;
/// let report = MaxN::new(Evaluation::classic()).search(&game, Limits::depth(3))?;
/// assert_eq!(report.depth, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MaxN<G, E> {
    evaluator: E,
    pruning: bool,
    lines: usize,
    level: Option<(Level, Rng)>,
    marker: PhantomData<fn(G)>,
}

impl<G: Game, E: Evaluator<G>> MaxN<G, E> {
    /// An engine with pruning on.
    pub fn new(evaluator: E) -> Self {
        Self { evaluator, pruning: true, lines: 1, level: None, marker: PhantomData }
    }

    /// Switches shallow pruning on or off. It changes only the speed.
    #[must_use]
    pub fn pruning(self, pruning: bool) -> Self {
        Self { pruning, ..self }
    }

    /// How many of the best moves get a true score and a line in the report.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Holds the engine to `level`, with its choices set by `seed`, as
    /// [`Engine::level`](crate::Engine::level) does. A depth counts the moves of every seat.
    #[must_use]
    pub fn level(self, level: Level, seed: u64) -> Self {
        Self { level: Some((level, Rng::new(seed))), ..self }
    }

    /// The earliest in `root_order` wins a tie. If that is empty, the root is ordered as any node.
    fn deepen(
        &self,
        root: Root<'_, G>,
        root_order: &[G::Move],
        lines: usize,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Report<G::Move> {
        let mut game = root.position().clone();
        let budget = Budget::start(limits);
        let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let mut search = Search {
            evaluator: &self.evaluator,
            pruning: self.pruning,
            max_pair_sum: self.evaluator.tuning(&game).max_pair_sum.map(|sum| sum.max(0)),
            meter: Meter::new(&budget),
            trail: Trail::new(root, true),
            scratch: Vec::new(),
            lists: vec![Vec::new(); last_depth as usize],
            pvs: vec![Vec::new(); last_depth as usize + 1],
            root_order,
            root_lines: (lines > 1).then(Vec::new),
            reached_horizon: false,
        };
        search.list(&game, 0);
        let mut report = Report::unsearched(search.lists[0][0].2);
        let (is_forced, mut statistics) = (search.lists[0].len() == 1, Statistics::default());
        for depth in 1..=last_depth {
            search.reached_horizon = false;
            let score = search.best_of(&mut game, depth, 0, None)[game.to_move()];
            if search.meter.stopped() {
                break;
            }
            report = Report::new(search.line(0, score));
            if let Some(all) = &mut search.root_lines {
                all.sort_by_cached_key(|line| Reverse(line.score));
                report.lines = all.drain(..).take(lines).collect();
            }
            (report.depth, report.nodes, report.elapsed) =
                (depth, search.meter.nodes(), budget.elapsed());
            statistics.add_iteration(depth, report.nodes, report.elapsed);
            report.statistics = statistics.clone();
            progress(&report);
            if !search.reached_horizon || (is_forced && budget.is_timed()) {
                break;
            }
        }
        (report.nodes, report.elapsed) = (search.meter.nodes(), budget.elapsed());
        report
    }
}

impl<G: Game, E: Evaluator<G>> Agent<G> for MaxN<G, E> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (game, moves) = (root.position(), root.moves_without_chance()?);
        let approach = match &mut self.level {
            Some((level, rng)) => {
                Ability::Level(*level).approach(game, moves, limits, self.lines, rng)
            }
            None => Approach::Strongest(limits.clone()),
        };
        Ok(match approach {
            Approach::Unsearched(mv) => Report::unsearched(mv),
            Approach::Strongest(limits) => self.deepen(root, &[], self.lines, &limits, progress),
            Approach::Exact(task) => {
                let mut report = self.deepen(root, &task.moves, task.lines, &task.limits, progress);
                if let Some((_, rng)) = &mut self.level {
                    task.choose(game, &mut report, self.lines, rng);
                }
                report
            }
        })
    }

    fn reset(&mut self, seed: u64) {
        if let Some((_, rng)) = &mut self.level {
            *rng = Rng::new(seed);
        }
    }
}

struct Search<'a, G: Game, E> {
    evaluator: &'a E,
    pruning: bool,
    max_pair_sum: Option<i32>,
    meter: Meter<'a>,
    trail: Trail,
    scratch: Vec<G::Move>,
    lists: Vec<Vec<Ranked<G::Move>>>,
    pvs: Vec<Vec<G::Move>>,
    root_order: &'a [G::Move],
    root_lines: Option<Vec<Line<G::Move>>>,
    reached_horizon: bool,
}

impl<G: Game, E: Evaluator<G>> Search<'_, G, E> {
    fn list(&mut self, game: &G, ply: usize) {
        let list = &mut self.lists[ply];
        list.clear();
        if ply == 0 && !self.root_order.is_empty() {
            return list.extend(self.root_order.iter().map(|&mv| (Reverse(0), 0, mv)));
        }
        self.scratch.clear();
        game.moves(&mut self.scratch);
        list.extend(self.scratch.iter().enumerate().map(|(place, &mv)| {
            let gain = self.evaluator.gain(game, mv, game.to_move()).unwrap_or(0);
            (Reverse(gain.saturating_add(game.priority(mv))), place, mv)
        }));
        list.sort_unstable_by_key(|&(promise, place, _)| (promise, place));
    }

    /// The scores of the mover's best move. `above` is the seat that moved here, and the score
    /// that it already has from another move.
    fn best_of(
        &mut self,
        game: &mut G,
        depth: u32,
        ply: usize,
        above: Option<(Seat, Score)>,
    ) -> Scores {
        let mover = game.to_move() % MAX_SEATS;
        let above = above.filter(|&(seat, _)| self.pruning && game.team(seat) != game.team(mover));
        self.list(game, ply);
        let mut best: Option<Scores> = None;
        for place in 0..self.lists[ply].len() {
            if !self.meter.admit() {
                break;
            }
            let mv = self.lists[ply][place].2;
            let lists_all = ply == 0 && self.root_lines.is_some();
            let in_hand = best.filter(|_| !lists_all).map(|best| (mover, best[mover]));
            let scores = game.with_move(mv, |next| self.score(next, depth - 1, ply + 1, in_hand));
            if let Some(lines) = self.root_lines.as_mut().filter(|_| ply == 0) {
                lines.push(Line::new(mv, scores[mover], self.pvs[1].iter().copied()));
            }
            if best.is_none_or(|best| scores[mover] > best[mover]) {
                best = Some(scores);
                if let [here, next, ..] = &mut self.pvs[ply..] {
                    here.clear();
                    here.push(mv);
                    here.extend_from_slice(next);
                }
                if above.is_some_and(|(_, has)| self.leaves_at_most(scores[mover], has)) {
                    break;
                }
            }
        }
        best.unwrap_or([Score::DRAW; MAX_SEATS])
    }

    /// Whether, once a seat has `own` or better, no rival can have more than `limit`.
    fn leaves_at_most(&self, own: Score, limit: Score) -> bool {
        match self.max_pair_sum {
            _ if own.is_win() => score_of(-own.value()) <= limit,
            Some(sum) if !own.is_loss() => {
                sum.saturating_sub(own.value()) <= limit.value() && !limit.is_loss()
            }
            _ => false,
        }
    }

    /// At a leaf that is no use to the seat `above`, the other seats are not evaluated.
    fn score(
        &mut self,
        game: &mut G,
        depth: u32,
        ply: usize,
        above: Option<(Seat, Score)>,
    ) -> Scores {
        self.pvs[ply].clear();
        let repeated = self.trail.push(game, false);
        let mut scores = [Score::DRAW; MAX_SEATS];
        let seats = scores.iter_mut().take(game.seats()).enumerate();
        if let Some(outcome) =
            game.outcome().or_else(|| repeated.then(|| game.repetition_outcome()))
        {
            seats.for_each(|(seat, score)| *score = outcome.score(game, seat, ply as u32));
        } else if depth > 0 {
            scores = self.best_of(game, depth, ply, above);
        } else {
            self.reached_horizon = true;
            let estimate = |seat| Score::estimate(self.evaluator.score(game, seat));
            match above.filter(|&(seat, best)| estimate(seat) <= best) {
                Some((seat, best)) => scores[seat] = best,
                None => seats.for_each(|(seat, score)| *score = estimate(seat)),
            }
        }
        self.trail.pop::<G>();
        scores
    }

    fn line(&self, ply: usize, score: Score) -> Line<G::Move> {
        Line::new(self.pvs[ply][0], score, self.pvs[ply][1..].iter().copied())
    }
}

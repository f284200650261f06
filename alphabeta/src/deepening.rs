//! Iterative deepening with aspiration windows.

use std::borrow::Cow;

use bestreply_gametree::engine::{MAX_DEPTH, score_of};
use bestreply_gametree::{Evaluator, Game, Line, Report, Rng, Root, Score};

use crate::audit::Audit;
use crate::kernel::{RootMove, RootMoves, Window, Worker, is_decisive};
use crate::task::Task;
use crate::{Feature, Options, Tree};

/// One search from the root, as a value that can be advanced, stopped and advanced again.
pub(crate) struct Deepening<G: Game> {
    game: G,
    roots: RootMoves<G::Move>,
    /// Of the last depth that was finished.
    report: Report<G::Move>,
    audit: Option<Audit<G>>,
    depth: u32,
    last_depth: u32,
    /// Whether a depth is the only limit, so that no earlier one will be played on.
    only_depth: bool,
    /// Whether thinking about a forced move would waste a clock's time.
    timed: bool,
    finished: bool,
    /// Scores swing with the side that moves last, so a depth is predicted by the one two before.
    expected: [Option<i32>; 2],
    /// The window of the depth being searched, and its last margin.
    aspiration: Option<(Window, i32)>,
    estimates_before: u64,
}

impl<G: Game> Deepening<G> {
    pub(crate) fn new<E: Evaluator<G>, T: Tree<G>>(
        worker: &mut Worker<'_, G, E, T>,
        root: Root<'_, G>,
        task: &Task<G>,
    ) -> Self {
        let (mut game, limits) = (root.position().clone(), &task.limits);
        let mut roots = worker.root_moves(&mut game, &task.moves);
        (roots.lines, roots.earlier_wins_ties) = (task.lines, task.earlier_wins_ties);
        let mut search = Self {
            game,
            report: Report::new(line_of(&roots.moves[0])),
            roots,
            audit: None,
            depth: 1,
            last_depth: limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH),
            only_depth: limits.depth.is_some() && limits.time.is_none() && limits.nodes.is_none(),
            timed: worker.budget().is_timed(),
            finished: false,
            expected: [None; 2],
            aspiration: None,
            estimates_before: 0,
        };
        if worker.forecasts() && !search.only_depth {
            search.last_depth -= 1 - search.last_depth % 2;
        }
        search.depth += (search.last_depth - 1) % search.stride(worker);
        search
    }

    /// The search of the thread that reports. It also audits its claims and records its tree.
    pub(crate) fn leading<E: Evaluator<G>, T: Tree<G>>(
        worker: &mut Worker<'_, G, E, T>,
        root: Root<'_, G>,
        task: &Task<G>,
        options: &Options,
    ) -> Self {
        worker.record_tree(options.tree);
        // Whoever asks for an exact search gets the value of the tree, as its definition gives it.
        let audited = root.position().seats() > 2 && !options.features.is_exact();
        let audit =
            if T::ONE_REPLY && audited { Some(Audit::new(root, &task.moves)) } else { None };
        Self { audit, ..Self::new(worker, root, task) }
    }

    /// When only the last depth counts, every other one orders the moves well enough.
    /// A forecast deepens by rounds, so that the searcher has the last move.
    fn stride<E: Evaluator<G>, T: Tree<G>>(&self, worker: &Worker<'_, G, E, T>) -> u32 {
        if (worker.is_exact() && self.only_depth) || worker.forecasts() { 2 } else { 1 }
    }

    /// Searches until no depth is left or the worker is stopped.
    pub(crate) fn advance<E: Evaluator<G>, T: Tree<G>>(
        &mut self,
        worker: &mut Worker<'_, G, E, T>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) {
        if T::PAUSES {
            // The last slice may have ended in the middle of an audit.
            self.audit_last_depth(worker);
        }
        while !self.finished && !worker.stopped() {
            self.search_depth(worker);
            if worker.stopped() {
                return;
            }
            self.finish_depth(worker);
            self.audit_last_depth(worker);
            let mut report = Cow::Borrowed(&self.report);
            if let Some(audit) = &self.audit {
                audit.correct(report.to_mut());
            }
            progress(&report);
        }
    }

    /// Searches in a window around the score expected, and widens it until the score falls inside.
    fn search_depth<E: Evaluator<G>, T: Tree<G>>(&mut self, worker: &mut Worker<'_, G, E, T>) {
        let (window, margin) = self.aspiration.get_or_insert_with(|| {
            self.estimates_before = worker.estimates();
            let margin = worker.tuning().window.clamp(1, 100_000);
            let aspires = worker.has(Feature::Aspiration) && self.roots.lines == 1;
            let guess = self.expected[self.depth as usize % 2];
            let guess = guess.filter(|&score| aspires && !is_decisive(score));
            let around = |score: i32| Window { alpha: score - margin, beta: score + margin };
            (guess.map_or(Window::FULL, around), margin)
        });
        loop {
            let score = worker.search_root(&mut self.game, &mut self.roots, self.depth, *window);
            if worker.stopped() || (window.alpha < score && score < window.beta) {
                return;
            }
            *margin = margin.saturating_mul(3);
            if score.abs() >= Score::MAX_ESTIMATE || is_decisive(*margin) {
                *window = Window::FULL;
            } else if score <= window.alpha {
                window.alpha = score - *margin;
            } else {
                window.beta = score + *margin;
            }
        }
    }

    fn finish_depth<E: Evaluator<G>, T: Tree<G>>(&mut self, worker: &mut Worker<'_, G, E, T>) {
        let (depth, exact, RootMoves { moves, lines, .. }) =
            (self.depth, worker.is_exact(), &self.roots);
        let best = &moves[..moves.len().min(*lines)];
        // A selective search may find a slow win before a quick one, so it looks further.
        let proof_depth = |plies: u32| if exact { plies } else { 2 * plies - 1 };
        let decided = |root: &RootMove<G::Move>| {
            score_of(root.score).plies_to_end().is_some_and(|plies| depth >= proof_depth(plies))
        };
        let settled = worker.estimates() == self.estimates_before || best.iter().all(decided);

        let mut report = Report::new(line_of(&best[0]));
        if *lines > 1 {
            report.lines = best.iter().map(line_of).collect();
        }
        // No deeper search would differ, so this one stands for the depth that was asked for.
        report.depth = if settled && self.only_depth { self.last_depth } else { depth };
        (report.nodes, report.elapsed) = (worker.nodes(), worker.budget().elapsed());
        worker.statistics.add_iteration(depth, report.nodes, report.elapsed);
        (report.statistics, report.tree) = (worker.statistics.clone(), worker.take_tree(depth));

        self.finished = settled || depth == self.last_depth || (moves.len() == 1 && self.timed);
        (self.expected[depth as usize % 2], self.aspiration) = (Some(best[0].score), None);
        (self.report, self.depth) = (report, depth + self.stride(worker));
    }

    fn audit_last_depth<E: Evaluator<G>, T: Tree<G>>(&mut self, worker: &mut Worker<'_, G, E, T>) {
        if T::ONE_REPLY
            && let Some(audit) = &mut self.audit
        {
            audit.examine(&self.report, worker.meter());
        }
    }

    /// The last finished depth's report, with any move that has taken the lead since.
    fn unaudited_report(&self) -> Report<G::Move> {
        let mut report = self.report.clone();
        if !self.finished && (self.roots.lines == 1 || report.depth == 0) {
            let Line { first_move, score, pv, .. } = line_of(&self.roots.moves[0]);
            (report.best_move, report.pv) = (first_move, pv);
            // One move's loss is not the position's while other moves are still to search.
            if !score.is_loss() || self.roots.moves.len() == 1 {
                report.score = score;
            }
        }
        report
    }

    /// The report of a search that has finished or been stopped, with the task's choice of move
    /// and `lines` lines. Its nodes and time are for the caller to fill in.
    pub(crate) fn conclude(
        &mut self,
        task: &Task<G>,
        lines: usize,
        rng: &mut Rng,
    ) -> Report<G::Move> {
        let mut report = self.unaudited_report();
        if let Some(audit) = &mut self.audit {
            audit.examine_without_searching(&report);
        }
        task.choose(&self.game, &mut report, lines, rng);
        self.correct(&mut report, task);
        report
    }

    /// As [`conclude`](Self::conclude), but with the best move so far, and not a level's pick.
    pub(crate) fn interim_report(&self, task: &Task<G>, lines: usize) -> Report<G::Move> {
        let mut report = self.unaudited_report();
        report.lines.truncate(if lines > 1 { lines } else { 0 });
        self.correct(&mut report, task);
        report
    }

    fn correct(&self, report: &mut Report<G::Move>, task: &Task<G>) {
        let Some(audit) = &self.audit else { return };
        audit.correct(report);
        // That may have put another line first. A level keeps its pick all the same.
        if let Some(best) = report.lines.first().filter(|_| task.pick.is_none())
            && best.first_move != report.best_move
        {
            (report.best_move, report.pv) = (best.first_move, best.pv.clone());
            if !best.score.is_loss() {
                report.score = best.score;
            }
        }
    }
}

fn line_of<M: Copy>(root: &RootMove<M>) -> Line<M> {
    Line::new(root.mv, score_of(root.score), root.replies.iter().copied())
}

//! Iterative deepening over the moves at the root.

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, MAX_DEPTH};
use bestreply_gametree::{Evaluator, Game, Limits, Line, Report, Score, SearchTree};

use crate::Turns;
use crate::search::{Search, State};
use crate::worth::{SURE, Scale};

#[derive(Clone, Copy)]
struct RootMove<M> {
    mv: M,
    /// Its place as given, which breaks ties.
    place: usize,
    /// Exact among the best lines, and otherwise an upper bound.
    worth: i32,
    /// The depth at which it was seen to win, or to lose, whatever is rolled.
    proven_at: Option<u32>,
}

impl<M: Copy> RootMove<M> {
    /// Less is better. A quick win beats a slow one, and a slow loss a quick one.
    fn rank(&self) -> (Reverse<i32>, i32, usize) {
        let delay = self.proven_at.unwrap_or(0) as i32;
        (Reverse(self.worth), delay * self.worth.signum(), self.place)
    }
}

/// What one search is to find.
pub(crate) struct Request<M> {
    /// The earlier of two equal moves wins.
    pub(crate) moves: Vec<M>,
    pub(crate) lines: usize,
    pub(crate) limits: Limits,
}

/// One thread's place among the depths and the root's moves.
pub(crate) struct Deepening<G: Game> {
    pub(crate) game: G,
    roots: Vec<RootMove<G::Move>>,
    lines: usize,
    last_depth: u32,
    only_depth: bool,
    /// Whether to stop after one depth, since the move is forced and the clock is running.
    hurries: bool,
    scale: Scale,
    /// An end that is forced only while seats skip their turns is no more than an estimate.
    claims_ends: bool,
    /// The depth under way.
    depth: u32,
    /// How many of `roots` it has searched and sorted.
    searched: usize,
    estimates_before: u64,
    /// That of the last depth finished.
    report: Report<G::Move>,
}

impl<G: Game> Deepening<G> {
    pub(crate) fn new<T: Turns<G>>(game: &G, request: &Request<G::Move>, scale: Scale) -> Self {
        let Request { moves, lines, limits } = request;
        let unsearched = |(place, &mv)| RootMove { mv, place, worth: 0, proven_at: None };
        Self {
            game: game.clone(),
            roots: moves.iter().enumerate().map(unsearched).collect(),
            lines: *lines,
            last_depth: limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH),
            only_depth: limits.depth.is_some() && limits.time.is_none() && limits.nodes.is_none(),
            hurries: moves.len() == 1 && Budget::start(limits).is_timed(),
            scale,
            claims_ends: !T::ONE_REPLY || game.seats() == 2,
            depth: 1,
            searched: 0,
            estimates_before: 0,
            report: Report::unsearched(moves[0]),
        }
    }

    /// Searches on until the meter stops it, or nothing is left to find.
    pub(crate) fn advance<E: Evaluator<G>, T: Turns<G>>(
        &mut self,
        search: &mut Search<'_, G, E, T>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) {
        while self.search_roots(search) {
            let is_final = self.finish_depth(search);
            progress(&self.report);
            if is_final || self.hurries || self.depth > self.last_depth {
                return;
            }
        }
    }

    /// Searches the remaining moves in order and sorts them. It answers whether the budget allowed.
    fn search_roots<E: Evaluator<G>, T: Turns<G>>(
        &mut self,
        search: &mut Search<'_, G, E, T>,
    ) -> bool {
        let Self { game, roots, lines, depth, searched, .. } = self;
        for index in *searched..roots.len() {
            if roots[index].proven_at.is_none() {
                // One under the last of the best lines, so that a tie is seen to be one.
                let bar = if index < *lines { -SURE } else { roots[*lines - 1].worth - 1 };
                let worth = search.root_move(game, roots[index].mv, *depth as u8, bar.max(-SURE));
                if search.meter.stopped() {
                    return false;
                }
                roots[index].worth = worth;
                roots[index].proven_at = (worth.abs() == SURE).then_some(*depth);
            }
            let place = roots[..index].partition_point(|other| other.rank() < roots[index].rank());
            roots[place..=index].rotate_right(1);
            *searched += 1;
        }
        true
    }

    /// Writes the report of the depth just searched, and answers whether no deeper one would differ.
    fn finish_depth<E, T>(&mut self, search: &mut Search<'_, G, E, T>) -> bool {
        let (state, depth) = (&mut *search.state, self.depth);
        let best = &self.roots[..self.lines.min(self.roots.len())];
        let is_final = state.estimates == self.estimates_before
            || best.iter().all(|root| root.proven_at.is_some());
        let mut report = Report::new(self.line(&best[0]));
        if self.lines > 1 {
            report.lines = best.iter().map(|root| self.line(root)).collect();
        }
        // A final search stands for the depth that was asked for.
        report.depth = if is_final && self.only_depth { self.last_depth } else { depth };
        (report.nodes, report.elapsed) = (search.meter.nodes(), search.meter.elapsed());
        state.statistics.add_iteration(depth, report.nodes, report.elapsed);
        report.statistics.clone_from(&state.statistics);
        let branches = state.recorder.finish_depth(|worth, depth| self.score(worth, depth));
        report.tree = branches.map(|branches| SearchTree::new(depth, branches));
        (self.depth, self.searched, self.estimates_before) = (depth + 1, 0, state.estimates);
        self.report = report;
        is_final
    }

    /// The best that is known, without the counts of nodes and time.
    pub(crate) fn report(&self, state: &State<G::Move>) -> Report<G::Move> {
        let mut report = self.report.clone();
        // A move that took the lead in the unfinished iteration is better all the same.
        if self.searched > 0 && (self.lines == 1 || report.depth == 0) {
            // If all that were searched lose, the next one may not.
            let leader = if self.roots[0].worth == -SURE { self.searched } else { 0 };
            let Line { first_move, score, pv, .. } = self.line(&self.roots[leader]);
            (report.best_move, report.score, report.pv) = (first_move, score, pv);
        }
        report.statistics.clone_from(&state.statistics);
        report
    }

    fn line(&self, root: &RootMove<G::Move>) -> Line<G::Move> {
        Line::new(root.mv, self.score(root.worth, root.proven_at.unwrap_or(self.depth)), [])
    }

    /// The score of a worth that a search to `depth` has found.
    fn score(&self, worth: i32, depth: u32) -> Score {
        match worth {
            SURE if self.claims_ends => Score::win_in(depth),
            _ if worth == -SURE && self.claims_ends => Score::loss_in(depth),
            _ => self.scale.score(worth.clamp(1 - SURE, SURE - 1)),
        }
    }
}

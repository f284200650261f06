//! Iterative deepening over the moves at the root.

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, MAX_DEPTH};
use bestreply_gametree::{Evaluator, Game, Limits, Line, Report, Score};

use crate::Turns;
use crate::search::Search;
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

    fn line(&self, scale: Scale, claims_ends: bool) -> Line<M> {
        let score = match self.proven_at.filter(|_| claims_ends) {
            Some(depth) if self.worth > 0 => Score::win_in(depth),
            Some(depth) => Score::loss_in(depth),
            None => scale.score(self.worth.clamp(1 - SURE, SURE - 1)),
        };
        Line::new(self.mv, score, [])
    }
}

/// What one search is to find.
pub(crate) struct Request<'a, G: Game> {
    pub(crate) position: &'a G,
    /// The earlier of two equal moves wins.
    pub(crate) moves: &'a [G::Move],
    pub(crate) lines: usize,
    pub(crate) limits: &'a Limits,
    pub(crate) budget: &'a Budget,
}

pub(crate) fn deepen<G: Game, E: Evaluator<G>, T: Turns<G>>(
    search: &mut Search<'_, G, E, T>,
    request: &Request<'_, G>,
    progress: &mut dyn FnMut(&Report<G::Move>),
) -> Report<G::Move> {
    let Request { position, moves, lines, limits, budget } = *request;
    let (mut game, scale) = (position.clone(), search.scale);
    // An end that is forced only while seats skip their turns is no more than an estimate.
    let line = |root: &RootMove<G::Move>| root.line(scale, !T::ONE_REPLY || position.seats() == 2);
    let unsearched = |(place, &mv)| RootMove { mv, place, worth: 0, proven_at: None };
    let mut roots: Vec<_> = moves.iter().enumerate().map(unsearched).collect();
    let mut report = Report::unsearched(moves[0]);
    let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let only_depth = limits.depth.is_some() && limits.time.is_none() && limits.nodes.is_none();

    for depth in 1..=last_depth {
        let estimates_before = search.estimates;
        let searched = search_root(search, &mut game, &mut roots, depth, lines);
        if searched < roots.len() {
            // A move that took the lead in the unfinished iteration is better all the same.
            if searched > 0 && (lines == 1 || report.depth == 0) {
                // If all that were searched lose, the next one may not.
                let leader = if roots[0].worth == -SURE { searched } else { 0 };
                let Line { first_move, score, pv, .. } = line(&roots[leader]);
                (report.best_move, report.score, report.pv) = (first_move, score, pv);
            }
            break;
        }
        let best = &roots[..lines.min(roots.len())];
        let finished = search.estimates == estimates_before
            || best.iter().all(|root| root.proven_at.is_some());
        report = Report::new(line(&best[0]));
        if lines > 1 {
            report.lines = best.iter().map(line).collect();
        }
        // No deeper search would differ, so this one stands for the depth that was asked for.
        report.depth = if finished && only_depth { last_depth } else { depth };
        (report.nodes, report.elapsed) = (search.meter.nodes(), budget.elapsed());
        search.statistics.add_iteration(depth, report.nodes, report.elapsed);
        report.statistics.clone_from(&search.statistics);
        progress(&report);
        if finished || (roots.len() == 1 && budget.is_timed()) {
            break;
        }
    }
    report.statistics.clone_from(&search.statistics);
    report
}

/// Searches the moves in order and sorts them. It returns how many the budget allowed.
fn search_root<G: Game, E: Evaluator<G>, T: Turns<G>>(
    search: &mut Search<'_, G, E, T>,
    game: &mut G,
    roots: &mut [RootMove<G::Move>],
    depth: u32,
    lines: usize,
) -> usize {
    for index in 0..roots.len() {
        if roots[index].proven_at.is_none() {
            // One under the last of the best lines, so that a tie is seen to be one.
            let alpha = if index < lines { -SURE } else { (roots[lines - 1].worth - 1).max(-SURE) };
            let worth = search.root_move(game, roots[index].mv, depth as u8, alpha);
            if search.meter.stopped() {
                return index;
            }
            roots[index].worth = worth;
            roots[index].proven_at = (worth.abs() == SURE).then_some(depth);
        }
        let place = roots[..index].partition_point(|other| other.rank() < roots[index].rank());
        roots[place..=index].rotate_right(1);
    }
    roots.len()
}

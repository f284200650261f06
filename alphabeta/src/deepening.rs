//! Iterative deepening with aspiration windows.

use bestreply_gametree::engine::{MAX_DEPTH, Meter, score_of};
use bestreply_gametree::{Evaluator, Game, Limits, Line, Report, Score};

use crate::kernel::{RootMove, RootMoves, Window, Worker, is_decisive};
use crate::options::Features;
use crate::{Feature, Tree};

/// What one search is to find.
pub(crate) struct Request<M> {
    pub(crate) moves: Vec<M>,
    /// Whether the earliest in `moves` must win a tie, whatever order they are searched in.
    pub(crate) earlier_wins_ties: bool,
    pub(crate) lines: usize,
    pub(crate) features: Features,
}

/// Takes each finished depth's report, and a meter for any nodes that it spends on it.
pub(crate) type Progress<'a, M> = dyn FnMut(&Report<M>, &mut Meter<'_>) + 'a;

pub(crate) fn deepen<G: Game, E: Evaluator<G>, T: Tree<G>>(
    worker: &mut Worker<'_, G, E, T>,
    position: &G,
    limits: &Limits,
    request: &Request<G::Move>,
    progress: &mut Progress<'_, G::Move>,
) -> Report<G::Move> {
    let mut game = position.clone();
    let mut roots = worker.root_moves(&game, &request.moves);
    (roots.lines, roots.earlier_wins_ties) = (request.lines, request.earlier_wins_ties);
    let mut report = Report::new(line_of(&roots.moves[0]));

    let last_depth = limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
    let exact = request.features == request.features.exact();
    // When only the last depth counts, every other one orders the moves well enough.
    let only_depth = limits.depth.is_some() && limits.time.is_none() && limits.nodes.is_none();
    let step = if exact && only_depth { 2 } else { 1 };
    // Scores swing with the side that moves last, so a depth is predicted by the one two before.
    let mut expected = [None; 2];

    for depth in ((last_depth - 1) % step + 1..=last_depth).step_by(step as usize) {
        let guess = expected[depth as usize % 2].filter(|&score| {
            request.features.has(Feature::Aspiration) && request.lines == 1 && !is_decisive(score)
        });
        let estimates_before = worker.estimates();
        aspirate(worker, &mut game, &mut roots, depth, guess);
        if worker.stopped() {
            if request.lines == 1 || report.depth == 0 {
                // A move that took the lead in the unfinished iteration is better all the same.
                let Line { first_move, score, pv, .. } = line_of(&roots.moves[0]);
                (report.best_move, report.pv) = (first_move, pv);
                // One move's loss is not the position's while other moves are still to search.
                if !score.is_loss() || roots.moves.len() == 1 {
                    report.score = score;
                }
            }
            break;
        }
        expected[depth as usize % 2] = Some(roots.moves[0].score);

        let best = &roots.moves[..request.lines.min(roots.moves.len())];
        // A selective search may find a slow win before a quick one, so it looks further.
        let proof_depth = |plies: u32| if exact { plies } else { 2 * plies - 1 };
        let decided = |root: &RootMove<G::Move>| {
            score_of(root.score).plies_to_end().is_some_and(|plies| depth >= proof_depth(plies))
        };
        let finished = worker.estimates() == estimates_before || best.iter().all(decided);

        report = Report::new(line_of(&best[0]));
        if request.lines > 1 {
            report.lines = best.iter().map(line_of).collect();
        }
        // No deeper search would differ, so this one stands for the depth that was asked for.
        report.depth = if finished && only_depth { last_depth } else { depth };
        (report.nodes, report.elapsed) = (worker.nodes(), worker.budget().elapsed());
        progress(&report, worker.meter());
        if finished || (roots.moves.len() == 1 && worker.budget().is_timed()) {
            break;
        }
    }
    report
}

/// Searches in a window around `guess`, and widens it until the score falls inside.
fn aspirate<G: Game, E: Evaluator<G>, T: Tree<G>>(
    worker: &mut Worker<'_, G, E, T>,
    game: &mut G,
    roots: &mut RootMoves<G::Move>,
    depth: u32,
    guess: Option<i32>,
) {
    let mut margin = worker.tuning().window.clamp(1, 100_000);
    let around = |score: i32| Window { alpha: score - margin, beta: score + margin };
    let mut window = guess.map_or(Window::FULL, around);
    loop {
        let score = worker.search_root(game, roots, depth, window);
        if worker.stopped() || (window.alpha < score && score < window.beta) {
            return;
        }
        margin = margin.saturating_mul(3);
        if score.abs() >= Score::MAX_ESTIMATE || is_decisive(margin) {
            window = Window::FULL;
        } else if score <= window.alpha {
            window.alpha = score - margin;
        } else {
            window.beta = score + margin;
        }
    }
}

fn line_of<M: Copy>(root: &RootMove<M>) -> Line<M> {
    Line::new(root.mv, score_of(root.score), root.replies.iter().copied())
}

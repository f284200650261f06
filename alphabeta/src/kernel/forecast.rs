//! The opponents' layer of a Best-Reply Search that forecasts: it holds whole rounds of likely
//! moves, and is worth a blend of the most harmful of them and their mean.
//!
//! With many seats, a plan that fits one guess at the next round seldom survives the real one. A
//! deeper search then only finds more such plans. One that must work in several rounds does better.

use bestreply_gametree::engine::WIN;
use bestreply_gametree::{Evaluator, Game, Score, Seat, mix};

use super::layer::{Hint, Step};
use super::pause::Paused;
use super::table::{NodeResult, Probe};
use super::{INFINITY, MAX_PLY, Node, Window, Worker, is_decisive, is_loss};
use crate::{Feature, Tree};

/// The weight of the most harmful round. Their mean has the rest.
const WORST_PERCENT: i32 = 10;
/// How much a change that lies one more round ahead counts.
const DISCOUNT_PERCENT: i32 = 85;
/// The part of the opponents' progress that is not held against a line. They would find another
/// way round many blocks, and the searcher pays for each in full.
const REFUND_PERCENT: i32 = 45;
/// These are parts of the tuning's margin: that of the root's moves, and the spread of one round.
const ROOT_MARGIN_PERCENT: i32 = 150;
const SPREAD_PERCENT: i32 = 50;
/// One in this many of an opponent's moves is ruled out in a round, so that rounds differ.
const RULED_OUT: u64 = 4;
/// The gain of a move that ends the game: more than any other's.
const ENDING_GAIN: i32 = 400_000;
/// The part of a win's worth that it loses for each layer of delay.
const DELAY_PART: i32 = 64;

fn percent_of(value: i32, percent: i32) -> i32 {
    (i64::from(value) * i64::from(percent) / 100) as i32
}

/// The rounds searched so far at one node. Scores are the searcher's.
pub(super) struct Rounds {
    probe: Probe,
    /// The nodes of the search when the latest round began.
    nodes_before: u64,
    searched: i32,
    total_worth: i64,
    worst: i32,
    best: i32,
}

impl Rounds {
    fn new(probe: Probe) -> Self {
        Self {
            probe,
            nodes_before: 0,
            searched: 0,
            total_worth: 0,
            worst: INFINITY,
            best: -INFINITY,
        }
    }

    /// The least favourable score, if every round is won or every round is lost.
    fn shared_ending(&self) -> Option<i32> {
        (is_loss(-self.worst) || is_loss(self.best)).then_some(self.worst)
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub(crate) fn forecasts(&self) -> bool {
        T::ONE_REPLY && self.has(Feature::Forecast)
    }

    /// The score, for the opponents, of a node at which one of them is to move.
    #[inline(never)]
    pub(super) fn forecast(&mut self, game: &mut G, mut node: Node, window: Window) -> i32 {
        let (static_eval, alpha) = (-self.stand_pat(game, &mut node), -window.beta);
        let mut rounds = match self.unpause(node) {
            Some(Paused::Forecast(rounds)) => rounds,
            _ => {
                self.estimates += 1;
                if self.trails_its_siblings(node, static_eval, alpha) || node.ply >= MAX_PLY {
                    return -static_eval;
                }
                let probe = self.probe(game, self.position_key(game, node), node, window);
                match probe.cutoff {
                    Some(score) => return score,
                    None => Rounds::new(probe),
                }
            }
        };
        // The root's moves are told apart most finely.
        let count = node.depth as i32 * if node.ply == 1 { 2 } else { 1 };
        let score = loop {
            let score = self.search_round(game, node, &mut rounds);
            if self.stopped() {
                return self.pause(node, Paused::Forecast(rounds));
            }
            rounds.searched += 1;
            rounds.total_worth += i64::from(self.worth(score));
            (rounds.worst, rounds.best) = (rounds.worst.min(score), rounds.best.max(score));
            let estimate = self.blend(static_eval, &rounds);
            if rounds.searched == count {
                break rounds.shared_ending().unwrap_or(estimate);
            } else if estimate.saturating_add(self.doubt(rounds.searched, count)) <= alpha {
                break estimate;
            }
        };
        let found = NodeResult {
            score: -score,
            hint: Hint::NONE,
            forced: false,
            proven: false,
            by_repetition: false,
        };
        self.store(&rounds.probe, node, window, found, node.depth);
        -score
    }

    fn margin(&self) -> i32 {
        self.tuning.forecast.unwrap_or(0)
    }

    /// Whether the move that led here looks far worse than both an earlier one and alpha.
    fn trails_its_siblings(&mut self, node: Node, static_eval: i32, alpha: i32) -> bool {
        let margin = if node.ply == 1 {
            percent_of(self.margin(), ROOT_MARGIN_PERCENT)
        } else {
            self.margin()
        };
        let leader = &mut self.frames[node.ply].best_static_eval;
        *leader = if alpha == -INFINITY { static_eval } else { static_eval.max(*leader) };
        static_eval.saturating_add(margin) <= alpha.min(*leader)
    }

    /// How far the rounds still to search are likely to move an estimate.
    fn doubt(&self, searched: i32, count: i32) -> i32 {
        let variance = 1.0 / searched as f32 - 1.0 / count as f32;
        (percent_of(self.margin(), SPREAD_PERCENT) as f32 * variance.sqrt()) as i32
    }

    /// A score on a scale that can be averaged.
    fn worth(&self, score: i32) -> i32 {
        let win = self.tuning.win_value;
        match is_decisive(score) {
            true => {
                score.signum() * (win - win / DELAY_PART * (WIN - score.abs()).min(DELAY_PART / 2))
            }
            false => score,
        }
    }

    fn blend(&self, static_eval: i32, rounds: &Rounds) -> i32 {
        let toward = |from: i32, to: i32, percent: i32| from + percent_of(to - from, percent);
        let mean = (rounds.total_worth / i64::from(rounds.searched)) as i32;
        toward(static_eval, toward(mean, self.worth(rounds.worst), WORST_PERCENT), DISCOUNT_PERCENT)
    }

    /// Lets every opponent play a likely move, and returns the searcher's score of what follows.
    /// A round rules out the same moves here as at the node's siblings, so that chance
    /// favours none of them. The first rules out nothing, and is the line that is reported.
    fn search_round(&mut self, game: &mut G, node: Node, rounds: &mut Rounds) -> i32 {
        let (index, is_new) = (rounds.searched, !self.is_paused(node.ply + 1));
        let recorded = node.ply < self.recorded_plies;
        if recorded && is_new {
            rounds.nodes_before = self.nodes();
            self.forget_replies(node);
        }
        if !self.enter_child(node, Window::FULL) {
            return 0;
        }
        let seed = self.root_key ^ (node.ply as u64) << 32 ^ index as u64;
        let (mut first_move, mut progress) = (None, 0i32);
        let mut choose = |worker: &mut Self, game: &mut G| {
            let noise = if index == 0 { 0 } else { mix(seed ^ (game.to_move() as u64) << 48) };
            let (mv, own_progress) = worker.likely_move(game, noise)?;
            (first_move, progress) =
                (first_move.or(Some(mv)), progress.saturating_add(own_progress));
            worker.frames[node.ply].pv.extend((index == 0 && is_new).then_some(mv));
            Some(mv)
        };
        let mut score =
            -self.with_chosen_turns(game, game.seats(), 0, &mut choose, |worker, next| {
                worker.score_child(next, node, node.child(node.depth - 1), Window::FULL)
            });
        if self.stopped() {
            return 0;
        }
        if !is_decisive(score) {
            score =
                Score::estimate(score.saturating_add(percent_of(progress, REFUND_PERCENT))).value();
        }
        if let (0, [here, next, ..]) = (index, &mut self.frames[node.ply..]) {
            here.pv.extend_from_slice(&next.pv);
        }
        if let Some(mv) = first_move.filter(|_| recorded) {
            self.record(node, mv, -score, Window::FULL, self.nodes() - rounds.nodes_before);
        }
        score
    }

    /// As [`Evaluator::likely_move`], for any evaluator.
    fn likely_move(&mut self, game: &mut G, noise: u64) -> Option<(G::Move, i32)> {
        if let Some(likely) = self.evaluator.likely_move(game, self.seat, noise) {
            return Some(likely);
        }
        let (mut moves, mover) = (std::mem::take(&mut self.pass_scratch), game.to_move());
        moves.clear();
        game.moves(&mut moves);
        let static_eval = self.evaluator.score(game, mover);
        let with_gain = |&mv| {
            let gain = self.evaluator.gain(game, mv, mover);
            (mv, gain.unwrap_or_else(|| self.gain_by_playing(game, mv, mover, static_eval)))
        };
        let is_open =
            |mv| noise == 0 || !mix(noise ^ u64::from(G::move_id(mv))).is_multiple_of(RULED_OUT);
        let best = moves.iter().map(with_gain).max_by_key(|&(mv, gain)| (is_open(mv), gain));
        self.pass_scratch = moves;
        best.map(|(mv, _)| (mv, 0))
    }

    /// Gives a step the gain that the evaluator could not tell, since a forecast searches few steps
    /// and must pick them well.
    #[inline(always)]
    pub(super) fn with_gain(
        &self,
        game: &mut G,
        node: &mut Node,
        mut step: Step<G::Move>,
    ) -> Step<G::Move> {
        if self.forecasts() && step.gain.is_none() {
            let static_eval = self.static_eval(game, node);
            step.gain = Some(self.gain_by_playing(game, step.mv, self.seat, static_eval));
        }
        step
    }

    #[inline(never)]
    fn gain_by_playing(&self, game: &mut G, mv: G::Move, seat: Seat, static_eval: i32) -> i32 {
        game.with_move(mv, |next| {
            match next.outcome().map(|end| end.score(next, seat, 0).value()) {
                Some(score) if is_decisive(score) => score.signum() * ENDING_GAIN,
                Some(payoff) => payoff.wrapping_sub(static_eval),
                None => self.evaluator.score(next, seat).wrapping_sub(static_eval),
            }
        })
    }
}

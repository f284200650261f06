//! Positions in which a seat chooses: alpha-beta over its moves.

use std::cmp::Reverse;
use std::ops::Range;

use bestreply_gametree::{Evaluator, Game, Score};

use super::pause::Paused;
use super::{Bounds, Node, Search, Window};
use crate::Turns;
use crate::worth::SURE;

/// From this depth on, moves are ordered by the evaluation after them.
const LOOK_AHEAD_DEPTH: u8 = 2;
/// From this depth on, the last iteration knows better than the evaluation does.
const HINT_DEPTH: u8 = 3;

#[derive(Clone, Copy)]
pub(super) struct Choice<M> {
    mv: M,
    promise: i32,
}

/// The search of one position's moves.
pub(super) struct MoveLoop<M> {
    first: usize,
    /// The places of the moves that have yet to be searched.
    rest: Range<usize>,
    best: i32,
    best_move: Option<M>,
}

/// The one move that a probe searches.
#[derive(Clone, Copy)]
pub(super) struct Trial<M> {
    mv: M,
    is_forced: bool,
    estimates_before: u64,
}

/// What one move showed of a position's worth.
pub(super) struct Probe<M> {
    pub(super) worth: Bounds,
    pub(super) known: Option<Known<M>>,
}

/// A move whose exact worth a probe has found.
#[derive(Clone, Copy)]
pub(super) struct Known<M> {
    mv: M,
    worth: i32,
    is_estimate: bool,
}

impl<M> Probe<M> {
    pub(super) const NOTHING: Self = Self { worth: Bounds::ANY, known: None };
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    /// The worth of the best move. One whose worth is `known` is not searched again.
    pub(super) fn choose(
        &mut self,
        game: &mut G,
        node: Node,
        window: Window,
        known: Option<Known<G::Move>>,
    ) -> i32 {
        // A last move is quicker to find again than to look up.
        if node.depth == 1 {
            return self.best_move(game, node, window, known).0;
        }
        self.with_table(game, node, window, |search, game| {
            search.best_move(game, node, window, known)
        })
    }

    fn best_move(
        &mut self,
        game: &mut G,
        node: Node,
        Window { mut alpha, mut beta }: Window,
        known: Option<Known<G::Move>>,
    ) -> (i32, Option<G::Move>) {
        let ours = self.is_ours(game);
        let MoveLoop { first, rest, mut best, mut best_move } = match self.unpause() {
            Some(Paused::Choosing(progress)) => progress,
            _ => self.begin_scan(game, node, known),
        };
        for place in rest.clone() {
            (alpha, beta) = if ours { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
            if alpha >= beta {
                break;
            }
            let mv = self.state.choices[place].mv;
            if known.is_some_and(|known| known.mv == mv) {
                continue;
            }
            let worth = self.after(game, mv, node.after_move(), Window { alpha, beta });
            if self.meter.stopped() {
                let progress = MoveLoop { first, rest: place..rest.end, best, best_move };
                return (self.pause(Paused::Choosing(progress)), None);
            }
            if if ours { worth > best } else { worth < best } {
                (best, best_move) = (worth, Some(mv));
            }
        }
        if if ours { best >= beta } else { best <= alpha } {
            let first_move = self.state.choices.get(first).map(|choice| choice.mv);
            self.count_cutoff(node, best_move == first_move);
        }
        self.state.choices.truncate(first);
        (best, best_move)
    }

    #[inline(always)]
    fn begin_scan(
        &mut self,
        game: &mut G,
        node: Node,
        known: Option<Known<G::Move>>,
    ) -> MoveLoop<G::Move> {
        let places = self.list_choices(game, node);
        let worst = if self.is_ours(game) { -SURE } else { SURE };
        self.state.estimates += u64::from(known.is_some_and(|known| known.is_estimate));
        let (best, best_move) = known.map_or((worst, None), |known| (known.worth, Some(known.mv)));
        MoveLoop { first: places.start, rest: places, best, best_move }
    }

    /// Searches just the most promising move. The seat can do at least that well.
    pub(super) fn probe(&mut self, game: &mut G, node: Node, window: Window) -> Probe<G::Move> {
        let trial = match self.unpause() {
            Some(Paused::Probing(trial)) => Some(trial),
            _ => self.begin_trial(game, node),
        };
        let Some(trial @ Trial { mv, is_forced, .. }) = trial else { return Probe::NOTHING };
        let worth = self.after(game, mv, node.after_move(), window);
        if self.meter.stopped() {
            self.pause(Paused::Probing(trial));
            return Probe::NOTHING;
        }
        let (ours, Bounds { least, most }) = (self.is_ours(game), window.bounds(worth));
        if if ours { worth >= window.beta } else { worth <= window.alpha } {
            self.count_cutoff(node, true);
        }
        let is_exact = window.alpha < worth && worth < window.beta;
        let is_estimate = self.state.estimates != trial.estimates_before;
        Probe {
            worth: Bounds {
                least: if ours || is_forced { least } else { -SURE },
                most: if !ours || is_forced { most } else { SURE },
            },
            known: is_exact.then_some(Known { mv, worth, is_estimate }),
        }
    }

    #[inline(always)]
    fn begin_trial(&mut self, game: &mut G, node: Node) -> Option<Trial<G::Move>> {
        let places = self.list_choices(game, node);
        let mv = self.state.choices.get(places.start)?.mv;
        self.state.choices.truncate(places.start);
        Some(Trial { mv, is_forced: places.len() == 1, estimates_before: self.state.estimates })
    }

    #[inline(always)]
    fn count_cutoff(&mut self, node: Node, by_first_move: bool) {
        if node.depth > 1 {
            self.state.statistics.cutoffs += 1;
            self.state.statistics.first_move_cutoffs += u64::from(by_first_move);
        }
    }

    /// Pushes the moves, the most promising first, and returns their places.
    #[inline]
    fn list_choices(&mut self, game: &mut G, node: Node) -> Range<usize> {
        self.state.scratch.clear();
        game.moves(&mut self.state.scratch);
        let start = self.state.choices.len();
        if let [mv] = self.state.scratch[..] {
            self.state.choices.push(Choice { mv, promise: 0 });
            return start..start + 1;
        }
        let hint = (node.depth >= HINT_DEPTH).then(|| self.table_move(game, node)).flatten();
        let (evaluator, seat) = (self.evaluator, self.state.seat);
        let sign = if self.is_ours(game) { 1 } else { -1 };
        let look_ahead = |next: &mut G| match next.outcome() {
            Some(outcome) => outcome.score(next, seat, 0),
            None => Score::estimate(evaluator.score(next, seat)),
        };
        for &mv in &self.state.scratch {
            let promise = match hint {
                Some(id) if id == G::move_id(mv) => i32::MAX,
                _ if node.depth >= LOOK_AHEAD_DEPTH => {
                    sign * game.with_move(mv, look_ahead).value()
                }
                _ => game.priority(mv),
            };
            self.state.choices.push(Choice { mv, promise });
        }
        self.state.choices[start..].sort_unstable_by_key(|choice| Reverse(choice.promise));
        start..self.state.choices.len()
    }
}

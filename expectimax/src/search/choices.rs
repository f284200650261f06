//! Positions in which a seat chooses: alpha-beta over its moves.

use std::cmp::Reverse;
use std::ops::Range;

use bestreply_gametree::{Evaluator, Game, Score};

use super::{Node, Search, Window};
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

/// What one move showed of a position's worth, which lies from `least` to `most`.
pub(super) struct Probe<M> {
    pub(super) least: i32,
    pub(super) most: i32,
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
    pub(super) const NOTHING: Self = Self { least: -SURE, most: SURE, known: None };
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
        self.remembered(game, node, window, |search, game| {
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
        let (ours, places) = (self.is_ours(game), self.list_choices(game, node));
        let mut best = if ours { -SURE } else { SURE };
        let mut best_move = None;
        if let Some(Known { mv, worth, is_estimate }) = known {
            self.estimates += u64::from(is_estimate);
            (best, best_move) = (worth, Some(mv));
        }
        for place in places.clone() {
            (alpha, beta) = if ours { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
            if alpha >= beta || self.meter.stopped() {
                break;
            }
            let mv = self.choices[place].mv;
            if known.is_some_and(|known| known.mv == mv) {
                continue;
            }
            let worth = self.after(game, mv, node.after_move(), Window { alpha, beta });
            if if ours { worth > best } else { worth < best } {
                (best, best_move) = (worth, Some(mv));
            }
        }
        self.choices.truncate(places.start);
        (best, best_move)
    }

    /// Searches just the most promising move. The seat can do at least that well.
    pub(super) fn probe(&mut self, game: &mut G, node: Node, window: Window) -> Probe<G::Move> {
        let places = self.list_choices(game, node);
        let first = self.choices.get(places.start).map(|choice| choice.mv);
        self.choices.truncate(places.start);
        let Some(mv) = first else { return Probe::NOTHING };
        let estimates_before = self.estimates;
        let worth = self.after(game, mv, node.after_move(), window);
        let is_estimate = self.estimates != estimates_before;
        let (ours, is_forced) = (self.is_ours(game), places.len() == 1);
        let (is_floor, is_ceiling) = (worth > window.alpha, worth < window.beta);
        Probe {
            least: if is_floor && (ours || is_forced) { worth } else { -SURE },
            most: if is_ceiling && (!ours || is_forced) { worth } else { SURE },
            known: (is_floor && is_ceiling).then_some(Known { mv, worth, is_estimate }),
        }
    }

    /// Pushes the moves, the most promising first, and returns their places.
    #[inline]
    fn list_choices(&mut self, game: &mut G, node: Node) -> Range<usize> {
        self.scratch.clear();
        game.moves(&mut self.scratch);
        let start = self.choices.len();
        if let [mv] = self.scratch[..] {
            self.choices.push(Choice { mv, promise: 0 });
            return start..start + 1;
        }
        let hint = (node.depth >= HINT_DEPTH).then(|| self.earlier_best(game, node)).flatten();
        let (evaluator, seat) = (self.evaluator, self.seat);
        let sign = if self.is_ours(game) { 1 } else { -1 };
        let look_ahead = |next: &mut G| match next.outcome() {
            Some(outcome) => outcome.score(next, seat, 0),
            None => Score::estimate(evaluator.score(next, seat)),
        };
        for &mv in &self.scratch {
            let promise = match hint {
                Some(id) if id == G::move_id(mv) => i32::MAX,
                _ if node.depth >= LOOK_AHEAD_DEPTH => {
                    sign * game.with_move(mv, look_ahead).value()
                }
                _ => game.priority(mv),
            };
            self.choices.push(Choice { mv, promise });
        }
        self.choices[start..].sort_unstable_by_key(|choice| Reverse(choice.promise));
        start..self.choices.len()
    }
}

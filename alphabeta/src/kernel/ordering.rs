//! Choosing which move to search next.

use std::ops::ControlFlow;

use bestreply_gametree::{Evaluator, Game};

use super::layer::{Hint, Step};
use super::{Node, Worker};
use crate::{Feature, Tree};

/// Most nodes are refuted by one of their first moves, so those are picked without a sort.
const PICKS_BEFORE_SORTING: usize = 3;
const FEW_MOVES: usize = 9;
const INDEX_BITS: u32 = 22;
const INDEX_MASK: i64 = (1 << INDEX_BITS) - 1;

/// The steps of one node, and the order in which to search them.
pub(super) struct MoveList<M> {
    steps: Vec<Step<M>>,
    /// Each holds a step's rank above its index, so that no two are equal and any sort agrees.
    keys: Vec<i64>,
    /// Steps put off because another thread was searching them.
    deferred: Vec<Step<M>>,
}

impl<M: Copy> MoveList<M> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), keys: Vec::new(), deferred: Vec::new() }
    }

    #[inline(always)]
    fn step_at(&self, place: usize) -> Step<M> {
        self.steps[(!self.keys[place] & INDEX_MASK) as usize]
    }

    /// The best step from `place` on, which then stays at `place`. Unless it `sorts`, only the
    /// first few are the best.
    #[inline(always)]
    pub(super) fn pick(&mut self, place: usize, sorts: bool) -> Option<Step<M>> {
        let rest = self.keys.get_mut(place..).filter(|rest| !rest.is_empty())?;
        if place < PICKS_BEFORE_SORTING {
            let (mut best, mut best_key) = (0, i64::MIN);
            for (index, &key) in rest.iter().enumerate() {
                best = std::hint::select_unpredictable(key > best_key, index, best);
                best_key = best_key.max(key);
            }
            rest.swap(0, best);
        } else if place == PICKS_BEFORE_SORTING && sorts {
            rest.sort_unstable_by(|a, b| b.cmp(a));
        }
        Some(self.step_at(place))
    }
}

/// Hands out a node's steps: remembered ones first, where the game can check them unlisted.
pub(super) struct MovePicker {
    /// The table's move, then the killers.
    staged: [Hint; 3],
    /// The guesses already handed out.
    tried: [Hint; 3],
    next_staged: usize,
    listed: bool,
    skipping: bool,
    place: usize,
    deferred: usize,
    resumed: usize,
    /// Whether the side to move is known to have few moves.
    pub(super) forced: bool,
}

impl MovePicker {
    /// Whether it has come back to the steps that were put off.
    #[inline(always)]
    pub(super) fn is_resuming(&self) -> bool {
        self.resumed > 0
    }

    /// How many steps have been put off and not yet come back to.
    #[inline(always)]
    pub(super) fn waiting(&self) -> u32 {
        self.deferred.saturating_sub(self.resumed) as u32
    }

    /// Leaves out every step not yet handed out, and answers whether this is the first call.
    #[inline(always)]
    pub(super) fn skip_unsearched(&mut self) -> bool {
        (self.next_staged, self.listed) = (self.staged.len(), true);
        !std::mem::replace(&mut self.skipping, true)
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    #[inline(always)]
    pub(super) fn picker(&self, node: Node, table_move: Hint, forced: bool) -> MovePicker {
        let [first, second] = self.frames[node.ply].killers;
        MovePicker {
            staged: [table_move, first, second],
            tried: [Hint::NONE; 3],
            next_staged: if self.has(Feature::Hints) { 0 } else { 3 },
            listed: false,
            skipping: false,
            place: 0,
            deferred: 0,
            resumed: 0,
            forced,
        }
    }

    #[inline(always)]
    pub(super) fn next_step(
        &mut self,
        game: &mut G,
        node: Node,
        picker: &mut MovePicker,
    ) -> Option<Step<G::Move>> {
        while let Some(&hint) = picker.staged.get(picker.next_staged) {
            if G::HAS_CAPTURES
                && picker.next_staged == 1
                && hint != Hint::NONE
                && self.offers_capture(game)
            {
                // Killers come after captures, so they must wait for the list.
                picker.next_staged = picker.staged.len();
                break;
            }
            picker.next_staged += 1;
            if !picker.tried.contains(&hint)
                && let Some(step) = self.resolve(game, node, hint)
            {
                picker.tried[picker.next_staged - 1] = hint;
                return Some(step);
            }
        }
        if !picker.listed {
            picker.listed = true;
            let moves = self.list_steps(game, node, picker, false);
            picker.forced = self.has(Feature::Extensions) && self.is_forced(node, moves);
        }
        // Just above the last layer, a sort costs more than searching the rest in any order.
        let sorts = node.depth > 2 || self.has(Feature::Grafting);
        let list = &mut self.frames[node.ply].list;
        if !picker.skipping
            && let Some(step) = list.pick(picker.place, sorts)
        {
            picker.place += 1;
            return Some(step);
        }
        picker.resumed += 1;
        list.deferred[..picker.deferred].get(picker.resumed - 1).copied()
    }

    #[inline(always)]
    fn offers_capture(&mut self, game: &G) -> bool {
        self.scratch.clear();
        game.captures(&mut self.scratch);
        !self.scratch.is_empty()
    }

    pub(super) fn defer(&mut self, node: Node, picker: &mut MovePicker, step: Step<G::Move>) {
        let deferred = &mut self.frames[node.ply].list.deferred;
        deferred.truncate(picker.deferred);
        deferred.push(step);
        picker.deferred += 1;
    }

    /// Fills the node's list with the steps not yet tried, each with its rank, and returns
    /// how many moves there are in all.
    #[inline(always)]
    pub(super) fn list_steps(
        &mut self,
        game: &mut G,
        mut node: Node,
        picker: &MovePicker,
        captures: bool,
    ) -> usize {
        let list = &mut self.frames[node.ply].list;
        list.steps.clear();
        list.keys.clear();
        let viable_only = self.use_outlook && node.depth >= 2 && !self.trail.matters::<G>(2);
        let mut count = 0;
        self.for_each_mover(
            game,
            node,
            #[inline(always)]
            |worker, mover, passes| {
                let mut moves = std::mem::take(&mut worker.scratch);
                moves.clear();
                match (captures, viable_only) {
                    (true, _) => mover.captures(&mut moves),
                    (false, true) => mover.viable_moves(&mut moves),
                    (false, false) => mover.moves(&mut moves),
                }
                for &mv in &moves {
                    let step = worker.step_of(mover, mv, passes);
                    let step = worker.with_gain(mover, &mut node, step);
                    let hint = Hint::of::<G>(&step);
                    // Ids may collide, so a hint does not prove that this is the move tried.
                    if picker.tried.contains(&hint) && mover.legal_move(hint.id()) == Some(mv) {
                        continue;
                    }
                    let rank = worker.rank(mover, node, &step, picker.staged);
                    let list = &mut worker.frames[node.ply].list;
                    list.keys.push(rank << INDEX_BITS | (!(list.steps.len() as i64) & INDEX_MASK));
                    list.steps.push(step);
                }
                // With so few moves most get searched, so their table lookups can wait for memory together.
                if !T::ONE_REPLY && node.depth > 2 && moves.len() <= FEW_MOVES {
                    for &mv in &moves {
                        mover.with_move(
                            mv,
                            #[inline(always)]
                            |next| worker.table.prefetch(worker.position_key(next, node)),
                        );
                    }
                }
                count += moves.len();
                worker.scratch = moves;
                ControlFlow::Continue(())
            },
        );
        count
    }

    /// The table's move, then captures, then the rest; within each, by what the game and the
    /// evaluator say of the move, then killers, then by history.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        mover: &G,
        node: Node,
        step: &Step<G::Move>,
        known: [Hint; 3],
    ) -> i64 {
        let hint = Hint::of::<G>(step);
        let class = 2 * i64::from(hint == known[0]) + i64::from(step.capture);
        let prior = node
            .signed(step.gain.unwrap_or(0))
            .saturating_add(mover.priority(step.mv))
            .clamp(-500_000, 500_000);
        let killer = 2 * i64::from(hint == known[1]) + i64::from(hint == known[2]);
        let history =
            if self.has(Feature::History) { self.history.score(hint.id(), node.ours) } else { 0 };
        (class << 38)
            + (i64::from(prior) << 16)
            + (killer << 14)
            + i64::from(history) * (1 + 8 * i64::from(self.tuning.history_worth))
    }

    /// Learns from a step that refuted the node, and from those listed before it that did not.
    #[inline(always)]
    pub(super) fn update_killers_and_history(
        &mut self,
        node: Node,
        picker: &MovePicker,
        step: Step<G::Move>,
    ) {
        if step.capture {
            return;
        }
        let hint = Hint::of::<G>(&step);
        self.store_killer(node, hint);
        if self.has(Feature::History) {
            let depth = if self.solving { 1 } else { node.depth.min(16) as i32 };
            let bonus = 4 * depth * depth;
            self.history.update(hint.id(), node.ours, bonus);
            for place in 0..picker.place.saturating_sub(1) {
                let failed = self.frames[node.ply].list.step_at(place);
                self.history.update(G::move_id(failed.mv), node.ours, -bonus);
            }
        }
    }

    #[inline(always)]
    pub(super) fn store_killer(&mut self, node: Node, hint: Hint) {
        let enabled = self.has(Feature::Killers);
        let killers = &mut self.frames[node.ply].killers;
        if enabled && killers[0] != hint {
            *killers = [hint, killers[0]];
        }
    }
}

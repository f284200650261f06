//! Recording the top of the tree.

use bestreply_gametree::engine::score_of;
use bestreply_gametree::{Branch, Evaluator, Game, ScoreBound, SearchTree};

use super::{Node, Window, Worker};
use crate::Tree;

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Starts to record the moves within `plies` of the root.
    pub(crate) fn record_tree(&mut self, plies: usize) {
        self.recorded_plies = plies;
    }

    /// What was recorded in the search of the root that has just finished.
    pub(crate) fn take_tree(&mut self, depth: u32) -> Option<SearchTree<G::Move>> {
        let branches = std::mem::take(&mut self.frames[0].branches);
        (self.recorded_plies > 0).then(|| SearchTree::new(depth, branches))
    }

    /// Adds a move to its node's branches, with those that were found beneath it.
    #[cold]
    pub(super) fn record(
        &mut self,
        node: Node,
        mv: G::Move,
        score: i32,
        window: Window,
        nodes: u64,
    ) {
        let bound = match (score >= window.beta, score <= window.alpha, node.ours) {
            (false, false, _) => ScoreBound::Exact,
            (true, _, true) | (_, true, false) => ScoreBound::Lower,
            _ => ScoreBound::Upper,
        };
        let mut branch = Branch::new(mv, node.ours, score_of(node.signed(score)), bound, nodes);
        branch.branches = std::mem::take(&mut self.frames[node.ply + 1].branches);
        self.frames[node.ply].branches.push(branch);
    }

    /// Drops what an earlier search left beneath `node`.
    #[cold]
    pub(super) fn forget_replies(&mut self, node: Node) {
        if !self.is_paused(node.ply + 1) {
            self.frames[node.ply + 1].branches.clear();
        }
    }
}

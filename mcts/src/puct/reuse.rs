//! Keeping part of a tree: what lies under the next root, or what is worth its memory.

use bestreply_gametree::engine::Trail;
use bestreply_gametree::{Game, Root};

use super::tree::Tree;

/// The new root is looked for this far below the old one.
const MAX_PLIES_BETWEEN: u32 = 24;
/// A subtree with less than this part of the visits is not worth looking for.
const SMALLEST_PART: u32 = 512;
const DROPPED: u32 = u32::MAX;

/// What identifies a position, with the history that the rule on repetition cares for.
fn identity<G: Game>(game: &G, trail: &Trail) -> (u64, u64) {
    (game.key(), trail.fingerprint())
}

impl<G: Game> Tree<G> {
    /// Makes `root` the root, and answers false if the tree has no search of it.
    pub(super) fn advance_to(&mut self, root: Root<'_, G>, moves: &[G::Move]) -> bool {
        let trail = Trail::new(root, true);
        let wanted = identity(root.position(), &trail);
        let mut best = (self.nodes[0].visits / SMALLEST_PART, None);
        self.find(0, &mut self.root.clone(), MAX_PLIES_BETWEEN, wanted, &mut best);
        let has_the_moves = |&index: &usize| {
            let children = &self.nodes[self.children(index)];
            children.len() == moves.len() && children.iter().all(|child| moves.contains(&child.mv))
        };
        let Some(index) = best.1.filter(has_the_moves) else { return false };
        self.keep(index, 0);
        self.statistics.iterations.clear();
        self.statistics.reused_nodes = self.statistics.tree_nodes;
        (self.root, self.trail) = (root.position().clone(), trail);
        true
    }

    /// Looks for a `wanted` node with more visits than the `best` so far.
    fn find(
        &mut self,
        index: usize,
        game: &mut G,
        plies: u32,
        wanted: (u64, u64),
        best: &mut (u32, Option<usize>),
    ) {
        if identity(game, &self.trail) == wanted {
            *best = (self.nodes[index].visits, Some(index));
            return;
        }
        for child in self.children(index).filter(|_| plies > 0) {
            if self.nodes[child].visits > best.0 && !self.nodes[child].children.is_empty() {
                game.with_move(self.nodes[child].mv, |next| {
                    self.trail.push(next, false);
                    self.find(child, next, plies - 1, wanted, best);
                    self.trail.pop::<G>();
                });
            }
        }
    }

    /// Makes room for a whole search, during which nothing will be pruned.
    pub(super) fn prune_in_advance(&mut self) {
        if self.nodes.len() > self.max_nodes / 2 {
            self.make_room();
            self.statistics.reused_nodes = self.statistics.tree_nodes;
        }
        self.prunes = false;
    }

    /// Frees half the memory, by dropping the children of the least visited nodes.
    pub(super) fn make_room(&mut self) {
        let mut children_by_log_visits = [0; u32::BITS as usize];
        for node in &self.nodes {
            children_by_log_visits[node.visits.max(1).ilog2() as usize] += node.children.len();
        }
        let mut kept = 0;
        let too_many = children_by_log_visits.iter().rposition(|children| {
            kept += children;
            kept > self.max_nodes / 2
        });
        self.keep(0, too_many.map_or(0, |log| 2u32.saturating_pow(log as u32 + 1)));
    }

    /// Slides the subtree of `root` to the front, but for the children of nodes with under
    /// `min_visits`. Children come after their parents, so one pass finds them all.
    fn keep(&mut self, root: usize, min_visits: u32) {
        let mut places = vec![DROPPED; self.nodes.len()];
        places[root] = 0;
        let mut count = 0;
        for index in root..self.nodes.len() {
            if places[index] == DROPPED {
                continue;
            }
            if index != root && self.nodes[index].visits < min_visits {
                self.nodes[index].children = 0..0;
            }
            places[self.children(index)].fill(0);
            places[index] = count;
            self.nodes[count as usize] = self.nodes[index].clone();
            count += 1;
        }
        self.nodes.truncate(count as usize);
        (self.statistics.tree_nodes, self.statistics.tree_parents) = (u64::from(count) - 1, 0);
        for node in self.nodes.iter_mut().filter(|node| !node.children.is_empty()) {
            let first = places[node.children.start as usize];
            node.children = first..first + node.children.len() as u32;
            self.statistics.tree_parents += 1;
        }
        self.generation += 1;
    }
}

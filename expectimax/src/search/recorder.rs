//! Recording the top of the tree.

use bestreply_gametree::{Branch, Game, Score, ScoreBound, Seat};

use super::Bounds;
use crate::worth::SURE;

/// A move or a roll that was searched.
struct Visit<M> {
    mv: M,
    /// In Best-Reply Search, several seats have their turns side by side.
    seat: Seat,
    ours: bool,
    weight: Option<u32>,
    worth: Bounds,
    /// The depth of the iteration, within which a sure win or loss comes.
    depth: u32,
    nodes: u64,
    replies: Vec<Visit<M>>,
}

pub(crate) struct Recorder<M> {
    /// How far from the root it records.
    pub(super) plies: u8,
    depth: u32,
    roots: Vec<Visit<M>>,
    /// The line being searched, each with the count of nodes at which its search began.
    line: Vec<(Visit<M>, u64)>,
}

impl<M: Copy + Eq> Recorder<M> {
    pub(super) fn new(plies: usize) -> Self {
        Self { plies: plies as u8, depth: 1, roots: Vec::new(), line: Vec::new() }
    }

    /// Begins the search of `mv`. If Star2 has probed it, this adds to what that found.
    #[cold]
    pub(super) fn open<G: Game<Move = M>>(&mut self, game: &G, mv: M, ours: bool, nodes: u64) {
        let (seat, depth, siblings) = (game.to_move(), self.depth, self.siblings());
        let visit = match siblings.iter().position(|visit| (visit.mv, visit.seat) == (mv, seat)) {
            Some(place) => siblings.remove(place),
            None => Visit {
                mv,
                seat,
                ours,
                weight: super::is_chance(game).then(|| game.chance_weight(mv)),
                worth: Bounds::ANY,
                depth,
                nodes: 0,
                replies: Vec::new(),
            },
        };
        self.line.push((visit, nodes));
    }

    /// Ends the search of the move that was opened last.
    #[cold]
    pub(super) fn close(&mut self, worth: Bounds, nodes: u64) {
        let Some((mut visit, nodes_before)) = self.line.pop() else { return };
        (visit.worth, visit.nodes) = (visit.worth.and(worth), visit.nodes + nodes - nodes_before);
        self.siblings().push(visit);
    }

    fn siblings(&mut self) -> &mut Vec<Visit<M>> {
        self.line.last_mut().map_or(&mut self.roots, |(visit, _)| &mut visit.replies)
    }

    /// The tree of the iteration that has just finished, if any is recorded. `score` is given a
    /// worth, and the depth that found it.
    pub(crate) fn finish_depth(
        &mut self,
        score: impl Fn(i32, u32) -> Score,
    ) -> Option<Vec<Branch<M>>> {
        let branches = (self.plies > 0).then(|| branches(&self.roots, &score));
        // Deeper iterations do not search a proven move again.
        self.roots.retain(|root| root.worth.least == SURE || root.worth.most == -SURE);
        self.depth += 1;
        branches
    }
}

fn branches<M: Copy>(visits: &[Visit<M>], score: &impl Fn(i32, u32) -> Score) -> Vec<Branch<M>> {
    let branch = |visit: &Visit<M>| {
        let (worth, bound) = match visit.worth {
            Bounds { least, most } if least >= most => (least, ScoreBound::Exact),
            Bounds { most, .. } if most < SURE => (most, ScoreBound::Upper),
            Bounds { least, .. } => (least, ScoreBound::Lower),
        };
        let mut branch =
            Branch::new(visit.mv, visit.ours, score(worth, visit.depth), bound, visit.nodes);
        (branch.weight, branch.branches) = (visit.weight, branches(&visit.replies, score));
        branch
    };
    visits.iter().map(branch).collect()
}

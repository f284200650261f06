//! The top of a tree, as a report shows it.

use std::cmp::Reverse;

use bestreply_gametree::{Branch, Game, Score, ScoreBound};

/// A move, and the node `N` that it leads to.
pub(crate) struct Child<M, N> {
    pub(crate) mv: M,
    /// Its value to the seat that plays it.
    pub(crate) score: Score,
    pub(crate) is_proved: bool,
    pub(crate) visits: u64,
    pub(crate) node: N,
}

/// The first `plies` below `node`, whose position is `game`, as the searcher's `team` sees them.
pub(crate) fn branches<G: Game, N>(
    game: &G,
    node: &N,
    team: usize,
    plies: usize,
    children: &impl Fn(&N) -> Vec<Child<G::Move, N>>,
) -> Vec<Branch<G::Move>> {
    let branch = |Child { mv, score, is_proved, visits, node }| {
        let bound = if is_proved { ScoreBound::Exact } else { ScoreBound::Mean };
        let mut branch = Branch::new(mv, game.team(game.to_move()) == team, score, bound, visits);
        branch.weight = (G::HAS_CHANCE && game.is_chance()).then(|| game.chance_weight(mv));
        if plies > 1 {
            let mut next = game.clone();
            next.play(mv);
            branch.branches = branches(&next, &node, team, plies - 1, children);
        }
        branch
    };
    let mut branches: Vec<_> = children(node).into_iter().map(branch).collect();
    branches.sort_by_cached_key(|branch| Reverse(branch.nodes));
    branches
}

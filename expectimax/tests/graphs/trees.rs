//! The recorded top of the tree is true, and recording changes nothing.

use bestreply_expectimax::Expectimax;
use bestreply_gametree::{Agent, Branch, Game, Limits, ScoreBound};
use proptest::prelude::*;

use crate::definition::{Definition, SURE};
use crate::game::Graph;
use crate::{Exact, cases, config};

/// `depth` moves are left to choose in `game`, and `rolls` have just been rolled.
fn assert_bounds_hold(
    definition: &mut Definition,
    game: &Graph<false>,
    branches: &[Branch<u64>],
    (depth, rolls): (u32, u32),
) {
    for branch in branches {
        let left = if game.is_chance() { (depth, rolls + 1) } else { (depth - 1, 0) };
        let (truth, score) = (definition.after(game, branch.mv, left), branch.score.value());
        let shown = i64::from(score).clamp(-SURE, SURE);
        let holds = match branch.bound {
            ScoreBound::Lower => truth >= shown,
            ScoreBound::Exact => truth == shown,
            ScoreBound::Upper => truth <= shown,
            ScoreBound::Mean => false,
        };
        assert!(holds, "{truth} for {branch:?}");
        assert_eq!(branch.weight, game.is_chance().then(|| game.chance_weight(branch.mv)));
        assert_eq!(branch.ours, game.team(game.turn) == game.team(definition.seat));
        assert!(branch.branches.iter().map(|reply| reply.nodes).sum::<u64>() < branch.nodes);
        let mut next = game.clone();
        next.play(branch.mv);
        assert_bounds_hold(definition, &next, &branch.branches, left);
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn every_recorded_bound_holds(case in cases()) {
        for game in case.positions::<false>() {
            let search = |plies| {
                let options = case.options.clone().threads(1).tree(plies);
                let mut engine = Expectimax::with_options(Exact, options).unwrap();
                engine.search(&game, Limits::depth(case.depth)).unwrap()
            };
            let (report, unrecorded) = (search(4), search(0));
            prop_assert_eq!((report.nodes, None), (unrecorded.nodes, unrecorded.tree));
            let tree = report.tree.unwrap();
            let best = tree.branches.iter().find(|root| root.mv == report.best_move).unwrap();
            prop_assert_eq!((best.score, best.bound), (report.score, ScoreBound::Exact));
            let mut definition = Definition { seat: game.turn, one_reply: false, path: vec![] };
            for root in tree.branches.chunks(1) {
                let depth = root[0].score.plies_to_end().filter(|_| root[0].bound == ScoreBound::Exact);
                assert_bounds_hold(&mut definition, &game, root, (depth.unwrap_or(tree.depth), 0));
            }
        }
    }
}

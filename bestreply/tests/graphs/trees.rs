//! A recorded tree tells the truth, and recording it changes nothing.

use bestreply::prelude::*;
use bestreply::{Branch, ScoreBound};
use proptest::prelude::*;

use crate::definitions::{Definition, View};
use crate::game::{Values, Walk};
use crate::{config, shapes};

/// `line` leads from the root to `branches`, and `depth` plies are left beneath it.
fn assert_bounds_hold(game: &Walk<0>, line: &[u8], branches: &[Branch<u8>], depth: u32) {
    let here = line.iter().fold(game.clone(), |game, &mv| game.after(mv));
    for branch in branches {
        let mut definition = Definition::new(View::EverySeat, &Record::new(game.clone()));
        let truth =
            definition.two_sided(&here.after(branch.mv), depth - 1, line.len() as u32 + 1, false);
        let holds = match branch.bound {
            ScoreBound::Lower => truth >= branch.score,
            ScoreBound::Exact => truth == branch.score,
            ScoreBound::Upper => truth <= branch.score,
            ScoreBound::Mean => false,
        };
        assert!(holds, "{line:?} {branch:?} is worth {truth}");
        assert_eq!(branch.ours, here.to_move() == game.to_move());
        assert!(branch.nodes > branch.branches.iter().map(|reply| reply.nodes).sum());
        assert_bounds_hold(game, &[line, &[branch.mv]].concat(), &branch.branches, depth - 1);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_bound_in_an_exact_tree_holds(shape in shapes(2..=2), depth in 1..6_u32) {
        let (game, options) = (Walk::<0>::new(shape), Options::default().hash_mib(1).exact());
        let mut engine = AlphaBeta::with_options(Values, options.tree(3)).unwrap();
        let report = engine.search(&game, Limits::depth(depth)).unwrap();
        let tree = report.tree.unwrap();
        prop_assert_eq!(tree.branches.len(), game.legal().len());
        assert_bounds_hold(&game, &[], &tree.branches, tree.depth);
    }

    #[test]
    fn recording_leaves_the_search_as_it_was(shape in shapes(2..=2)) {
        let search = |plies| {
            let options = Options::default().hash_mib(1).tree(plies);
            let mut engine = AlphaBeta::with_options(Values, options).unwrap();
            let report = engine.search(&Walk::<3>::new(shape), Limits::depth(7)).unwrap();
            assert_eq!(report.tree.is_some(), plies > 0);
            (report.nodes, report.score, report.pv)
        };
        prop_assert_eq!(search(4), search(0));
    }
}

//! How many playouts a level or a depth allows.

use bestreply_gametree::engine::Budget;
use bestreply_gametree::{Level, Limits};

/// With a depth as the only limit, each ply of it allows this many playouts.
const PLAYOUTS_PER_PLY: u64 = 1000;

/// Starts the budget of a search, given the playouts of `medium`, `hard` and `expert`. Limits set
/// the budget of `master`, and can only cut the other levels short.
pub(crate) fn budget(level: Level, [medium, hard, expert]: [u64; 3], limits: &Limits) -> Budget {
    let playouts = match (level, limits) {
        (Level::Easy, _) => 0,
        (Level::Medium, _) => medium,
        (Level::Hard, _) => hard,
        (Level::Expert, _) => expert,
        (_, Limits { depth: Some(depth), nodes: None, time: None, .. }) => {
            u64::from(*depth) * PLAYOUTS_PER_PLY
        }
        _ => return Budget::start(limits),
    };
    Budget::start(&Limits::nodes(playouts).and(limits))
}

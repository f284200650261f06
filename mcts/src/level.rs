//! How many playouts a level or a depth allows.

use bestreply_gametree::engine::Budget;
use bestreply_gametree::{Level, Limits};

/// With a depth as the only limit, each ply of it allows this many playouts.
const PLAYOUTS_PER_PLY: u64 = 1000;

/// The limits of a search, given the playouts of `medium`, `hard` and `expert`. The caller's set
/// the budget of `master`, and can only cut the other levels short.
pub(crate) fn limits(level: Level, [medium, hard, expert]: [u64; 3], limits: &Limits) -> Limits {
    let playouts = match (level, limits) {
        (Level::Easy, _) => 0,
        (Level::Medium, _) => medium,
        (Level::Hard, _) => hard,
        (Level::Expert, _) => expert,
        (_, Limits { depth: Some(depth), nodes: None, time: None, .. }) => {
            u64::from(*depth) * PLAYOUTS_PER_PLY
        }
        _ => return limits.clone(),
    };
    Limits::nodes(playouts).and(limits)
}

/// The limits for a forced move: on a clock, it gets only enough `playouts` for a score.
pub(crate) fn hurried(limits: Limits, playouts: u64) -> Limits {
    match Budget::start(&limits).time() {
        Some(time) => Limits::nodes(playouts).with_time(time).and(&limits),
        None => limits,
    }
}

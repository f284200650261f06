//! Measures the figures in `docs/benchmarks.md` that need no peer.

mod bridge;
mod duplicate;
mod hooks;
mod levels;
mod relay;
mod search;
mod shortfall;
mod solver;
mod swings;

fn main() {
    bestreply_benches::run_parts(&[
        ("playouts", search::playouts),
        ("depth", search::six_player_depth),
        ("threads", search::threads),
        ("latency", search::latency),
        ("hooks", hooks::groups),
        ("expert", levels::expert_latency),
        ("solver", solver::easier_sets),
        ("solver-hard", solver::hardest_set),
        ("bridge-estimate", bridge::estimate_error),
        ("bridge-threads", bridge::threads),
        ("bridge-problems", bridge::problems),
        ("bridge-levels", shortfall::by_level),
        ("bridge-matches", duplicate::matches),
        ("relay", relay::delay),
    ]);
}

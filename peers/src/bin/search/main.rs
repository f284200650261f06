//! Our engines beside the `minimax` and `rubot` crates, on the same rules and evaluations.

mod matches;
mod minimax_peer;
mod rubot_peer;
mod speed;

fn main() {
    bestreply_benches::run_parts(&[
        ("connect-four", speed::connect_four),
        ("chinese-checkers", speed::chinese_checkers),
        ("games", speed::traditional_games),
        ("match-minimax", matches::against_minimax),
        ("match-rubot", matches::against_rubot),
    ]);
}

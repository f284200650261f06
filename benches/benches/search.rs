//! Criterion benchmarks of the rules and the engines, for comparing one commit with another.
#![allow(missing_docs)]

use bestreply::prelude::*;
use bestreply::{Rng, perft, random_playout};
use bestreply_benches::{middle_games, start};
use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
use bestreply_connect_four::{Classic, ConnectFour};
use criterion::{Criterion, criterion_group, criterion_main};

fn middle_game() -> ChineseCheckers {
    let player = BestReply::new(Evaluation::classic()).level(Level::Medium, 0);
    middle_games(&start("start6"), player, 60..61, 1).remove(0)
}

fn rules(criterion: &mut Criterion) {
    let game = middle_game();
    criterion.bench_function("chinese-checkers/perft-3", |bench| bench.iter(|| perft(&game, 3)));
    let (mut rng, mut scratch) = (Rng::new(0), Vec::new());
    criterion.bench_function("chinese-checkers/playout-500", |bench| {
        bench.iter(|| random_playout(&mut game.clone(), 500, &mut rng, &mut scratch));
    });
}

/// Times a search from an empty table, without the time to empty it.
fn search<G: Game>(
    criterion: &mut Criterion,
    name: &str,
    mut agent: impl Agent<G>,
    game: &G,
    limits: Limits,
) {
    let mut once = |_| {
        agent.reset(0);
        agent.search(game, limits.clone()).unwrap().elapsed
    };
    criterion
        .bench_function(name, |bench| bench.iter_custom(|runs| (0..runs).map(&mut once).sum()));
}

fn engines(criterion: &mut Criterion) {
    let (game, classic, exact) =
        (middle_game(), Evaluation::classic, || Options::default().exact());
    let full_width = BestReply::with_options(classic(), exact()).unwrap();
    search(criterion, "brs/exact-4", full_width, &game, Limits::depth(4));
    search(criterion, "brs/selective-8", BestReply::new(classic()), &game, Limits::depth(8));
    search(criterion, "brs+/selective-4", BestReplyPlus::new(classic()), &game, Limits::depth(4));
    search(criterion, "paranoid/selective-6", Paranoid::new(classic()), &game, Limits::depth(6));
    search(criterion, "maxn/2", MaxN::new(classic()), &game, Limits::depth(2));
    let empty = ConnectFour::default();
    let alpha_beta = AlphaBeta::with_options(Classic, exact()).unwrap();
    search(criterion, "alphabeta/connect-four-12", alpha_beta, &empty, Limits::depth(12));
    search(criterion, "mcts/connect-four-10000", Mcts::new(0), &empty, Limits::nodes(10_000));
}

criterion_group!(benches, rules, engines);
criterion_main!(benches);

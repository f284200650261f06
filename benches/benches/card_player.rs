//! Criterion benchmarks of the bridge card player, for comparing one commit with another.
#![allow(missing_docs)]

use bestreply::{Limits, Rng};
use bestreply_benches::problems;
use bestreply_bridge_dds::{Mode, Play, Player, Seat, Setting, Strain, View};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

fn problem(id: &str) -> View {
    let mut problems = problems::read(problems::FIRST);
    problems.find(|problem| problem.id == id).expect("the problem is listed").view
}

/// Times one decision on one thread, by a player whose solver remembers nothing.
fn decide(criterion: &mut Criterion, name: &str, level: u8, mode: Mode, view: &View) {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let player = || Player::new(level).unwrap().mode(mode);
    let choose = |player: Player| one_thread.install(|| player.choose(view, &Limits::default()));
    criterion
        .bench_function(name, |bench| bench.iter_batched(player, choose, BatchSize::PerIteration));
}

fn drawing(criterion: &mut Criterion) {
    let view = problem("declarer-08a");
    criterion.bench_function("card-player/draw-100", |bench| {
        bench.iter(|| view.sample(100, &mut Rng::new(0)));
    });
}

fn choosing(criterion: &mut Criterion) {
    let (lead, middle_game) = (problem("lead-29a"), problem("declarer-01a"));
    decide(criterion, "card-player/lead-level-1", 1, Mode::OpenCards, &lead);
    decide(criterion, "card-player/open-cards-level-5", 5, Mode::OpenCards, &middle_game);
    decide(criterion, "card-player/playouts-level-5", 5, Mode::Realistic, &middle_game);

    let deal = "N:.5.T85.8 7.4..T95 A.9.9.73 43.2.2.J".parse().unwrap();
    let setting = Setting::new("4H".parse().unwrap(), Seat::South).with_need(4);
    let ending = View::of(&Play::new(deal, Strain::Hearts, Seat::South), &setting).unwrap();
    decide(criterion, "card-player/five-card-tree", 1, Mode::Realistic, &ending);
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = drawing, choosing
}
criterion_main!(benches);

//! Criterion benchmarks of the double-dummy solver, for comparing one commit with another.
#![allow(missing_docs)]

use bestreply::Rng;
use bestreply_bridge_dds::{Deal, Play, Seat, Solver, Strain};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

/// Random deals in every strain, after some tricks of random cards.
fn positions(count: usize, tricks_played: usize) -> Vec<Play> {
    let mut rng = Rng::new(1);
    let position = |index: usize| {
        let mut play = Play::new(Deal::random(13, &mut rng), Strain::ALL[index % 5], Seat::West);
        for _ in 0..4 * tricks_played {
            let legal: Vec<_> = play.legal().cards().collect();
            play.play(legal[rng.below(legal.len())]).expect("the card is legal");
        }
        play
    };
    (0..count).map(position).collect()
}

/// Times `solve` on all of `plays` with a new solver, since a used one would remember them.
fn solve_all<R>(
    criterion: &mut Criterion,
    name: &str,
    plays: &[Play],
    solve: impl Fn(&mut Solver, &Play) -> R,
) {
    let run =
        |solver: &mut Solver| plays.iter().map(|play| solve(solver, play)).collect::<Vec<_>>();
    criterion.bench_function(name, |bench| {
        bench.iter_batched_ref(Solver::new, run, BatchSize::PerIteration);
    });
}

fn solver(criterion: &mut Criterion) {
    let table = |solver: &mut Solver, play: &Play| solver.table(&play.deal());
    solve_all(criterion, "bridge/4-tables", &positions(4, 0), table);
    solve_all(criterion, "bridge/20-solves", &positions(20, 0), Solver::tricks);
    solve_all(criterion, "bridge/100-scores-at-trick-4", &positions(100, 3), Solver::scores);
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = solver
}
criterion_main!(benches);

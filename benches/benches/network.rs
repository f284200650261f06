//! Criterion benchmarks of the learned evaluation, for comparing one commit with another.
#![allow(missing_docs)]

use std::hint::black_box;

use bestreply::prelude::*;
use bestreply::{Network, Playable};
use bestreply_awale::Awale;
use bestreply_benches::two_player_positions;
use bestreply_nine_mens_morris::NineMensMorris;
use criterion::{Criterion, criterion_group, criterion_main};

fn children<G: Game>(game: &G) -> Vec<G> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    moves.into_iter().map(|mv| game.clone().with_move(mv, |next| next.clone())).collect()
}

/// Siblings differ in a few inputs, as in a search. Unrelated positions differ in most.
fn network<G: Playable>(criterion: &mut Criterion) {
    let unrelated = two_player_positions::<G>(6..30, 64);
    let network = Network::shipped(&unrelated[0]).unwrap();
    let siblings = unrelated.iter().flat_map(children).filter(|game| game.outcome().is_none());
    for (name, games) in [("siblings", &siblings.take(64).collect()), ("unrelated", &unrelated)] {
        criterion.bench_function(&format!("network/{}/64-{name}", G::ID), |bench| {
            bench.iter(|| games.iter().map(|game| network.score(black_box(game), 0)).max());
        });
    }
    criterion.bench_function(&format!("network/{}/read", G::ID), |bench| {
        bench.iter(|| Network::shipped(&unrelated[0]).unwrap());
    });
}

criterion_group!(benches, network::<Awale>, network::<NineMensMorris>);
criterion_main!(benches);

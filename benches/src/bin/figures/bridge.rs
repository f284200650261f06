//! The solver's estimate and threads, and the card player on textbook problems.

use std::time::Instant;

use bestreply::{Limits, Rng};
use bestreply_benches::problems::{self, Problem};
use bestreply_bridge_dds::{Deal, Play, Player, Seat, Solver, SolverPool, Strain};

pub fn estimate_error() {
    let (mut solver, mut rng) = (Solver::new(), Rng::new(1));
    let plays: Vec<Play> = (0..200)
        .map(|index| Play::new(Deal::random(13, &mut rng), Strain::ALL[index % 5], Seat::North))
        .collect();
    let exact: Vec<u8> = plays.iter().map(|play| solver.tricks(play)).collect();
    for lookahead in [1, 5, 6, 7, 8] {
        solver.set_lookahead(Some(lookahead));
        let started = Instant::now();
        let errors: Vec<u8> = plays
            .iter()
            .zip(&exact)
            .map(|(play, &exact)| solver.tricks(play).abs_diff(exact))
            .collect();
        let mean = errors.iter().copied().map(f64::from).sum::<f64>() / 200.0;
        let right = errors.iter().filter(|&&error| error == 0).count() / 2;
        println!(
            "{lookahead} tricks ahead: {mean:.2} tricks off, {right}% exact, {:.1} ms",
            started.elapsed().as_secs_f64() * 5.0
        );
    }
}

pub fn threads() {
    let mut rng = Rng::new(1);
    let deals: Vec<Deal> = (0..40).map(|_| Deal::random(13, &mut rng)).collect();
    let [one, two] = [1, 2].map(|threads| {
        let (pool, started) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap(), Instant::now());
        pool.install(|| SolverPool::default().tables(&deals, || {}));
        started.elapsed().as_secs_f64()
    });
    println!("40 tables: {one:.2} s on one thread, {two:.2} s on two, {:.2}x", one / two);
}

pub fn problems() {
    for (name, table) in [("problems", problems::FIRST), ("more problems", problems::SECOND)] {
        let problems: Vec<Problem> = problems::read(table).collect();
        for level in [1, 5] {
            let mut missed = Vec::new();
            for seed in 1..=3 {
                let player = Player::new(level).expect("the level is from 1 to 5").seed(seed);
                let misses = |problem: &&Problem| {
                    !problem
                        .accepted
                        .contains(player.choose(&problem.view, &Limits::default()).card)
                };
                missed.extend(problems.iter().filter(misses).map(|problem| problem.id));
            }
            let asked = 3 * problems.len();
            println!(
                "{name}, level {level}: {} of {asked}; missed {missed:?}",
                asked - missed.len()
            );
        }
    }
}

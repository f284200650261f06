//! Depth, threads and timing.

use std::time::Instant;

use bestreply::prelude::*;
use bestreply::{Playable, Weights};
use bestreply_benches::{middle_games, playout_rate, quantile, start, two_player_positions};
use bestreply_chinese_checkers::{ChineseCheckers, Evaluation, Race};
use bestreply_connect_four::ConnectFour;

fn six_player_positions(count: usize) -> Vec<ChineseCheckers> {
    let player = BestReply::new(Evaluation::classic()).level(Level::Medium, 0);
    middle_games(&start("start6"), player, 34..120, count)
}

pub fn playouts() {
    for name in ["start2", "start3", "start6"] {
        println!(
            "chinese-checkers {name}: {:.1} million moves/s",
            playout_rate(&start::<ChineseCheckers>(name))
        );
    }
    println!("awale: {:.1} million moves/s", playout_rate(&bestreply_awale::Awale::default()));
    let morris = bestreply_nine_mens_morris::NineMensMorris::default();
    println!("nine-mens-morris: {:.1} million moves/s", playout_rate(&morris));
}

pub fn six_player_depth() {
    let positions = six_player_positions(15);
    let tuned = Weights::parse(
        ChineseCheckers::TUNED.unwrap(),
        ChineseCheckers::ID,
        ChineseCheckers::FEATURES,
    )
    .unwrap();
    for (name, options) in
        [("full width", Options::default().exact()), ("master", Options::default())]
    {
        let mut engine =
            BestReply::with_options(ChineseCheckers::weighted(tuned.clone()), options).unwrap();
        let depth = |game: &ChineseCheckers| {
            engine.reset(0);
            f64::from(engine.search(game, Limits::millis(1000)).unwrap().depth)
        };
        let depths: Vec<f64> = positions.iter().map(depth).collect();
        println!("{name}: median {} layers in 1 s, of {depths:?}", quantile(depths.clone(), 0.5));
    }
}

fn speedup<G: Game, A: Agent<G>>(
    name: &str,
    positions: &[G],
    depth: u32,
    engine: impl Fn(usize) -> A,
) {
    let mut engines = [engine(1), engine(2)];
    let mut seconds = [0.0; 2];
    for game in positions {
        for (engine, seconds) in engines.iter_mut().zip(&mut seconds) {
            engine.reset(0);
            *seconds += engine.search(game, Limits::depth(depth)).unwrap().elapsed.as_secs_f64();
        }
    }
    let [one, two] = seconds;
    println!(
        "{name}, depth {depth}: {one:.2} s on one thread, {two:.2} s on two, {:.2}x",
        one / two
    );
}

pub fn threads() {
    let (positions, connect_four) =
        (six_player_positions(36), two_player_positions::<ConnectFour>(2..8, 12));
    let options = |threads| Options::default().threads(threads).hash_mib(64);
    let best_reply = |options| BestReply::with_options(Evaluation::classic(), options).unwrap();
    speedup("six players, exact", &positions, 6, |threads| best_reply(options(threads).exact()));
    speedup("six players, selective", &positions, 8, |threads| best_reply(options(threads)));
    speedup("six players, forecast", &positions, 7, |threads| {
        BestReply::with_options(Race::default(), options(threads)).unwrap()
    });
    speedup("connect-four, exact", &connect_four, 20, |threads| {
        AlphaBeta::with_options(ConnectFour::classic(), options(threads).exact()).unwrap()
    });
}

fn time_searches<G: Game>(name: &str, positions: &[G], mut agent: impl Agent<G>) {
    let time = |game: &G| {
        let started = Instant::now();
        agent.search(game, Limits::millis(20)).unwrap();
        started.elapsed().as_secs_f64() * 1e3
    };
    let times: Vec<f64> = positions.iter().map(time).collect();
    let (p95, worst) = (quantile(times.clone(), 0.95), quantile(times, 1.0));
    println!("{name}: 95% of 20 ms searches end within {p95:.2} ms, and all within {worst:.2} ms");
}

pub fn latency() {
    let (positions, classic) = (six_player_positions(100), Evaluation::classic);
    time_searches("brs", &positions, BestReply::new(classic()));
    let two_threads = BestReply::with_options(classic(), Options::default().threads(2)).unwrap();
    time_searches("brs, two threads", &positions, two_threads);
    time_searches("maxn", &positions, MaxN::new(classic()));
    time_searches("mcts", &positions, Mcts::new(0));
    let openings = two_player_positions::<ConnectFour>(0..6, 100);
    time_searches("alphabeta", &openings, AlphaBeta::new(ConnectFour::classic()));
}

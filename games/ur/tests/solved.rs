//! The levels and the network, against positions whose winning chances are known.

use bestreply::{Agent, Evaluator, Expectimax, Level, Limits, Playable};
use bestreply_games_testkit::position;
use bestreply_ur::{Classic, Move, Ur};

/// Each position, with the mover's chance after each of its moves, in percent.
fn solved() -> impl Iterator<Item = (Ur, Vec<(Move, f64)>)> {
    let chance = |text: &str| {
        let (mv, chance) = text.split_once(':').unwrap();
        (mv.parse().unwrap(), chance.parse().unwrap())
    };
    let rows = include_str!("solved.tsv").lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(move |(game, chances)| (position(game), chances.split(' ').map(chance).collect()))
}

/// The points of winning chance that an agent gives up in a decision, on average.
fn mean_loss(mut agent: impl Agent<Ur>, limits: &Limits) -> f64 {
    let loss = |(game, chances): (Ur, Vec<(Move, f64)>)| {
        let chosen = agent.search(&game, limits.clone()).unwrap().best_move;
        let best = chances.iter().map(|chance| chance.1).fold(0.0, f64::max);
        best - chances.iter().find(|chance| chance.0 == chosen).unwrap().1
    };
    solved().map(loss).sum::<f64>() / solved().count() as f64
}

fn loss_of(evaluator: impl Evaluator<Ur>, level: Level) -> f64 {
    mean_loss(Expectimax::new(evaluator).level(level, 1), &Limits::nodes(3000))
}

#[test]
fn each_level_gives_up_less_than_the_one_below() {
    let tuned = bestreply::Weights::parse(Ur::TUNED.unwrap(), Ur::ID, Ur::FEATURES).unwrap();
    let mut losses: Vec<_> = Level::ALL[..4].iter().map(|&level| loss_of(Classic, level)).collect();
    losses.push(loss_of(Ur::weighted(tuned), Level::Master));
    assert!(losses.is_sorted_by(|a, b| a > b), "{losses:?}");
}

#[cfg(feature = "learned")]
#[test]
fn master_with_the_network_gives_up_under_a_tenth_of_a_point() {
    let loss = loss_of(bestreply::Network::shipped(&Ur::default()).unwrap(), Level::Master);
    assert!(loss < 0.1, "{loss}");
}

#[cfg(feature = "learned")]
#[test]
fn the_networks_scores_stand_for_the_true_chances() {
    let network = bestreply::Network::shipped(&Ur::default()).unwrap();
    let curve = f64::from(network.tuning(&Ur::default()).curve.unwrap());
    let mut engine = Expectimax::new(network);
    let error = |(game, chances): (Ur, Vec<(Move, f64)>)| {
        let report = engine.search(&game, Limits::depth(2)).unwrap();
        let score = f64::from(report.score.value());
        let truth = chances.iter().find(|chance| chance.0 == report.best_move).unwrap().1;
        (50.0 + 50.0 * score / score.hypot(curve) - truth).abs()
    };
    let error = solved().map(error).sum::<f64>() / solved().count() as f64;
    assert!(error < 2.0, "{error}");
}

//! Saving a game with its opponent.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use bestreply::prelude::*;
use bestreply::{
    Dice, DiceOpponent, Expectimax, ExpectimaxOptions, Feature, MctsOptions, Opponent, Puct,
    RandomAgent, Rng,
};
use bestreply_connect_four::{Classic, Column, ConnectFour};
use bestreply_sampling::{IsMcts, Sampler};
use bestreply_ur::Ur;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    let bytes = postcard::to_stdvec(value).unwrap();
    let text = serde_json::to_string(&postcard::from_bytes::<T>(&bytes).unwrap()).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn reads_as<T: Serialize + DeserializeOwned + Debug>(json: Value, value: T) {
    assert_eq!(format!("{:?}", from_value::<T>(json).unwrap()), format!("{value:?}"));
    assert_eq!(format!("{:?}", reloaded(&value)), format!("{value:?}"));
}

fn is_refused<T: DeserializeOwned + Debug>(json: Value, words: &str) {
    let error = from_value::<T>(json).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

/// Plays on with one agent, and with another that is saved and loaded before every move.
fn goes_on_alike<G, A: Agent<G>>(make: impl Fn() -> A, reload: impl Fn(&A) -> A)
where
    G: Game<Move: Serialize + DeserializeOwned> + Default + Serialize + DeserializeOwned,
{
    let (mut record, mut unsaved, mut saved) = (Record::new(G::default()), make(), make());
    while record.outcome().is_none() && record.moves().len() < 30 {
        if reloaded(&Dice::new(3)).roll(&mut record).is_none() {
            let mv = unsaved.search(&record, Limits::default()).unwrap().best_move;
            (record, saved) = (reloaded(&record), reload(&saved));
            assert_eq!(saved.search(&record, Limits::default()).unwrap().best_move, mv);
            record.play(mv).unwrap();
        }
    }
}

#[test]
fn a_saved_opponent_goes_on_with_the_same_moves() {
    let options = || Options::default().hash_mib(1);
    goes_on_alike::<ConnectFour, _>(
        || AlphaBeta::with_options(Classic, options()).unwrap().level(Level::Medium, 7),
        |opponent| Opponent::restore(reloaded(&opponent.save()), Classic).unwrap(),
    );
    let hard = || AlphaBeta::with_options(Classic, options()).unwrap().level(Level::Hard, 7);
    assert_eq!(to_value(hard().sliced().save()).unwrap(), to_value(hard().save()).unwrap());
    let options = || ExpectimaxOptions::default().hash_mib(1);
    goes_on_alike::<Ur, _>(
        || {
            Expectimax::with_options(bestreply_ur::Classic, options())
                .unwrap()
                .level(Level::Easy, 7)
        },
        |saved| DiceOpponent::restore(reloaded(&saved.save()), bestreply_ur::Classic).unwrap(),
    );
    goes_on_alike::<ConnectFour, _>(
        || Puct::new(Classic).level(Level::Medium, 7),
        |player| Puct::restore(reloaded(&player.save()), Classic),
    );
    goes_on_alike::<ConnectFour, _>(|| Mcts::new(0).level(Level::Medium, 7), reloaded);
    goes_on_alike::<ConnectFour, _>(|| RandomAgent::new(7), reloaded);
}

#[test]
fn a_report_comes_back_whole() {
    let mut engine = AlphaBeta::with_options(Classic, Options::default().lines(3).tree(2)).unwrap();
    let report = engine.search(&ConnectFour::after("4455").unwrap(), Limits::depth(5)).unwrap();
    assert!(report.score.is_win() && report.lines.len() == 3);
    assert_eq!(format!("{:?}", reloaded(&report)), format!("{report:?}"));
}

#[test]
fn the_stored_forms_stay_readable() {
    reads_as(json!("hard"), Level::Hard);
    reads_as(json!([-30, 1_999_997]), [Score::estimate(-30), Score::win_in(3)]);
    reads_as(json!([{ "win": 1 }, "draw"]), [Outcome::win(1), Outcome::DRAW]);
    reads_as(json!({ "payoffs": [3, -3, 0, 0, 0, 0, 0, 0] }), Outcome::payoffs([3, -3]));
    reads_as(json!({ "time": { "secs": 1, "nanos": 5_000_000 } }), Limits::millis(1005));
    let options = Options::default().exact().feature(Feature::Killers, false).threads(2);
    reads_as(json!({ "exact": true, "off": ["killers"], "threads": 2 }), options);
    reads_as(json!({ "proofs": false }), MctsOptions::default().proofs(false));
    reads_as(json!({ "star2": false }), ExpectimaxOptions::default().star2(false));

    let rng = to_value(Rng::new(4)).unwrap();
    let player =
        json!({ "rng": rng, "exploration": 0.5, "lines": 1, "threads": 1, "level": "expert" });
    reads_as(player, IsMcts::new(0).exploration(0.5).level(Level::Expert, 4));
    let sampler = Sampler::new(Mcts::new(1), 2).worlds(5).level(Level::Hard, 3);
    assert_eq!(format!("{:?}", reloaded(&sampler)), format!("{sampler:?}"));

    // The first output of xoshiro256++ is `rotl(s[0] + s[3], 23) + s[0]`.
    let state = json!({ "s": [1, 2, 3, 4] });
    let mut rng: Rng = from_value(state.clone()).unwrap();
    assert_eq!((to_value(&rng).unwrap(), rng.word()), (state, (5 << 23) + 1));
    let record = json!({ "start": "start", "moves": ["4", "5"] });
    let record: Record<ConnectFour> = from_value(record).unwrap();
    assert_eq!(record.position().key(), ConnectFour::after("45").unwrap().key());
}

#[test]
fn impossible_values_are_refused_with_the_cause() {
    is_refused::<Record<ConnectFour>>(json!({ "start": "start", "moves": vec!["4"; 7] }), "move 7");
    is_refused::<Score>(json!(1_500_000), "no estimate");
    is_refused::<Score>(json!(i32::MIN), "no estimate");
    is_refused::<Outcome>(json!({ "win": 8 }), "seat 8");
    is_refused::<Level>(json!("grandmaster"), "a level");
    is_refused::<Rng>(json!({ "s": [0, 0, 0, 0] }), "all zeros");
    is_refused::<Options>(json!({ "threads": 0 }), "threads");
    is_refused::<Options>(json!({ "off": ["magic"] }), "magic");
    is_refused::<ExpectimaxOptions>(json!({ "hash_mib": 1 << 20 }), "hash size");
    is_refused::<MctsOptions>(json!({ "exploration": -1 }), "exploration");
    is_refused::<Report<Column>>(json!({ "best_move": "4" }), "missing field");
    for key in ["exploration", "threads"] {
        let mut player = to_value(IsMcts::new(0)).unwrap();
        player[key] = json!(1000);
        is_refused::<IsMcts>(player, key);
    }
}

//! The `serde` feature. Whatever is read as any type must be written so that it reads back.
#![no_main]

use bestreply::prelude::*;
use bestreply::{ExpectimaxOptions, MctsOptions, Opponent, Rng, SavedOpponent};
use bestreply_bridge_dds::{
    Auction, Board, Deal, Decision, Par, Play, Player, Setting, TrickTable, View,
};
use bestreply_connect_four::{Classic, Column, ConnectFour};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn read<T: Serialize + DeserializeOwned>(text: &str) -> Option<T> {
    let written = serde_json::to_string(&serde_json::from_str::<T>(text).ok()?).unwrap();
    Some(serde_json::from_str(&written).expect(&written))
}

macro_rules! read_each {
    ($text:expr, $($type:ty),*) => { $(read::<$type>($text);)* };
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    read_each!(text, Record<ConnectFour>, Report<Column>, Limits, Level, Outcome, Rng, Mcts);
    read_each!(text, Options, MctsOptions, ExpectimaxOptions);
    read_each!(text, Deal, Auction, Play, Board, TrickTable, Par, Decision, Player, Setting, View);

    // A large table is allowed, but would only slow the fuzzer.
    let saved = read::<SavedOpponent>(text).filter(|_| text.contains(r#""hash_mib":1,"#));
    if let Some(Ok(mut opponent)) =
        saved.map(|saved| Opponent::<ConnectFour, _>::restore(saved, Classic))
    {
        opponent.search(&ConnectFour::default(), Limits::nodes(100)).unwrap();
    }
});

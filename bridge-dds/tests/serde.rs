//! The bridge types under serde.
#![cfg(feature = "serde")]

use std::fmt::Debug;

use bestreply::{Limits, Rng};
use bestreply_bridge_dds::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};

fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    from_value(to_value(value).unwrap()).unwrap()
}

fn is_stored_as<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, json: Value) {
    assert_eq!(to_value(&value).unwrap(), json);
    assert_eq!(from_value::<T>(json).unwrap(), value);
}

fn is_refused<T: DeserializeOwned + Debug>(json: Value, words: &str) {
    let error = from_value::<T>(json).unwrap_err().to_string();
    assert!(error.contains(words), "{error}");
}

const ENDING: &str = "N:A.2.. K.3.. Q.4.. J.5..";

#[test]
fn the_stored_forms_stay_as_they_are() {
    let mut play = Play::new(ENDING.parse().unwrap(), Strain::NoTrump, Seat::West);
    is_stored_as(play.hand(Seat::North), json!("A.2.."));
    play.play("SJ".parse().unwrap()).unwrap();
    is_stored_as(play, json!({ "deal": ENDING, "strain": "NT", "leader": "W", "played": ["SJ"] }));
    is_stored_as(
        Auction::parse(Seat::East, "1S X").unwrap(),
        json!({ "dealer": "E", "calls": [["E", "1S"], ["S", "X"]] }),
    );
    is_stored_as("4SX".parse::<Contract>().unwrap(), json!("4SX"));
    is_stored_as((Suit::Hearts, Doubling::Redoubled), json!(["H", "redoubled"]));
    is_stored_as((Vulnerability::NorthSouth, Mode::OpenCards), json!(["NS", "open-cards"]));
    let table = TrickTable::new([9; 20]).unwrap();
    is_stored_as(table, to_value([9; 20]).unwrap());
    let par = table.par(Seat::North, Vulnerability::All);
    assert_eq!(reloaded(&par), par);
}

#[test]
fn what_could_not_happen_at_a_table_is_refused() {
    is_refused::<Hand>(json!("AA..."), "different cards");
    is_refused::<Suit>(json!("NT"), "a suit");
    is_refused::<Deal>(json!("N:A... A... Q... J..."), "twice");
    is_refused::<TrickTable>(to_value([14; 20]).unwrap(), "13");
    is_refused::<Auction>(json!({ "dealer": "E", "calls": [["E", "X"]] }), "cannot call");
    let revoke = json!({ "deal": ENDING, "strain": "NT", "leader": "W", "played": ["SJ", "H2"] });
    is_refused::<Play>(revoke, "revokes");
    is_refused::<CardValue>(json!({ "card": "SA", "tricks": 3, "chance": 1.5 }), "0 to 1");
    is_refused::<Board>(json!(""), "one board");
    let mut player = to_value(Player::new(2).unwrap()).unwrap();
    player["level"] = json!(9);
    is_refused::<Player>(player, "1 to 5");
}

#[test]
fn a_board_keeps_its_auction_and_play() {
    let mut board = Board::new("7", Deal::random(13, &mut Rng::new(1)));
    board.auction = Auction::parse(Seat::South, "1NT P 3NT AP").unwrap();
    (board.contract, board.declarer) = board.auction.contract().unzip();
    let mut play = Play::new(board.deal, Strain::NoTrump, Seat::West);
    (0..6).for_each(|_| play.play(play.legal().cards().next().unwrap()).unwrap());
    board.play = Some(play);
    let parts = |board: Board| (board.name, board.deal, board.auction, board.contract, board.play);
    assert_eq!(parts(reloaded(&board)), parts(board));
}

#[test]
fn a_saved_player_chooses_the_same_card_from_a_saved_view() {
    let auction = Auction::parse(Seat::South, "1S 2H 4S AP").unwrap();
    let setting = Setting::new("4S".parse().unwrap(), Seat::South).with_need(9);
    let setting = setting.with_auction(&auction, System::French).unwrap();
    let setting = setting.with_shown(Seat::East, Shown::default().with_points(0..=5));
    let mut play = Play::new(Deal::random(13, &mut Rng::new(2)), Strain::Spades, Seat::West);
    (0..28).for_each(|_| play.play(play.legal().cards().next().unwrap()).unwrap());
    let (view, player) = (View::of(&play, &setting).unwrap(), Player::new(1).unwrap().seed(5));

    assert_eq!(format!("{:?}", reloaded(&view)), format!("{view:?}"));
    let decision = player.choose(&view, &Limits::default());
    assert_eq!(reloaded(&player).choose(&reloaded(&view), &Limits::default()), decision);
    assert_eq!(reloaded(&decision), decision);
}

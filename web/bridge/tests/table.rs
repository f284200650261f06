//! The requests that the page makes.

use bestreply_bridge_dds::{Deal, Play, Seat, Solver, Strain};
use serde_json::{Value, json};

const DEAL: &str = "N:Q9.KJ7.QJ.T98742 J732.AT2.9873.K3 K8.9864.AK654.A6 AT654.Q53.T2.QJ5";

fn ask_about(request: Value, file: &[u8]) -> Result<Value, String> {
    let reply = bestreply_web_bridge::answer(&request.to_string(), file);
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    reply["error"].as_str().map(String::from).map_or_else(|| Ok(reply["ok"].take()), Err)
}

fn ask(request: Value) -> Value {
    ask_about(request, &[]).unwrap()
}

fn open(file: &str) -> Value {
    ask_about(json!({ "open": { "index": 0 } }), file.as_bytes()).unwrap()
}

/// South in 1NT after a spade to the queen, as version 1 stores it, with these fields changed.
fn stored(changes: Value) -> Value {
    let mut game: Value =
        serde_json::from_str(include_str!("../../fixtures/bridge-v1.json")).unwrap();
    game.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    game
}

/// South leads towards ♠AQ with the king onside, and needs both tricks.
fn finesse(seat: &str, played: &[&str]) -> Value {
    let mut game = stored(json!({ "seat": seat, "played": played }));
    game["board"]["deal"] = json!("N:AQ... 43... 52... K6...");
    game["board"]["auction"]["calls"] = json!([]);
    (game["board"]["contract"], game["board"]["leader"]) = (json!("7NT"), json!("S"));
    game
}

fn face_up(game: Value) -> String {
    let hands = ask(json!({ "view": game }))["hands"].take();
    ["N", "E", "S", "W"].into_iter().filter(|seat| hands[seat]["cards"].is_array()).collect()
}

#[test]
fn a_stored_game_of_version_1_opens() {
    let view = ask(json!({ "view": stored(json!({})) }));
    assert_eq!((&view["toPlay"], &view["won"]), (&json!("N"), &json!([1, 0])));
    assert_eq!((&view["tricks"][0]["winner"], &view["takeBackTo"]), (&json!("N"), &json!(3)));
    assert_eq!(view["legal"].as_array().unwrap().len(), 12);
}

#[test]
fn a_stored_game_that_cannot_be_is_refused() {
    for (change, cause) in [
        (json!({ "played": ["SK"] }), "West is to play and does not hold SK"),
        (json!({ "claimed": 0 }), "cannot end with the 0 tricks claimed"),
        (json!({ "player": { "level": 6, "cheating": true, "mode": "realistic" } }), "1 to 5"),
    ] {
        let error = ask_about(json!({ "view": stored(change) }), &[]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_seat_sees_its_own_hand_then_dummy_and_at_the_end_all() {
    assert_eq!(face_up(stored(json!({ "seat": "W", "played": [] }))), "W");
    assert_eq!(face_up(stored(json!({ "seat": "E" }))), "NE");
    assert_eq!(face_up(stored(json!({ "seat": "N", "played": [] }))), "S");
    assert_eq!(face_up(stored(json!({ "claimed": 7 }))), "NESW");
}

#[test]
fn the_score_is_that_of_the_persons_side() {
    for (seat, score) in [("S", 120), ("W", -120)] {
        let view = ask(json!({ "view": stored(json!({ "seat": seat, "claimed": 8 })) }));
        assert_eq!(view["result"], json!({ "tricks": 8, "score": score }));
    }
}

#[test]
fn the_card_player_cheats_only_when_told_and_never_in_a_hint() {
    let with = |seat, cheating| {
        let mut game = finesse(seat, &["S2", "S6"]);
        game["player"]["cheating"] = json!(cheating);
        game
    };
    assert_eq!(ask(json!({ "choose": with("E", true) }))["method"], "cheating");
    assert_ne!(ask(json!({ "choose": with("E", false) }))["method"], "cheating");
    let hint = ask(json!({ "hint": with("S", true) }));
    assert_eq!(hint["card"], "SQ");
    assert!(hint["cards"][1]["chance"].as_f64().unwrap() < 1.0, "{hint}");
}

#[test]
fn nothing_is_told_from_another_seats_view() {
    for request in ["hint", "info"] {
        let refusal = ask_about(json!({ request: finesse("E", &[]) }), &[]);
        assert_eq!(refusal.unwrap_err(), "South is to play");
    }
}

#[test]
fn the_info_view_has_the_auction_and_the_cards_that_a_discard_marks() {
    let info = ask(json!({ "info": stored(json!({ "seat": "W", "played": [] })) }));
    assert_eq!((&info[2]["seat"], &info[2]["points"]["shown"]), (&json!("S"), &json!([15, 17])));

    let diamonds = "S5 SQ S2 S8 DQ D3 D4 D2 DJ D7 DK DT DA H3".split(' ').collect::<Vec<_>>();
    let info = ask(json!({ "info": stored(json!({ "played": diamonds })) }));
    assert_eq!(info[0]["suits"][2]["marked"], json!(["D9", "D8"]));
    assert_eq!(info[1]["suits"][2]["left"], 0.0);
}

#[test]
fn a_claim_gives_declarers_tricks_unless_it_needs_luck() {
    let claim = |game, tricks| ask(json!({ "claim": { "game": game, "tricks": tricks } }));
    assert_eq!(claim(finesse("S", &[]), 2), Value::Null);
    assert_eq!(claim(finesse("S", &[]), 1), 1);
    assert_eq!(claim(finesse("W", &["S2"]), 0), 2);
}

#[test]
fn the_review_follows_declarers_tricks_card_by_card() {
    let review = ask(json!({ "review": finesse("S", &["S2", "S6", "SA", "S3"]) }));
    assert_eq!((&review["tricks"], &review["cards"][1]["tricks"]), (&json!(2), &json!(2)));
    let ace = json!({ "seat": "N", "card": "SA", "cost": 1, "better": ["SQ"], "tricks": 1 });
    assert_eq!(review["cards"][2], ace);
}

#[test]
fn random_deals_have_a_fitting_contract_and_the_part_asked_for() {
    let mut solver = Solver::new();
    for (seed, seat) in Seat::ALL.into_iter().enumerate() {
        for role in ["declarer", "defender"] {
            let board = ask(json!({ "deal": { "seed": seed, "seat": seat, "role": role } }));
            let text = |field: &str| board[field].as_str().unwrap();
            let (deal, declarer): (Deal, Seat) =
                (text("deal").parse().unwrap(), text("declarer").parse().unwrap());
            assert!(if role == "declarer" { declarer == seat } else { !declarer.is_with(seat) });

            let (level, strain) = text("contract").split_at(1);
            let play = Play::new(deal, strain.parse::<Strain>().unwrap(), declarer.after(1));
            let over = 7 - i32::from(solver.tricks(&play)) - level.parse::<i32>().unwrap();
            assert!((-1..=2).contains(&over), "{board}");
        }
    }
}

#[test]
fn a_board_with_no_contract_is_played_in_par() {
    let board = open(&format!("[Dealer \"S\"]\n[Vulnerable \"EW\"]\n[Deal \"{DEAL}\"]"));
    assert_eq!((&board["declarer"], &board["leader"]), (&json!("S"), &json!("W")));
    assert!(board["contract"].as_str().unwrap().ends_with('H'), "{board}");
}

#[test]
fn an_ending_with_no_contract_asks_for_the_tricks_of_best_play() {
    let board = open("[Dealer \"S\"]\n[Deal \"N:AK2... 543... 876... QJT...\"]");
    let view = ask(json!({ "view": stored(json!({ "board": board, "played": [] })) }));
    assert_eq!((&view["target"], &view["toPlay"]), (&json!(2), &json!("W")));
}

#[test]
fn a_list_passes_over_a_bad_record_and_says_where_it_is() {
    let list = |file: &str| ask_about(json!({ "list": {} }), file.as_bytes());
    let file = format!("[Deal \"N:A... A... 2... 3...\"]\n\n[Board \"2\"]\n[Deal \"{DEAL}\"]");
    let listed = list(&file).unwrap();
    assert_eq!((&listed["boards"][0]["name"], &listed["unread"]), (&json!("2"), &json!(1)));
    assert!(listed["faults"][0].as_str().unwrap().starts_with("line 1: SA is dealt twice"));
    assert_eq!(open(&file)["name"], "2");

    assert_eq!(list("").unwrap_err(), "it holds no deal in PBN or LIN");
    let too_many = "[Deal \"N:A... K... Q... J...\"]\n\n".repeat(2001);
    assert_eq!(list(&too_many).unwrap_err(), "the file is over the limit of 2000 boards");
}

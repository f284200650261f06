//! What the released page kept in a browser opens whole, and play goes on from it.

use bestreply_anygame::SavedGame;
use bestreply_web_engine::Engine;
use serde_json::{Value, json};

const GAMES: &str = include_str!("../../fixtures/games-v1.json");
/// The position that `bestreply show` gave for each of them, in the same release.
const POSITIONS: &str = include_str!("../../fixtures/games-v1.positions.json");
const HOST: &str = include_str!("../../fixtures/room-host-v1.json");
const GUEST: &str = include_str!("../../fixtures/room-guest-v1.json");
const ROOM_NAME: &str = "02ea39f10e15bdaca01a2059ad70b3da";
const ROOM_MOVES: [&str; 9] =
    ["c3-i5", "c12-d12", "k13-i11", "i5-h6", "c13-e13", "k12-i10", "h6-h7", "e13-f13", "i11-h11"];

fn parse(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn ask(engine: &mut Engine, request: Value) -> Value {
    let mut answer = parse(&engine.answer(&request.to_string(), &mut |_| {}));
    assert_eq!(answer["error"], Value::Null, "{request}");
    answer["ok"].take()
}

fn choose(engine: &mut Engine, line: &Value, level: &Value) -> Value {
    ask(engine, json!({ "think": { "line": line, "agent": level, "seed": 1 } }))["move"].take()
}

#[test]
fn each_stored_game_opens_at_its_position_and_is_played_to_the_end() {
    let (storage, positions) = (parse(GAMES), parse(POSITIONS));
    assert_eq!(positions.as_object().unwrap().len(), 16);
    for (id, position) in positions.as_object().unwrap() {
        let text = storage[format!("bestreply.game.{id}")].as_str().unwrap();
        let saved: SavedGame = text.parse().unwrap();
        let mut record = saved.replay(&bestreply_catalog::find(id).unwrap()).unwrap();
        assert_eq!(record.position(), *position);

        let (mut engine, mut line) = (Engine::default(), parse(text));
        let view = ask(&mut engine, json!({ "view": line }));
        let choices = view["choices"].as_array().unwrap().iter();
        let offered: Vec<_> = choices.map(|choice| choice["text"].as_str().unwrap()).collect();
        assert_eq!(offered, record.legal_moves(), "{id}");
        assert_eq!((&view["toMove"], &view["seats"]), (&json!(0), &json!(saved.players.len())));

        while record.outcome().is_none() {
            let mv = choose(&mut engine, &line, &json!(saved.players[1]));
            record.play(mv.as_str().unwrap()).unwrap();
            line["moves"].as_array_mut().unwrap().push(mv);
        }
        assert_eq!(ask(&mut engine, json!({ "view": line }))["isOver"], true, "{id}");
    }
}

/// Opens a stored room as the page does, and gives its status.
fn reopen(engine: &mut Engine, storage: &str) -> Value {
    let storage = parse(storage);
    let invitation = storage["bestreply.rooms"].as_str().unwrap();
    let stored = parse(storage[format!("bestreply.room.{invitation}")].as_str().unwrap());
    let enter = json!({ "invitation": invitation, "seed": stored["seed"] });
    assert_eq!(ask(engine, json!({ "room": { "enter": enter } })), ROOM_NAME);
    let mut answer = ask(engine, json!({ "room": { "receive": stored["log"] } }));
    // The page stores the news in place of its log, so whatever is missing here would be lost.
    assert_eq!(answer["news"], stored["log"]);
    answer["status"].take()
}

#[test]
fn a_stored_room_opens_whole_for_its_host_and_its_guest() {
    for (storage, is_host) in [(HOST, true), (GUEST, false)] {
        let expected = json!({
            "phase": "playing",
            "isHost": is_host,
            "hasJoined": true,
            "names": [],
            "seats": [
                { "name": "Zoë", "level": null, "isMine": is_host },
                { "name": "south", "level": null, "isMine": !is_host },
                { "name": "Zoë", "level": "hard", "isMine": is_host },
            ],
            "moves": ROOM_MOVES,
            "faults": [],
        });
        assert_eq!(reopen(&mut Engine::default(), storage), expected);
    }
}

#[test]
fn a_stored_room_is_played_to_the_end() {
    let mut pages = [Engine::default(), Engine::default()];
    reopen(&mut pages[0], HOST);
    reopen(&mut pages[1], GUEST);
    let mut line = json!({ "game": "chinese-checkers", "position": "start3", "moves": ROOM_MOVES });
    loop {
        let view = ask(&mut pages[0], json!({ "view": line }));
        if view["isOver"] == true {
            break;
        }
        let signer = usize::from(view["toMove"] == 1);
        let mv = choose(&mut pages[signer], &line, &json!("medium"));
        let sent = ask(&mut pages[signer], json!({ "room": { "play": mv } }));
        let heard = ask(&mut pages[1 - signer], json!({ "room": { "receive": sent["news"] } }));
        line["moves"].as_array_mut().unwrap().push(mv);
        let status = &heard["status"];
        assert_eq!((&status["moves"], &status["faults"]), (&line["moves"], &json!([])));
    }
    assert!(line["moves"].as_array().unwrap().len() > 2 * ROOM_MOVES.len());
}

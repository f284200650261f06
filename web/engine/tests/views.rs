//! What the page is told of positions.

use bestreply::Rng;
use bestreply_web_engine::Engine;
use serde_json::{Value, json};

fn view(engine: &mut Engine, game: &str, moves: &[&str]) -> Value {
    let request = json!({ "view": { "game": game, "position": "start", "moves": moves } });
    serde_json::from_str(&engine.answer(&request.to_string(), &mut |_| {})).unwrap()
}

fn roll(engine: &mut Engine, game: &str, moves: &[String], seed: usize) -> Value {
    let line = json!({ "game": game, "position": "start", "moves": moves });
    let request = json!({ "roll": { "line": line, "seed": seed } });
    serde_json::from_str(&engine.answer(&request.to_string(), &mut |_| {})).unwrap()
}

fn names(view: &Value, indices: &Value) -> Vec<String> {
    let name = |index: &Value| &view["board"]["cells"][index.as_u64().unwrap() as usize]["name"];
    indices.as_array().unwrap().iter().map(|index| name(index).as_str().unwrap().into()).collect()
}

#[test]
fn every_move_can_be_told_from_the_others_by_its_taps_and_caption() {
    let (mut engine, mut rng) = (Engine::default(), Rng::new(1));
    for game in bestreply_catalog::games() {
        let mut moves: Vec<String> = Vec::new();
        for _ in 0..40 {
            let view =
                view(&mut engine, game.id, &moves.iter().map(String::as_str).collect::<Vec<_>>());
            if view["ok"]["dice"]["areDue"] == true {
                moves.push(
                    roll(&mut engine, game.id, &moves, rng.below(1000))["ok"]
                        .as_str()
                        .unwrap()
                        .into(),
                );
                continue;
            }
            let choices = view["ok"]["choices"].as_array().unwrap();
            for (index, choice) in choices.iter().enumerate() {
                let is_twin = |other: &Value| {
                    other["taps"] == choice["taps"] && other["caption"] == choice["caption"]
                };
                assert!(!choices[..index].iter().any(is_twin), "{}: {choice}", game.id);
                let is_word = choice["text"] == "pass" || choice["text"] == "stop";
                assert_eq!(choice["taps"] == json!([]), is_word, "{}: {choice}", game.id);
            }
            let Some(choice) = choices.get(rng.below(choices.len().max(1))) else { break };
            moves.push(choice["text"].as_str().unwrap().into());
        }
    }
}

#[test]
fn a_removal_is_a_capture_and_no_part_of_the_path() {
    let view =
        &view(&mut Engine::default(), "nine-mens-morris", &["a1", "b2", "a4", "b4", "a7xb2"])["ok"];
    assert_eq!(names(view, &view["turn"][0]["path"]), ["a7"]);
    assert_eq!(names(view, &view["turn"][0]["captured"]), ["b2"]);
}

#[test]
fn a_turn_has_every_move_that_one_seat_made_running() {
    let view = &view(&mut Engine::default(), "seega", &["a1", "b1", "a5", "b5"])["ok"];
    let steps = view["turn"].as_array().unwrap().iter();
    assert_eq!(steps.map(|step| names(view, &step["path"])).collect::<Vec<_>>(), [["a5"], ["b5"]]);
}

#[test]
fn a_choice_says_what_it_would_capture() {
    let view = &view(&mut Engine::default(), "fanorona", &[])["ok"];
    let captured = |text: &str| {
        let mut choices = view["choices"].as_array().unwrap().iter();
        names(view, &choices.find(|choice| choice["text"] == text).unwrap()["captured"])
    };
    assert_eq!([captured("d3-e3A"), captured("d3-e3W")], [["f3"], ["c3"]]);
}

#[test]
fn a_bad_line_is_an_error_and_the_next_request_is_unharmed() {
    let mut engine = Engine::default();
    assert!(view(&mut engine, "chess", &[])["error"].as_str().unwrap().contains("chess"));
    assert!(view(&mut engine, "awale", &["1", "9"])["error"].is_string());
    assert_eq!(view(&mut engine, "awale", &["2"])["ok"]["turn"][0]["text"], "2");
}

#[test]
fn dice_are_rolled_and_never_chosen() {
    let mut engine = Engine::default();
    let due = &view(&mut engine, "ur", &[])["ok"];
    assert_eq!((&due["dice"]["areDue"], &due["choices"]), (&json!(true), &json!([])));
    let twos = (0..800).filter(|&seed| roll(&mut engine, "ur", &[], seed)["ok"] == "r2").count();
    assert!(twos.abs_diff(300) < 50, "{twos}");
    assert_eq!(roll(&mut engine, "ur", &["r2".into()], 1)["error"], "no dice are due");
}

#[test]
fn after_a_roll_the_last_move_stays_and_a_seat_moves_in_its_own_lane() {
    let view = &view(&mut Engine::default(), "ur", &["r2", "0", "r3"])["ok"];
    let shown = [1, 1, 1, 0].map(|shows| json!({ "faces": 2, "shows": shows }));
    assert_eq!(view["dice"], json!({ "areDue": false, "areFresh": true, "shown": shown }));
    let (last, next) = (&view["turn"][0]["path"], &view["choices"][0]["taps"]);
    assert_eq!([names(view, last), names(view, next)], [["0", "2"], ["0", "3"]]);
    let rows = |path: &Value| {
        [0, 1]
            .map(|step| view["board"]["cells"][path[step].as_u64().unwrap() as usize]["y"].clone())
    };
    assert_eq!([rows(last), rows(next)], [[1.0; 2], [-1.0; 2]]);
}

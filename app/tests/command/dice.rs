use serde_json::json;

use crate::folder::Folder;
use crate::{assert_refused, json, json_with_input, lines_of};

#[test]
fn show_gives_weights_just_while_dice_are_due() {
    let due = json("show ur");
    assert_eq!(due["legal"], json!(["r0", "r1", "r2", "r3", "r4"]));
    assert_eq!(due["weights"], json!([1, 4, 6, 4, 1]));
    let rolled = json("show ur --moves r4_0_R2");
    assert_eq!((&rolled["legal"], rolled.get("weights")), (&json!(["0", "4"]), None));
    assert_eq!(json("perft ur --depth 9")["nodes"], 7460);
}

#[test]
fn every_agent_either_plays_with_dice_or_says_that_it_cannot() {
    // The capture on square 12 saves the game.
    let best = "best ur --position 0,10,15,15,15,15,15/12,15,15,15,15,15,15_0_2 --seed 1 --agent";
    for agent in ["hard", "strength=50", "expectimax:eval=learned,depth=3"] {
        assert_eq!(json(&format!("{best} {agent}"))["move"], "10", "{agent}");
    }
    for agent in ["master", "expectimax", "brs", "brs+", "paranoid", "mcts", "puct"] {
        assert_eq!(json(&format!("{best} {agent}:nodes=2000"))["move"], "10", "{agent}");
        assert_refused(&format!("best ur --agent {agent}"), "dice are due");
    }
    for command in [format!("{best} alphabeta"), format!("{best} maxn"), "solve ur".into()] {
        assert_refused(&command, "has dice");
    }
}

#[test]
fn a_seed_repeats_a_game_with_its_dice() {
    let play =
        |seed: u64| json_with_input(&format!("play ur --watch --agent hard --seed {seed}"), "");
    assert!(play(1) == play(1) && play(1) != play(2));
    assert!(play(1).last().unwrap()["result"].is_number());
}

#[test]
fn a_person_cannot_change_a_roll_by_typing_undoing_or_resuming() {
    let folder = Folder::new();
    let moves = |arguments: &str, input: &str| {
        let output = folder.run(&format!("play {arguments} --json"), input);
        lines_of(&output).last().unwrap()["moves"].clone()
    };
    let begin = "ur --moves r4 --agent hard --seed 3";
    let once = moves(&format!("{begin} --save game"), "0\n");
    assert_eq!(once.as_array().unwrap().len(), 3);
    assert_eq!(moves(begin, "0\nr4\nundo\n0\n"), once);
    assert_eq!(moves(begin, "0\nundo\n"), json!(["r4"]));
    assert_eq!(moves("--resume game", ""), once);
}

#[test]
fn a_network_is_learned_and_plays_a_match() {
    let folder = Folder::new();
    folder.run("learn ur --output net --games 128 --nodes 30 --threads 1", "");
    let rating = folder.json("match ur expectimax:depth=1,eval=net,hash=1 random --games 60");
    assert!(rating["score_low"].as_f64().unwrap() > 0.7, "{rating}");
}

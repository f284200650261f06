//! `best --statistics` and `best --tree`.

use crate::folder::Folder;

const BEST: &str = "best connect-four --agent alphabeta:depth=6";

#[test]
fn statistics_account_for_the_whole_search() {
    let folder = Folder::new();
    let answer = folder.json(&format!("{BEST} --statistics"));
    let depths = answer["statistics"]["iterations"].as_array().unwrap();
    let nodes: u64 = depths.iter().map(|depth| depth["nodes"].as_u64().unwrap()).sum();
    assert_eq!((depths.len(), Some(nodes)), (6, answer["nodes"].as_u64()));
    let text = String::from_utf8(folder.run(&format!("{BEST} --statistics"), "").stdout).unwrap();
    for label in ["Depth   6", "Table hits", "First-move cutoffs", "Branching factor"] {
        assert!(text.contains(label), "{text}");
    }
}

#[test]
fn a_tree_is_written_in_the_format_of_its_name_and_replaces_only_a_tree() {
    let folder = Folder::new();
    for _ in 0..2 {
        let answer = folder.json(&format!("{BEST} --tree top.json"));
        let tree = folder.lines("top.json").remove(0);
        let mut branches = tree["branches"].as_array().unwrap().iter();
        let best = branches.find(|branch| branch["move"] == answer["move"]).unwrap();
        assert_eq!((&best["score"], best["bound"].as_str()), (&answer["score"], Some("exact")));
        folder.json(&format!("{BEST} --tree top.DOT --tree-plies 1"));
        assert_eq!(folder.read("top.DOT").matches(" -> ").count(), 7);
    }
    folder.write("notes.json", "{}");
    folder.assert_refused(&format!("{BEST} --tree notes.json"), "--force");
    folder.assert_refused(&format!("{BEST} --tree top.txt"), ".json, .dot or .gv");
    folder.assert_refused(&format!("{BEST} --tree top.json --tree-plies 7"), "at most 6");
    folder.assert_refused("best awale --agent maxn:depth=2 --tree top.json", "no tree");
    folder.json(&format!("{BEST} --tree notes.json --force"));
}

#[test]
fn the_searches_with_dice_write_their_trees_with_the_rolls() {
    let folder = Folder::new();
    for agent in ["expectimax:depth=2", "mcts:nodes=99", "puct:nodes=99"] {
        folder.json(&format!("best ur --moves r2 --agent {agent} --tree top.json"));
        let tree = folder.lines("top.json").remove(0);
        assert!(tree["branches"][0]["branches"][0]["weight"].is_u64(), "{agent}: {tree}");
    }
}

use bestreply_bridge_dds::{Constraint, Deal, Seat};
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{assert_refused, json_with_input, lines_of, run_with_input};

/// South leads low, and North goes up with the ace instead of finessing.
const MISSED_FINESSE: &str = "[Board \"4\"]\n[Deal \"N:AQ... 43... 52... K6...\"]\n\
    [Declarer \"E\"]\n[Contract \"1NT\"]\n[Play \"S\"]\nS2 S6 SA S3\n*\n\n";
const UNPLAYED: &str = "[Board \"5\"]\n[Deal \"N:A... K... Q... J...\"]\n\n";
/// South has thirteen tricks, unless West leads spades against no trump.
const HANDS: &str = "--west cards=AKQJT9876.2.432. --south cards=.AKQJT9876543.A.";

fn fields(lines: &[Value], name: &str) -> Value {
    lines.iter().map(|line| line[name].clone()).collect()
}

#[test]
fn dealt_boards_fit_repeat_by_seed_and_read_back() {
    let (folder, north) = (Folder::new(), "hcp=15-17,S=5-,cards=SA");
    let deal = |rest: &str| {
        lines_of(&folder.run(&format!("bridge deal --boards 5 --north {north} --json {rest}"), ""))
    };
    let boards = deal("--seed 1 --output deals.pbn");
    for board in &boards {
        let deal: Deal = board["deal"].as_str().unwrap().parse().unwrap();
        assert!(north.parse::<Constraint>().unwrap().allows(deal[Seat::North]), "{deal}");
    }
    assert_eq!(fields(&boards, "dealer"), json!(["N", "E", "S", "W", "N"]));
    assert_eq!(lines_of(&folder.run("bridge read deals.pbn --json", "")), boards);
    assert_eq!(deal("--seed 1"), boards);
    assert_ne!(deal("--seed 2 --output deals.pbn"), boards);
}

#[test]
fn deals_can_be_piped_with_a_fixed_dealer_and_vulnerability() {
    let pbn = run_with_input("bridge deal --boards 2 --dealer W --vul EW --output -", "").stdout;
    let boards = json_with_input("bridge read -", &String::from_utf8(pbn).unwrap());
    assert_eq!(
        [fields(&boards, "dealer"), fields(&boards, "vul")],
        [json!(["W", "W"]), json!(["EW", "EW"])]
    );
}

#[test]
fn dealing_refuses_bad_constraints_and_spares_recorded_play() {
    assert_refused("bridge deal --east hcp=17-15", "--east");
    assert_refused("bridge deal --north S=7- --south S=7-", "14 spades");
    let folder = Folder::new();
    folder.write("played.pbn", MISSED_FINESSE);
    folder.assert_refused("bridge deal --output played.pbn", "unplayed deals");
}

#[test]
fn simulation_ranks_leads_and_contracts() {
    let simulate = |rest: &str| {
        json_with_input(&format!("bridge simulate --boards 4 --seed 1 {HANDS} {rest}"), "")
    };
    let leads = simulate("--leads --contract 3NT");
    assert_eq!(leads.len(), 13);
    assert_eq!([&leads[0]["lead"], &leads[0]["beats"]], [&json!("SA"), &json!(1.0)]);
    assert_eq!([&leads[12]["beats_gap"], &leads[12]["score"]], [&json!(-1.0), &json!(-520.0)]);

    let contracts = simulate("--contract 3NT,7H,4H-S --vul NS");
    assert_eq!(fields(&contracts, "contract"), json!(["7H", "4H", "3NT"]));
    assert_eq!(fields(&contracts[..2], "score"), json!([2210.0, 710.0]));
    assert_eq!(fields(&contracts, "makes_error"), json!([0.0, 0.0, 0.0]));
    let all = simulate("--vul None");
    assert_eq!((all.len(), &all[0]["contract"]), (20, &json!("7H")));
}

#[test]
fn simulation_refuses_what_it_cannot_compare() {
    assert_refused("bridge simulate --leads --contract 3NT --declarer W", "--north cards=");
    assert_refused("bridge simulate --leads --contract 3NT,4S", "one contract");
    assert_refused("bridge simulate --contract 3NT,4S-E", "one side");
    assert_refused("bridge simulate --boards 1", "--boards");
}

#[test]
fn review_lists_each_error_with_the_better_cards() {
    let file = [MISSED_FINESSE, UNPLAYED].concat();
    let boards = json_with_input("bridge review -", &file);
    let error = json!({ "trick": 1, "seat": "N", "card": "SA", "cost": 1, "better": ["SQ"] });
    assert_eq!(fields(&boards, "errors"), json!([[error], []]));
    assert_eq!(fields(&boards, "tricks_at_start"), json!([0, null]));
    assert_eq!(fields(&boards, "tricks_at_end"), json!([1, null]));
    let text =
        String::from_utf8(run_with_input("bridge review - --board 4", &file).stdout).unwrap();
    assert!(text.contains("N:♠A? E:♠3\n      ♠A by North cost 1. Better: ♠Q"), "{text}");
    assert!(!text.contains("Board 5"));
    assert_eq!(run_with_input("bridge review - --board 6", &file).status.code(), Some(2));
}

#[test]
fn a_hand_record_has_each_board_once_and_replaces_only_its_own_kind() {
    let folder = Folder::new();
    folder.write("boards.pbn", &[MISSED_FINESSE, UNPLAYED, MISSED_FINESSE].concat());
    folder.run("bridge record boards.pbn --output record.html", "");
    folder.run("bridge record boards.pbn --output record.html --title Teams", "");
    let page = folder.read("record.html");
    assert!(page.contains("<h1>Teams</h1>") && page.matches("<article>").count() == 2);
    assert_eq!(folder.run("bridge record boards.pbn --title Teams", "").stdout, page.as_bytes());

    folder.write("index.html", "<!doctype html>");
    folder.assert_refused("bridge record boards.pbn --output index.html", "a hand record");
    folder.assert_refused("bridge record index.html --output record.html", "no boards");
}

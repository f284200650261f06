//! Agents that a program adds to its game.

use bestreply::{Limits, Mcts, MctsOptions, ParseError, RandomAgent};
use bestreply_anygame::{AgentSpec, AnyGame, AnyRecord};
use bestreply_connect_four::ConnectFour;

fn start() -> AnyRecord {
    let make = |_: &ConnectFour, spec: &AgentSpec, seed| {
        let options = MctsOptions::default().lines(spec.value("width")?.unwrap_or(2));
        Mcts::with_options(seed, options).map_err(|error| ParseError::new(error.to_string()))
    };
    let game = AnyGame::of::<ConnectFour>().with_configurable_agent("Mine", &["width"], make);
    game.with_agent::<ConnectFour, _>("master", RandomAgent::new).open("start").unwrap()
}

fn nodes_and_lines(record: &AnyRecord, text: &str) -> Result<(u64, usize), ParseError> {
    let mut agent = record.agent(&record.parse_agent(text)?, 0)?;
    let report = agent.search(record, &Limits::default(), &mut |_| {}).unwrap();
    Ok((report.nodes, report.lines.len()))
}

#[test]
fn an_own_agent_takes_limits_and_its_own_keys() {
    assert_eq!(nodes_and_lines(&start().clone(), "mine:nodes=50"), Ok((50, 2)));
    assert_eq!(nodes_and_lines(&start(), " MINE: Width = 5, nodes=9"), Ok((9, 5)));
}

#[test]
fn an_own_agent_replaces_the_built_in_one_of_its_name_and_no_other() {
    assert_eq!(nodes_and_lines(&start(), "master"), Ok((0, 0)));
    assert_eq!(nodes_and_lines(&start(), "mcts:nodes=7"), Ok((7, 0)));
}

#[test]
fn a_wrong_name_key_or_value_is_named() {
    for (text, words) in [
        ("mien", "also has mine"),
        ("mine:hash=3", "depth, nodes, time, width"),
        ("mine:width=wide", "width=wide"),
        ("mine:time=3", "with its unit"),
        ("mine:width=1,width=2", "twice"),
    ] {
        let error = nodes_and_lines(&start(), text).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
    let plain = AnyGame::of::<ConnectFour>().open("start").unwrap();
    assert!(plain.agent(&start().parse_agent("mine").unwrap(), 0).is_err());
}

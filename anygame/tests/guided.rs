//! Naming the guided Monte-Carlo search.

use bestreply::{Limits, ParseError};
use bestreply_anygame::AnyGame;
use bestreply_connect_four::ConnectFour;

fn line(text: &str) -> Result<Vec<String>, ParseError> {
    let record = AnyGame::of::<ConnectFour>().open("start")?;
    let mut agent = record.agent(&text.parse()?, 3)?.into_sync();
    Ok(agent.search(&record, &Limits::nodes(500), &mut |_| {}).unwrap().pv)
}

#[test]
fn an_evaluation_makes_mcts_the_guided_search() {
    assert_eq!(line("mcts:reuse=off,eval=tuned"), line("puct:eval=tuned"));
    assert_ne!(line("mcts:eval=tuned").unwrap(), line("mcts").unwrap());
    assert_ne!(line("mcts:eval=tuned").unwrap(), line("mcts:eval=classic").unwrap());
}

#[test]
fn settings_out_of_range_are_refused() {
    for text in ["puct:minimax=2", "puct:minimax=nan", "puct:curve=0", "mcts:reuse=on"] {
        assert!(line(text).is_err(), "{text}");
    }
}

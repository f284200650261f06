use dds::*;

use crate::{NO_TRUMP, SOUTH, boards, c_string, list, position};

const UNSET: SolvedPlay = SolvedPlay { number: 0, tricks: [0; 53] };

fn finesse() -> Position<PbnText> {
    position("N:AQ.2.. 43.3.. 52.A.. K6.4..", NO_TRUMP, SOUTH, "")
}

fn trace(cards: &str) -> PlayTracePbn {
    PlayTracePbn { number: cards.len() as i32 / 2, cards: c_string(cards) }
}

fn analyse(position: Position<PbnText>, cards: &str) -> Result<Vec<i32>, i32> {
    let mut solved = UNSET;
    match AnalysePlayPBN(position, trace(cards), Some(&mut solved), 0) {
        1 => Ok(solved.tricks[..solved.number as usize].to_vec()),
        code => Err(code),
    }
}

#[test]
fn declarers_tricks_follow_each_card_up_to_the_last_trick() {
    assert_eq!(analyse(finesse(), ""), Ok(vec![0]));
    let whole = "S2S6SAS3H2H3HAH4S5SKSQS4";
    assert_eq!(analyse(finesse(), whole), Ok(vec![0, 0, 0, 1, 1, 1, 1, 1, 1]));
}

#[test]
fn cards_on_the_table_count_as_part_of_the_trace() {
    let led = position("N:AQ.2.. 43.3.. 5.A.. K6.4..", NO_TRUMP, SOUTH, "S2");
    assert_eq!(analyse(led, "S6SAS3"), Ok(vec![0, 0, 1]));
}

#[test]
fn a_card_that_is_not_held_or_not_a_card_is_a_fault() {
    assert_eq!([analyse(finesse(), "S2SA"), analyse(finesse(), "S2X6")], [Err(-98), Err(-98)]);
}

#[test]
fn a_batch_needs_a_trace_for_each_board() {
    let (boards, mut solved) = (boards(&[finesse(); 2]), list(&[UNSET]));
    let mut analyse = |traces: &[PlayTracePbn]| {
        AnalyseAllPlaysPBN(Some(&boards), Some(&list(traces)), Some(&mut solved), 1)
    };
    assert_eq!([analyse(&[trace("S2")]), analyse(&[trace("S2S6SQ"), trace("S2S6SA")])], [-1, 1]);
    assert_eq!([solved.count, solved.items[0].tricks[3], solved.items[1].tricks[3]], [2, 0, 1]);
}

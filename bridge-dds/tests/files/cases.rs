//! The small files in `tests/cases`, each with one hard form, and the right values for them.

use crate::{boards, read, rewritten, summary};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

fn rows() -> Vec<(String, Vec<&'static str>)> {
    let rows = include_str!("../cases/expected.tsv").lines().skip(1);
    let rows = rows.map(|line| line.split('\t').collect::<Vec<_>>());
    rows.map(|row| (std::fs::read_to_string(format!("{CASES}/{}", row[0])).unwrap(), row)).collect()
}

#[test]
fn each_case_reads_as_expected() {
    assert_eq!(rows().len(), 31);
    for (text, row) in rows() {
        let board = &boards(&text)[row[1].parse::<usize>().unwrap()];
        let [deal, _, contract, declarer, _] = summary(board);
        let found = match row[2] {
            "auction" => format!(
                "{:?}",
                board.auction.calls().map(|call| call.1.to_string()).collect::<Vec<_>>()
            ),
            "play" => format!("{:?}", board.cards().map(|card| card.1).collect::<Vec<_>>()),
            "contract" => contract,
            "declarer" => declarer,
            "deal" => deal,
            "vul" => board.vulnerability.to_string(),
            "board" => board.name.clone(),
            "result" => board.result.unwrap().to_string(),
            field => panic!("no field {field}"),
        };
        assert_eq!(found.replace('"', ""), row[3].replace('"', ""), "{row:?}");
    }
}

#[test]
fn only_the_cases_that_bend_the_standard_warn() {
    let bent = ["second-room.pbn", "unquoted-event.pbn", "empty-declarer.pbn", "broken-play.pbn"];
    for (text, row) in rows() {
        let warns = read(&text).iter().flatten().any(|board| !board.warnings.is_empty());
        assert_eq!(warns, bent.contains(&row[0]), "{row:?}");
    }
}

#[test]
fn a_case_that_is_cut_or_loses_a_character_still_survives_rewriting() {
    let mut texts: Vec<_> = rows().into_iter().map(|row| row.0).collect();
    texts.dedup();
    for text in texts {
        for at in 0..text.len() {
            rewritten(&text[..at]);
            rewritten(format!("{}{}", &text[..at], &text[at + 1..]));
        }
    }
}

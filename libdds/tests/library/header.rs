use dds::*;

use crate::text;

const HEADER: &str = include_str!("../../include/dll.h");

fn defined(prefix: &str) -> impl Iterator<Item = &str> {
    let values = HEADER.lines().filter_map(move |line| line.strip_prefix(prefix)?.split_once(' '));
    values.map(|(_, value)| value.trim_matches('"'))
}

#[test]
fn each_code_has_the_text_in_the_header() {
    let message = |code: &str| {
        let mut line = [1; 80];
        ErrorMessage(code.parse().unwrap(), Some(&mut line));
        text(&line).to_owned()
    };
    let messages: Vec<_> = defined("#define RETURN_").map(message).collect();
    assert_eq!(messages, defined("#define TEXT_").collect::<Vec<_>>());
    assert_eq!((messages.len(), message("-6").as_str()), (27, "Not a DDS error code"));
}

#[test]
fn structures_have_the_sizes_of_those_in_dds() {
    let sizes = [
        (size_of::<Position>(), 96),
        (size_of::<Position<PbnText>>(), 112),
        (size_of::<Boards>(), 21_604),
        (size_of::<Boards<PbnText>>(), 24_804),
        (size_of::<List<FutureTricks>>(), 43_204),
        (size_of::<List<TableDeal>>(), 12_804),
        (size_of::<List<TableDealPbn>>(), 16_004),
        (size_of::<List<TableResults>>(), 16_004),
        (size_of::<[ParResults; MAX_TABLES]>(), 11_520),
        (size_of::<ParResultsDealer>(), 108),
        (size_of::<ParResultsMaster>(), 208),
        (size_of::<ParTextResults>(), 257),
        (size_of::<List<PlayTraceBin>>(), 84_004),
        (size_of::<List<PlayTracePbn>>(), 22_404),
        (size_of::<List<SolvedPlay>>(), 43_204),
        (size_of::<DdsInfo>(), 1204),
    ];
    assert_eq!(sizes.map(|size| size.0), sizes.map(|size| size.1));
}

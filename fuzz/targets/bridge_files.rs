//! PBN and LIN. The boards of a sound file must be written as PBN that gives the same boards.
#![no_main]

use bestreply_bridge_dds::{Board, Boards, Setting, System, TrickTable};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |bytes: &[u8]| Boards::new(bytes).collect::<Result<Vec<Board>, _>>();
    if let Ok(boards) = read(bytes) {
        let table = TrickTable::new([0; 20]).unwrap();
        let written: String = boards.iter().map(|board| board.to_pbn(&table)).collect();
        let essence = |boards: Vec<Board>| -> Vec<_> {
            let of = |board: &Board| {
                let calls: Vec<_> = board.auction.calls().collect();
                (board.deal, board.contract, calls, board.play, board.cards().collect::<Vec<_>>())
            };
            boards.iter().map(of).collect()
        };
        assert_eq!(
            essence(read(written.as_bytes()).expect(&written)),
            essence(boards),
            "{written}"
        );
    }
    for board in Boards::new(bytes).flatten() {
        if let Some((contract, declarer)) = board.contract.zip(board.declarer) {
            _ = Setting::new(contract, declarer).with_auction(&board.auction, System::American);
        }
    }
});

//! PBN and LIN as programs write them, and the rules that a record must keep.

mod cases;
mod export;
mod lin;
mod pbn;

use bestreply_bridge_dds::{
    Auction, Board, Boards, Contract, Deal, PbnWriter, ReadError, Seat, TrickTable, imps,
};

const SHARED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/bridge/files");
const DEAL: &str = "N:AK6.K2.A53.KT732 87.QJT974.KQ.954 JT5.653.T98742.6 Q9432.A8.J6.AQJ8";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Board, ReadError>> {
    Boards::new(bytes.as_ref()).collect()
}

fn written(boards: &[Result<Board, ReadError>]) -> String {
    let (mut file, table) = (Vec::new(), TrickTable::new([7; 20]));
    let mut writer = PbnWriter::new(&mut file).unwrap();
    for board in boards {
        match board {
            Ok(board) => writer.write(board, table.as_ref()).unwrap(),
            Err(error) => writer.copy(error).unwrap(),
        }
    }
    String::from_utf8(file).unwrap()
}

/// The file as it is written, with LF line ends. It must give the same boards, and the same text
/// when it is written again.
fn rewritten(bytes: impl AsRef<[u8]>) -> String {
    let (before, text) = (read(&bytes), written(&read(&bytes)));
    let essence = |boards: &[Result<Board, ReadError>]| -> Vec<_> {
        let of = |board: &Board| {
            (
                summary(board),
                board.vulnerability,
                calls(board),
                cards(board),
                board.result,
                board.play,
            )
        };
        boards.iter().flatten().map(of).collect()
    };
    let after = read(&text);
    if before.iter().all(Result::is_ok) {
        assert_eq!(essence(&after), essence(&before), "{text}");
        assert_eq!(written(&after), text);
    } else {
        assert!(essence(&before).iter().all(|board| essence(&after).contains(board)), "{text}");
    }
    text.replace("\r\n", "\n")
}

/// The boards of a file that has no bad one, and survives rewriting.
fn boards(text: &str) -> Vec<Board> {
    rewritten(text);
    read(text).into_iter().map(Result::unwrap).collect()
}

fn calls(board: &Board) -> String {
    board.auction.calls().map(|(seat, call)| format!("{seat}:{call}")).collect::<Vec<_>>().join(" ")
}

fn cards(board: &Board) -> String {
    board.cards().map(|(_, card)| card.to_string()).collect::<Vec<_>>().join(" ")
}

fn warnings(board: &Board) -> Vec<String> {
    board.warnings.iter().map(ToString::to_string).collect()
}

fn summary(board: &Board) -> [String; 5] {
    let contract = board
        .contract
        .map(|contract| contract.to_string())
        .or(board.passed_out.then(|| "Pass".into()));
    let declarer = board.declarer.map(|seat| seat.to_string());
    let played = board.play.map_or(0, |play| play.played().len());
    [
        board.deal.to_string(),
        board.dealer.to_string(),
        contract.unwrap_or_default(),
        declarer.unwrap_or_default(),
        played.to_string(),
    ]
}

fn summaries(bytes: impl AsRef<[u8]>) -> Vec<[String; 5]> {
    read(bytes).iter().map(|board| summary(board.as_ref().unwrap())).collect()
}

fn record(number: u32, play: &str) -> String {
    format!(
        "[Board \"{number}\"]\n[Site \"Café\"]\n[Deal \"{DEAL}\"]\n[Auction \"N\"]\n1NT {{a}} AP\n[Play \"E\"]\n{play}\n*\n\n"
    )
}

#[test]
#[ignore = "reads ../shared"]
fn real_files_read_as_expected_and_survive_rewriting() {
    let expected = std::fs::read_to_string(format!("{SHARED}/expected.tsv")).expect(SHARED);
    let rows: Vec<Vec<&str>> =
        expected.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for file in rows.chunk_by(|a, b| a[0] == b[0]) {
        let bytes = std::fs::read(format!("{SHARED}/{}", file[0][0])).unwrap();
        let expected: Vec<_> = file
            .iter()
            .map(|row| std::array::from_fn(|column| row[2 + column].to_owned()))
            .collect();
        assert_eq!(summaries(&bytes), expected, "{}", file[0][0]);

        let once = rewritten(&bytes);
        assert_eq!(once.matches("[OptimumResultTable").count(), file.len());
        let tags = |text: &str| {
            text.lines()
                .filter(|line| line.starts_with('[') && !line.contains("OptimumResultTable"))
                .count()
        };
        assert!(tags(&once) >= tags(&String::from_utf8_lossy(&bytes)));
    }
}

#[test]
fn encodings_and_line_endings_change_nothing() {
    let clean = record(1, "HQ H3 HA H2") + &record(2, "HQ - - -");
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = clean.chars().map(|symbol| symbol as u8).collect();
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n"),
        clean.replace("\n\n", "\n"),
        clean.to_lowercase(),
        format!("\u{feff}{clean}"),
    ];
    assert_eq!(summaries(&clean).iter().map(|row| row[4].as_str()).collect::<Vec<_>>(), ["4", "1"]);
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(summaries(&bytes), summaries(&clean));
        assert!(rewritten(bytes).to_lowercase().contains("café"));
    }
}

#[test]
fn a_fault_is_reported_with_its_line_and_the_rest_go_on() {
    let boards = read(
        record(1, "HQ C6 HA H2") + &record(2, "").replace("AK6", "AQ6") + &record(3, "SA - - -"),
    );
    let revoke = "line 7: South revokes with C6: hearts were led and South has one";
    let [Ok(first), Err(second), Ok(third)] = &boards[..] else { panic!("{boards:?}") };
    assert_eq!((cards(first), warnings(first)), ("HQ".into(), vec![revoke.into()]));
    assert_eq!(second.to_string(), "line 12: SQ is dealt twice, to North and to West");
    assert_eq!(warnings(third), ["line 25: East is to play and does not hold SA"]);
}

#[test]
fn endless_input_is_refused() {
    let error =
        Boards::new(std::io::BufReader::new(std::io::repeat(b'x'))).next().unwrap().unwrap_err();
    assert!(error.to_string().contains("1 MiB"));
    for line in ["{\n", "[Note \"1:a\"]\n", "mb|p|\n"] {
        let last = read(line.repeat(600_000)).pop().unwrap();
        assert!(last.unwrap_err().to_string().contains("1 MiB"), "{line}");
    }
}

#[test]
fn a_lin_link_reads_as_its_pairs() {
    let pairs = "md|3SJT5H653DT98742C6,SQ9432HA8DJ6CAQJ8,SAK6HK2DA53CKT732,|sv|b|mb|1Nppp|pc|hQ|";
    let link = format!("https://example.org/handviewer.html?lin={}", pairs.replace('|', "%7C"));
    assert_eq!(summaries(link), [[DEAL, "N", "1NT", "N", "1"].map(String::from)]);
}

#[test]
fn impossible_deals_and_auctions_name_the_card_or_call_and_the_seat() {
    let refusal = |text: &str| text.parse::<Deal>().unwrap_err().to_string();
    assert_eq!(refusal("N:A... K... A... J..."), "SA is dealt twice, to North and to South");
    assert_eq!(
        refusal("N:A... K... Q2... J..."),
        "the hands are uneven: North has 1 cards and South has 2"
    );
    let refusal = |text: &str| Auction::parse(Seat::North, text).unwrap_err().to_string();
    assert!(refusal("1S 1H").starts_with("East cannot call 1H"));
    assert!(refusal("1S P X").starts_with("South cannot call X"));
    assert!(refusal("1S P P P P").ends_with("the auction is over"));
    let auction = Auction::parse(Seat::North, "1S 2C 4S X XX AP").unwrap();
    assert_eq!(auction.contract(), Some(("4SXX".parse().unwrap(), Seat::North)));
}

#[test]
fn duplicate_scores_follow_the_laws() {
    let cases = [
        ("1C", 7, false, 70),
        ("3NT", 10, true, 630),
        ("2HX", 8, false, 470),
        ("1NTXX", 8, true, 1160),
        ("6D", 12, false, 920),
        ("7NT", 13, true, 2220),
        ("4S", 8, true, -200),
        ("3NTX", 4, false, -1100),
        ("7SXX", 0, true, -7600),
    ];
    for (contract, tricks, vulnerable, score) in cases {
        assert_eq!(
            contract.parse::<Contract>().unwrap().score(tricks, vulnerable),
            score,
            "{contract}"
        );
    }
    assert_eq!([10, 20, -420, 4000].map(imps), [0, 1, -9, 24]);
}

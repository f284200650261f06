use bestreply_bridge_dds::{Board, HAND_RECORD_START, HandRecord, TrickTable};

const DEAL: &str = "N:AK6.K2.A53.KT732 87.QJT974.KQ.954 JT5.653.T987642. Q9432.A8.J.AQJ86";

fn page(title: &str, board: &Board, tricks: [u8; 20]) -> String {
    let mut record = HandRecord::new(Vec::new(), title).unwrap();
    record.write(board, &TrickTable::new(tricks).unwrap()).unwrap();
    String::from_utf8(record.finish().unwrap()).unwrap()
}

/// The words of the boards, without their tags.
fn words(page: &str) -> String {
    let boards = page.split_once("<main>").unwrap().1.replace("&nbsp;", " ");
    let texts = boards.split('<').map(|part| part.split_once('>').map_or(part, |tag| tag.1));
    texts.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_board_shows_its_hands_points_contracts_and_par() {
    let tricks = [6, 6, 6, 6, 11, 2, 11, 2, 4, 9, 4, 9, 5, 7, 5, 8, 7, 6, 6, 6];
    let page = page("Pairs", &Board::new("2", DEAL.parse().unwrap()), tricks);
    assert!(page.starts_with(HAND_RECORD_START) && page.contains("<h1>Pairs</h1>"));
    assert_eq!(
        words(&page),
        "2 Dealer E Vul NS ♠ AK6 ♥ K2 ♦ A53 ♣ KT732 ♠ 87 ♥ QJT974 ♦ KQ ♣ 954 \
         ♠ JT5 ♥ 653 ♦ T987642 ♣ — ♠ Q9432 ♥ A8 ♦ J ♣ AQJ86 N E S W HCP 17 8 1 14 \
         ♣ ♦ ♥ ♠ NT N – 5 – – 1 S – 5 – – – E – – 3 1 – W – – 3 2 – Par +300 : 5 ♥ ×−2 EW"
    );
}

#[test]
fn an_ending_shows_tricks_and_no_par() {
    let board = Board::new("", "N:A... K... Q... J...".parse().unwrap());
    let words = words(&page("", &board, std::array::from_fn(|place| 1 - place as u8 % 2)));
    assert!(
        words.starts_with("1 Dealer N") && words.contains("S 1 1 1 1 1 E 0 0 0 0 0"),
        "{words}"
    );
    assert!(!words.contains("Par"));
}

#[test]
fn titles_and_names_stay_text() {
    let page = page("</title><script>", &Board::new("<b>&", DEAL.parse().unwrap()), [6; 20]);
    assert!(page.contains("<title>&lt;/title&gt;&lt;script&gt;</title>"));
    assert!(page.contains("<h2>&lt;b&gt;&amp;</h2>") && !page.contains("<script"));
    assert!(words(&page).ends_with("Par 0 : passed out"));
}

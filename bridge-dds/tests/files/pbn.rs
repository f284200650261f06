//! PBN 2.1 by its sections, and the ways in which real files bend it.

use bestreply_bridge_dds::{Board, Seat, Setting, Strain, System, Vulnerability};

use crate::{DEAL, boards, calls, cards, read, rewritten, summary, warnings};

/// The board of a record whose first line is the deal.
fn bent(rest: &str) -> Board {
    let mut boards = boards(&format!("[Deal \"{DEAL}\"]\n{rest}\n"));
    assert_eq!(boards.len(), 1, "{rest}");
    boards.remove(0)
}

fn valid(rest: &str) -> Board {
    let board = bent(rest);
    assert_eq!(board.warnings, [], "{rest}");
    board
}

const THREE_NO_TRUMP: &str = "[Declarer \"N\"][Contract \"3NT\"]";

fn played(tricks: &str) -> Board {
    valid(&format!("{THREE_NO_TRUMP}[Play \"E\"]\n{tricks}"))
}

fn names(text: &str) -> Vec<String> {
    read(text).into_iter().map(|board| board.map_or("bad".into(), |board| board.name)).collect()
}

#[test]
fn a_tag_may_be_spread_over_lines_and_its_value_may_hold_anything() {
    assert_eq!(valid("[\nBoard\n\n\"7\"\n]").name, "7");
    assert_eq!(valid(r#"[Event "a \"] {b; \\"][Board "x\"y\\"]"#).name, r#"x"y\"#);
    assert_eq!(valid(r#"[Event "the "Cup""][Site "C:\"][Board "7"]"#).name, "7");
    assert_eq!(
        valid("[ScoreTable \"A;B\"]\n\"{a\" \"[Board \\\"2\\\"];\"\n[Board \"7\"]").name,
        "7"
    );
}

#[test]
fn comments_hide_tags_and_empty_lines() {
    let hidden = format!(
        "{{ ; {{\n\n[Board \"2\"]\n[Deal \"{DEAL}\"]\n% }}\n; {{\n%[Board \"3\"]\n[Board \"7\"]"
    );
    assert_eq!(valid(&hidden).name, "7");
}

#[test]
fn annotations_end_themselves() {
    let board = valid("[Auction \"N\"]\n1C!1D$12 1H=1=$3!?X?XX=2=ap");
    assert_eq!(calls(&board), "N:1C E:1D S:1H W:X N:XX E:Pass S:Pass W:Pass");
    assert_eq!(cards(&played("HQ!H3$7HA=1=H2*")), "HQ H3 HA H2");
}

#[test]
fn dashes_lead_up_to_the_dealer() {
    let board = valid("[Auction \"W\"]\n- - 1H +");
    assert_eq!((board.dealer, calls(&board), board.contract), (Seat::East, "E:1H".into(), None));
}

#[test]
fn irregular_calls_keep_their_seats() {
    let board = valid("[Auction \"W\"]\n1D ^S ^S ^I 1C X AP");
    assert_eq!(calls(&board), "W:1D S:1C W:X N:Pass E:Pass S:Pass");
    assert_eq!(summary(&board)[2..4], ["1CX", "S"]);
    let setting = Setting::new(board.contract.unwrap(), Seat::South);
    assert!(setting.with_auction(&board.auction, System::American).is_ok());
    assert_eq!(summary(&valid("[Auction \"N\"]\n1S^SPass Pass"))[2..4], ["1S", "N"]);
    // A seat that was passed over at the end gets its turn.
    assert_eq!(summary(&valid("[Auction \"N\"]\n1S ^S Pass Pass Pass 2H AP"))[2..4], ["2H", "E"]);
}

#[test]
fn the_cards_go_on_past_a_revoke_or_a_lead_out_of_turn() {
    let revoke = played("HQ ^R C6 HA H2\nS7 S5 S2 SA\n*");
    assert_eq!(cards(&revoke), "HQ C6 HA H2 S2 SA S7 S5");
    assert_eq!(revoke.play.unwrap().played().len(), 1);
    let lead = played("HQ H3 HA H2\nS7 ^LS5 S2 SA\nC4 + - C2");
    assert_eq!(cards(&lead), "HQ H3 HA H2 S5 S2 SA S7 C2 C4");
    assert_eq!(lead.play.unwrap().played().len(), 4);
}

#[test]
fn the_play_tag_names_the_first_column_but_in_an_ending_the_leader() {
    assert_eq!(cards(&valid(&format!("{THREE_NO_TRUMP}[Play \"W\"]\nHA H2 HQ H3"))), "HQ H3 HA H2");
    let ending = &boards(
        "[Deal \"N:A.2.. K.3.. ..32. Q.4..\"][Contract \"d\"][Play \"W\"]\nSQ SA SK D2\n- - - D3",
    )[0];
    assert_eq!((ending.strain, ending.contract), (Some(Strain::Diamonds), None));
    assert_eq!((cards(ending), warnings(ending)), ("SQ SA SK D2 D3".into(), vec![]));
}

#[test]
fn a_swapped_declarer_plays_the_hand() {
    let board = valid("[Declarer \"^S\"][Auction \"N\"]\n3NT AP\n[Play \"W\"]\nHA H2 HQ H3");
    assert_eq!((board.declarer, cards(&board)), (Some(Seat::South), "HA H2 HQ H3".into()));
}

#[test]
fn a_result_is_always_declarers() {
    for text in ["10", "^10", "NS 10", "ew 3", "^EW 3", "NS 10 EW 3", "EW 3 NS 10", "+1"] {
        assert_eq!(
            valid(&format!("{THREE_NO_TRUMP}[Result \"{text}\"]")).result,
            Some(10),
            "{text}"
        );
    }
    assert_eq!(valid("[Auction \"E\"]\n1H AP\n[Result \"NS 4\"]").result, Some(9));
    assert_eq!(played("HQ H3 HA H2\n- - + -\n[Result \"EW 1\"]").result, None);
    assert_eq!(warnings(&bent("[Result \"14\"]")).len(), 1);
}

#[test]
fn a_value_that_stays_can_be_redefined() {
    let file = ["##NS", "", "EW", "", "#", "##All", ""].map(|value| {
        let tag =
            if value.is_empty() { String::new() } else { format!("[Vulnerable \"{value}\"]") };
        format!("[Deal \"{DEAL}\"]{tag}\n\n")
    });
    let found: Vec<_> =
        boards(&file.concat()).iter().map(|board| board.vulnerability.to_string()).collect();
    assert_eq!(found, ["NS", "NS", "EW", "EW", "EW", "All", "All"]);
    let header =
        format!("[Event \"##Cup\"]\n\n[Event \"#\"][Deal \"{DEAL}\"]\n\n[Deal \"{DEAL}\"]");
    assert_eq!(
        (names(&header).len(), rewritten(&header).matches("[Event \"Cup\"]").count()),
        (2, 2)
    );
}

#[test]
fn the_first_of_two_like_tags_counts() {
    let board = bent("[Board \"1\"]\n[Deal \"N:A... K... Q... J...\"]\n[Board \"2\"]");
    assert_eq!((board.name.as_str(), board.deal.size(), board.warnings.len()), ("1", 13, 2));
}

#[test]
fn a_section_may_be_announced_by_a_bare_tag() {
    let board = valid("[Auction \"N\"]\n[Contract \"1S\"]\n[Auction \"N\"]\n1S AP");
    assert_eq!(calls(&board), "N:1S E:Pass S:Pass W:Pass");
}

#[test]
fn records_need_no_empty_line_between_them() {
    let record = |dealer: &str, deal: &str| format!("[Dealer \"{dealer}\"][Deal \"{deal}\"]");
    let file = record("E", DEAL) + &record("S", "N:A") + &record("W", DEAL);
    let [Ok(first), Err(bad), Ok(last)] = &read(file)[..] else { panic!() };
    assert_eq!(
        (first.dealer, &bad.text, last.dealer),
        (Seat::East, &record("S", "N:A"), Seat::West)
    );
}

#[test]
fn boards_may_be_embedded_in_a_document() {
    let embedded = |name| {
        format!(
            "<p>See [1].</p><PBN>\n[Board \"{name}\"]\n[Deal \"{DEAL}\"]\n</PBN>\n[Deal me in] {{\n"
        )
    };
    assert_eq!(names(&(embedded(1) + &embedded(2))), ["1", "2"]);
}

#[test]
fn a_second_room_takes_the_deal_of_its_own_board_only() {
    let open = format!(
        "[Board \"1\"][Vulnerable \"All\"][Deal \"{DEAL}\"]\n\n[Board \"2\"][Deal \"N:A... K... Q... J...\"]\n\n"
    );
    let closed = &boards(&format!("{open}[Board \"1\"][Deal \"\"]"))[2];
    assert_eq!((closed.deal.size(), closed.vulnerability), (13, Vulnerability::All));
    assert_eq!(warnings(closed), ["line 5: the board has no deal, and takes that of line 1"]);
    assert_eq!(names(&format!("{open}[Board \"3\"]")), ["1", "2", "bad"]);
    assert_eq!(
        names(&format!("{open}[Board \"1\"][Deal \"N:\"]\n\n[Board \"1\"]")),
        ["1", "2", "bad", "bad"]
    );
    assert_eq!(names(&format!("[Event \"A\"]{open}[Event \"B\"][Board \"1\"]")), ["1", "2", "bad"]);
}

#[test]
fn a_malformed_tag_is_read_as_far_as_it_can_be() {
    for tag in [
        "[Board 7]",
        "[Board \"7]",
        "[Board \"7\"",
        "[Board '7']",
        "[Board “7”]",
        "[][Board \"7\"]",
    ] {
        let board = bent(&format!("{tag}\n[Dealer \"W\"]"));
        assert_eq!(
            (board.name.as_str(), board.dealer, board.warnings[0].line),
            ("7", Seat::West, 2)
        );
    }
    assert_eq!(
        summary(&boards(&format!("[Deal \"{}\"]", DEAL.replacen(' ', "\n", 1)))[0])[0],
        DEAL
    );
}

#[test]
fn an_unsound_part_costs_only_itself() {
    for (rest, line, warning) in [
        ("[Dealer \"Q\"]", 2, "expected a seat"),
        ("[Vulnerable \"some\"]", 2, "expected a vulnerability"),
        ("[Contract \"8S\"]", 2, "expected a contract"),
        ("[Auction \"N\"]\n1S\n1H", 4, "East cannot call 1H"),
        ("[Auction \"N\"]\n1S - 2S", 3, "after the section's end"),
        ("[Auction \"N\"]\n1S AP\n[Contract \"2S\"]", 4, "the auction gives 1S"),
        ("[Auction \"N\"]\n1S AP\n[Declarer \"S\"]", 4, "the auction gives North"),
        ("[Dealer \"E\"]\n[Auction \"N\"]\n1S", 3, "North calls first"),
        ("[Play \"E\"]\nHQ", 2, "no contract"),
    ] {
        let warnings = warnings(&bent(rest));
        assert_eq!(warnings.len(), 1, "{rest}");
        assert!(warnings[0].starts_with(&format!("line {line}: ")), "{warnings:?}");
        assert!(warnings[0].contains(warning), "{warnings:?}");
    }
}

#[test]
fn a_comment_with_no_end_costs_no_other_board() {
    let record = |name, comment| format!("[Board \"{name}\"]\n{comment}\n[Deal \"{DEAL}\"]\n\n");
    for last in ["", "{closed}"] {
        let boards = boards(&(record(1, "{open") + &record(2, "") + &record(3, last)));
        assert_eq!(boards.len(), 3);
        assert_eq!(warnings(&boards[0]), ["line 2: a comment begins here and never ends"]);
    }
}

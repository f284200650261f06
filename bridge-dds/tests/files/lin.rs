//! LIN files and hand-viewer links.

use crate::{DEAL, boards, calls, cards, read, rewritten, summary, warnings};

const MD: &str = "md|3SJT5H653DT98742C6,SQ9432HA8DJ6CAQJ8,SAK6HK2DA53CKT732,|";
const VIEWER: &str = "https://example.org/handviewer.html?";
const HANDS: &str = "n=sak6hk2da53ckt732&s=SJ105H653DT98742C6&w=SQ9432HA8DJ6CAQJ8";

#[test]
fn a_boards_number_and_vulnerability_may_come_on_either_side_of_its_deal() {
    for layout in [
        "HEAD MD mb|p|",
        "MD HEAD mb|p|",
        "HEAD MD",
        "MD HEAD",
        "pn|a,b,c,d| HEAD MD",
        "qx|o1| MD HEAD",
    ] {
        for (within, between) in [("", "\n"), ("", ""), ("\n", "\n")] {
            let board = |head| layout.replace(' ', within).replace("HEAD", head).replace("MD", MD);
            let file = ["ah|Board 1|sv|b|", "sv|e|ah|Board 2|", "ah|Board 9|sv|n|"]
                .map(board)
                .join(between);
            let found: Vec<_> = boards(&file)
                .iter()
                .map(|board| format!("{} {}", board.name, board.vulnerability))
                .collect();
            assert_eq!(found, ["1 All", "2 EW", "9 NS"], "{file}");
        }
    }
    let late = boards(&format!("{MD}mb|p|\nsv|b|{MD}"));
    assert_eq!([0, 1].map(|at| late[at].vulnerability.to_string()), ["None", "All"]);
}

#[test]
fn a_line_may_lack_its_last_bar_or_break_a_value() {
    let line = format!("{MD}mb|1Nppp|pc|H\nQ\n");
    assert_eq!(boards(&line.repeat(2)).iter().map(cards).collect::<Vec<_>>(), ["HQ", "HQ"]);
}

#[test]
fn text_with_no_key_is_warned_of_unless_it_is_chat() {
    let board = &boards(&format!("{MD}nt|either|this way|mb|p|\nm b|1NT|mb|p|"))[0];
    assert_eq!(warnings(board)[0], "line 2: expected a key of two letters, found `m b`");
    assert_eq!(calls(board), "N:Pass E:Pass");
}

#[test]
fn the_list_of_results_goes_by_board_and_room() {
    let file = format!(
        "vg|Cup,1,I,5,7,A,0,B,0|rs|1NN+1,1NN-2,,PASS,4SWxx=,2HE=|\n\
         qx|c5|{MD}mb|1Nppp|\nqx|o6|{MD}\nqx|c6|{MD}\nqx|o7|{MD}pc|C2|\nqx|c7|mb|1Nppp|"
    );
    let boards = boards(&file);
    let found: Vec<_> =
        boards.iter().map(|board| (summary(board)[2..].join(" "), board.result)).collect();
    let expected = [
        ("1NT N 0", Some(5)),
        ("  0", None),
        ("Pass  0", None),
        ("4SXX W 1", Some(10)),
        ("1NT N 0", None),
    ];
    assert_eq!(found, expected.map(|(text, result)| (text.to_owned(), result)));
    assert!(warnings(&boards[4])[0].starts_with("line 1: `rs` gives 2H by East for line 6"));
}

#[test]
fn a_links_lin_may_stand_among_other_parameters() {
    let lin = format!("{MD}mb|1N|an|15+ & flat|mb|ppp|pc|HQ");
    let escaped = lin.replace('|', "%7c").replace('&', "%26");
    for query in
        [format!("bbo=y&lin={lin}&x=1"), format!("lin={escaped}&amp;x=1"), format!("lin={lin}#top")]
    {
        let file = format!("My boards\n{VIEWER}{query}\nBoard 2: {VIEWER}{query}\n");
        assert_eq!(boards(&file).iter().map(cards).collect::<Vec<_>>(), ["HQ", "HQ"], "{query}");
        assert!(rewritten(file).contains("[Note \"1:15+ & flat\"]"));
    }
}

#[test]
fn a_link_may_give_each_part_as_a_parameter() {
    let link = format!(
        "{VIEWER}{HANDS}&b=4&d=e&v=-&a=p1N(15-17,%20a%20pass)dr{{hm}}ppp&p=haH2HQH3&c=5&sn=Zo%C3%AB"
    );
    let board = &boards(&link)[0];
    assert_eq!(summary(board), [DEAL, "E", "1NTXX", "S", "4"]);
    assert_eq!(calls(board), "E:Pass S:1NT W:X N:XX E:Pass S:Pass W:Pass");
    assert_eq!(
        (board.name.as_str(), board.vulnerability.to_string(), board.result),
        ("4", "None".into(), Some(5))
    );
    assert!(rewritten(link).contains("[South \"Zoë\"]"));
    assert_eq!(summary(&boards(&format!("{VIEWER}{HANDS}&a=-4sw"))[0])[2..4], ["4S", "W"]);
}

#[test]
fn a_bad_board_or_link_costs_no_other_and_is_kept() {
    let file =
        format!("md|1SA,SA,,|\n{MD}mb|1N|mb|1C|\n{VIEWER}myhand=1\n{MD}mb|1Nppp|pc|HQ|pc|SA|");
    let [Err(first), Ok(second), Err(third), Ok(fourth)] = &read(&file)[..] else { panic!() };
    assert_eq!(
        [first.line, second.warnings[0].line, third.line, fourth.warnings[0].line],
        [1, 2, 3, 4]
    );
    assert_eq!([calls(second), cards(fourth)], ["N:1NT", "HQ"]);
    let text = rewritten(file);
    assert!(
        ["md|1SA,SA,,|", "mb|1C|", "myhand=1", "pc|SA|"].iter().all(|part| text.contains(part))
    );
}

#[test]
fn players_explanations_and_commentary_are_written() {
    let text = rewritten(format!(
        "vg|Cup,1,I,1,1,A,0,B,0|pn|a,b,c,d,e,f,g,h|qx|c1|{MD}mb|1C!|an|strong|mb|1D!|nt|a {{bold}} call|"
    ));
    for part in [
        "[Event \"Cup\"]",
        "[West \"f\"]",
        "[Room \"Closed\"]",
        "1C =1= 1D =2=",
        "1:strong",
        "2:Alert",
        "{a (bold) call}",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

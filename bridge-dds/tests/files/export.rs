//! What is written.

use bestreply_bridge_dds::is_pbn;

use crate::{DEAL, read, rewritten, written};

#[test]
fn import_format_becomes_export_format() {
    let import = format!(
        "% PBN 1.0\n%Font Arial\n{{first}}\n[room \"Open\"][Annotator \"a \\\"b\\\"\"] ; who\n\
         [Deal \"{DEAL}\"][Vulnerable \"both\"][Dealer \"e\"][Board \"2\"][Result \"EW 4\"]\n\
         [ScoreTable \"Names\\6L;Score\\4R\"] \"a b\" 1 c\n-50\n\
         [Auction \"N\"] - pass 1n! =1= {{weak}} ap [Note \"1:12\"]\n[Play \"S\"] h3 ha h2 hq"
    );
    let export = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n%Font Arial\n{first}\n\
        [Event \"?\"]\n[Site \"?\"]\n[Date \"?\"]\n[Board \"2\"]\n\
        [West \"?\"]\n[North \"?\"]\n[East \"?\"]\n[South \"?\"]\n[Dealer \"E\"]\n[Vulnerable \"All\"]\n\
        [Deal \"E:87.QJT974.KQ.954 JT5.653.T98742.6 Q9432.A8.J6.AQJ8 AK6.K2.A53.KT732\"]\n\
        [Scoring \"?\"]\n[Declarer \"S\"]\n[Contract \"1NT\"]\n[Result \"9\"]\n\
        [Annotator \"a \\\"b\\\"\"]\n; who\n[Room \"Open\"]\n{On call 2, 1n: $1}\n{weak}\n\
        [Auction \"E\"]\nPass 1NT =1= Pass Pass\nPass\n[Note \"1:12\"]\n[Play \"W\"]\nHA H2 HQ H3\n*\n\
        [OptimumResultTable \"Declarer;Denomination\\2R;Result\\2R\"]\nN NT  7\nN  S  7\n";
    let text = rewritten(&import);
    assert_eq!(&text[..export.len()], export);
    assert!(text.ends_with("[ScoreTable \"Names\\6L;Score\\4R\"]\n\"a b\"     1\nc       -50\n\n"));
    assert_eq!(written(&read(import)), text.replace('\n', "\r\n"));
}

#[test]
fn a_passed_out_board_has_an_empty_declarer_and_result() {
    let text = rewritten(format!("[Deal \"{DEAL}\"][Auction \"N\"] AP [Play \"\"] *"));
    assert!(text.contains("[Declarer \"\"]\n[Contract \"Pass\"]\n[Result \"\"]\n"));
    assert!(text.contains("Pass Pass Pass Pass\n[Optimum"));
}

#[test]
fn every_board_is_written_with_a_number_and_keeps_its_name() {
    let text =
        rewritten(format!("[Board \"?\"][Deal \"{DEAL}\"]\n\n[Board \"final\"][Deal \"{DEAL}\"]"));
    assert!(text.contains("[Board \"1\"]") && text.contains("[Board \"2\"]"));
    assert_eq!(read(text)[1].as_ref().unwrap().name, "final");
}

#[test]
fn an_old_table_of_results_is_replaced_and_its_comments_stay() {
    let text = rewritten(format!(
        "[Deal \"{DEAL}\"]\n[OptimumResultTable \"Declarer;Denomination;Result\"] {{old\n\nrun}}\n\
         N NT 13 ; wrong\nN S 13 [Room \"Open\"]"
    ));
    assert_eq!((text.matches("[OptimumResultTable").count(), text.matches(" 13").count()), (1, 0));
    assert!(["{old\n\nrun}", "; wrong", "[Room \"Open\"]"].iter().all(|part| text.contains(part)));
}

#[test]
fn irregularities_are_kept_out_of_the_standard_sections() {
    let text = rewritten(format!(
        "[Deal \"{DEAL}\"][Auction \"N\"] 2S ^I 1H =1= ^S Pass Pass [Play \"S\"] H3 ^R CA H2 HQ *"
    ));
    assert!(text.contains("[Auction \"N\"]\n2S\n*\n[Play \"S\"]\nH3 - - -\n*\n"), "{text}");
    assert!(text.contains("[FullAuctionTable \"N;E;S;W\"]\n2S ^I1H=1= ^S Pass\nPass - - -\n"));
    assert!(text.contains("[FullPlayTable \"S;W;N;E\"]\nH3 ^RCA H2 HQ\n"));
}

#[test]
fn what_could_not_be_read_stays_as_a_comment() {
    let text = rewritten(format!(
        "[Deal \"{DEAL}\"][Result \"lots\"][Auction \"N\"] 1NT AP [Play \"E\"] HQ H3 SA H2"
    ));
    assert!(text.contains("{As written: Result \"lots\"}"));
    assert!(text.contains("{As written: Play \"E\"\nHQ H3 SA H2}") && text.contains("HQ H3 - -"));
}

#[test]
fn only_pbn_is_taken_for_pbn() {
    let record = format!("[Deal \"{DEAL}\"]");
    assert!(is_pbn(format!("\n% PBN\n{record}").as_bytes()));
    for other in [
        &format!("Dear Ann,\n{record}"),
        "% links\nmd|1SA,SK,SQ,SJ|",
        "[package]\nname = \"a\"",
        "{}",
    ] {
        assert!(!is_pbn(other.as_bytes()), "{other}");
    }
}

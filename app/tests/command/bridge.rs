use std::fs;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::{assert_refused, json, lines_of, run_with_input};

const DEAL: &str = "N:AK6.K2.A53.KT732_87.QJT974.KQ.954_JT5.653.T98742.6_Q9432.A8.J6.AQJ8";
const ENDING: &str = "md|1SA,SK,SQ,SJ|\n";

#[test]
fn table_gives_twenty_numbers_and_the_par() {
    let table = json(&format!("bridge table --deal {DEAL} --dealer W --vul None --threads 1"));
    assert_eq!(
        table["tricks"],
        json!([6, 5, 6, 7, 10, 3, 10, 3, 5, 7, 5, 8, 7, 6, 7, 6, 6, 4, 6, 4])
    );
    // Three diamonds would let West save in three hearts, for 100.
    assert_eq!(
        (&table["par_ns"], &table["par_contracts"]),
        (&json!(130), &json!(["4D-N", "4D-S"]))
    );
}

#[test]
fn solve_scores_each_card_in_mid_trick() {
    let solve = "bridge solve --deal N:AQ..._43..._52..._K6... --strain NT --declarer E";
    assert_eq!(json(&format!("{solve} --played S2_S6"))["scores"], json!({ "SA": 1, "SQ": 2 }));
    assert_refused(
        &format!("{solve} --played S2_SA"),
        "card 2 of --played: West is to play and does not hold SA",
    );
}

#[test]
fn a_file_is_rewritten_in_place_with_its_bad_board_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("boards.pbn");
    let bad = "[Board \"2\"]\n[Deal \"N:A... A... Q... J...\"]";
    fs::write(
        &file,
        format!("{bad}\n\n[Board \"3\"]\n[Room \"Open\"]\n[Deal \"N:A... K... Q... J...\"]\n"),
    )
    .unwrap();
    let output = run_with_input(
        &format!("bridge table {0} --output {0} --force --json", file.display()),
        "",
    );
    assert_eq!((output.status.code(), &lines_of(&output)[0]["board"]), (Some(2), &json!(3)));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: SA is dealt twice"));
    let text = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    assert!(text.contains(bad) && text.contains("[Room \"Open\"]") && text.contains("N NT  1"));
    fs::write(&file, "not bridge").unwrap();
    assert_refused(&format!("bridge read {}", file.display()), "no boards");
}

#[test]
fn an_output_replaces_only_an_earlier_pbn_file_that_is_not_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (lin, pbn, other) = (path("a.lin"), path("a.pbn"), path("b.lin"));
    fs::write(&lin, ENDING).unwrap();
    fs::write(&other, ENDING).unwrap();
    assert_refused(&format!("bridge table {lin} -o {lin}"), "also an input");
    assert_refused(&format!("bridge table {lin} -o {other}"), "not a PBN file");
    let unwritable = run_with_input(&format!("bridge table {lin} -o {}", path("no/a.pbn")), "");
    assert_eq!((unwritable.status.code(), unwritable.stdout.len()), (Some(2), 0));
    for _ in 0..2 {
        json(&format!("bridge table {lin} -o {pbn}"));
    }
    assert_refused(&format!("bridge table {pbn} -o {pbn}"), "also an input");
    assert_refused(&format!("bridge table - -o {pbn}"), "no boards");
    assert_eq!([&lin, &other].map(|file| fs::read_to_string(file).unwrap()), [ENDING; 2]);
    json(&format!("bridge table {lin} -o {other} --force"));
    assert_eq!(fs::read(other).unwrap(), fs::read(pbn).unwrap());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_ends_quietly_and_the_output_is_still_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lin"), ENDING.repeat(40)).unwrap();
    for arguments in ["bridge read a.lin", "bridge table a.lin", "bridge table a.lin -o a.pbn"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = Command::new(env!("CARGO_BIN_EXE_bestreply"));
        command.args(arguments.split(' ')).current_dir(&folder).stdin(Stdio::null());
        let output = command.stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
    let written = fs::read_to_string(folder.path().join("a.pbn")).unwrap();
    assert_eq!(written.matches("[Deal ").count(), 40);
}

#[test]
fn a_sound_deal_with_a_broken_play_is_read_with_a_warning() {
    let record = "[Deal \"N:A... K... Q... J...\"]\n[Contract \"NT\"]\n[Play \"S\"]\nSQ SA";
    let output = run_with_input("bridge read - --json", record);
    let (board, warning) = (&lines_of(&output)[0], "line 4: West is to play and does not hold SA");
    assert!(output.status.success());
    assert_eq!(String::from_utf8_lossy(&output.stderr), format!("warning: -: {warning}\n"));
    let fields = ["strain", "leader", "play", "warnings"].map(|name| board[name].clone());
    assert_eq!(fields, [json!("NT"), json!("S"), json!(["SQ"]), json!([warning])]);
}

#[test]
fn an_ending_is_played_in_its_own_strain_from_its_own_leader() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ending.pbn");
    let record = "[Deal \"N:A... K... .2.. J...\"][Declarer \"N\"][Contract \"H\"][Play \"N\"]";
    fs::write(&file, record).unwrap();
    let played =
        crate::json_with_input(&format!("bridge play {} --seat W", file.display()), "SJ\n");
    assert_eq!((&played[0]["seat"], &played[4]["tricks"]), (&json!("N"), &json!(1)));
}

#[test]
fn card_is_the_same_whether_or_not_the_hidden_hands_are_given() {
    let ask = |deal: &str| {
        json(&format!(
            "bridge card --deal {deal} --contract 3D --declarer N --auction 1D_P_3D_AP --played HQ --level 1"
        ))
    };
    let partial = "N:AK6.K2.A53.KT732_-_JT5.653.T98742.6_-";
    assert_eq!(ask(DEAL), ask(partial));
    assert_refused(
        &format!("bridge card --deal {partial} --contract 3D --declarer N"),
        "East is in view",
    );
    assert_refused(
        &format!("bridge card --deal {DEAL} --contract 3D --declarer N --auction 1S_1D"),
        "East cannot call 1D",
    );
}

#[test]
fn an_unfinished_record_is_rated_and_can_be_played() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("board.pbn");
    let record = "[Deal \"N:AQ... 43... 52... K6...\"]\n[Declarer \"E\"]\n[Contract \"1NT\"]\n[Play \"S\"]\nS2 S6 SA -\n*";
    fs::write(&file, record).unwrap();
    let rated = json(&format!("bridge rate {} --level 1 --cheat", file.display()));
    assert_eq!(
        (&rated["decisions"], &rated["recorded"]["defence"], &rated["player"]["defence"]),
        (&json!(3), &json!(1.0), &json!(0.0))
    );
    let played = crate::json_with_input(
        &format!("bridge play {} --seat S --cheat", file.display()),
        "hint\ninfo\nHA\ns2\nS5\n",
    );
    assert_eq!(played.last().unwrap()["tricks"], 0);
}

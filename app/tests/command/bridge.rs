use serde_json::json;

use crate::{assert_refused, json, lines_of, run_with_input};

const DEAL: &str = "N:AK6.K2.A53.KT732_87.QJT974.KQ.954_JT5.653.T98742.6_Q9432.A8.J6.AQJ8";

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
    std::fs::write(
        &file,
        format!("{bad}\n\n[Board \"3\"]\n[Room \"Open\"]\n[Deal \"N:A... K... Q... J...\"]\n"),
    )
    .unwrap();
    let output =
        run_with_input(&format!("bridge table {0} --output {0} --json", file.display()), "");
    assert_eq!((output.status.code(), &lines_of(&output)[0]["board"]), (Some(2), &json!(3)));
    assert!(String::from_utf8_lossy(&output.stderr).contains("line 2: SA is dealt twice"));
    let text = std::fs::read_to_string(&file).unwrap();
    assert!(text.contains(bad) && text.contains("[Room \"Open\"]") && text.contains("N NT  1"));
    std::fs::write(&file, "not bridge").unwrap();
    assert_refused(&format!("bridge read {}", file.display()), "no boards");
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
    std::fs::write(&file, record).unwrap();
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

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
    assert_eq!(
        (&table["par_ns"], &table["par_contracts"]),
        (&json!(130), &json!(["3D-N", "3D-S"]))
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

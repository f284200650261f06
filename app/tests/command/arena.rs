use std::collections::HashSet;

use serde_json::Value;

use crate::folder::Folder;
use crate::{assert_refused, json, json_with_input, run_with_input};

fn outcome(rating: &Value) -> [Value; 7] {
    ["games", "wins", "draws", "losses", "score", "elo_low", "elo_high"]
        .map(|field| rating[field].clone())
}

#[test]
fn shards_and_a_resumed_run_give_the_result_of_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let contest = "match awale medium alphabeta:depth=1,hash=1 --games 21 --seed 3";
    let whole = outcome(&json(&format!("{contest} --concurrency 1 --results {}", file("all"))));
    (1..=3).for_each(|shard| {
        _ = json(&format!("{contest} --shard {shard}/3 --results {}", file(&shard.to_string())))
    });
    assert_eq!(
        outcome(&json(&format!("merge {} {} {} {}", file("3"), file("1"), file("2"), file("1")))),
        whole
    );

    let text = std::fs::read_to_string(file("all")).unwrap();
    std::fs::write(file("all"), &text[..text.len() / 2]).unwrap();
    assert_eq!(outcome(&json(&format!("{contest} --results {}", file("all")))), whole);
    assert_eq!(std::fs::read_to_string(file("all")).unwrap().lines().count(), 22);
    for ending in ["\r", "\r\n"] {
        std::fs::write(file("saved"), text.replace('\n', ending)).unwrap();
        assert_eq!(outcome(&json(&format!("merge {}", file("saved")))), whole);
    }
    assert_refused(&format!("match awale medium easy --results {}", file("all")), "`agents`");
}

#[test]
fn results_of_version_1_open() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.jsonl");
    let header = r#"{"format":"bestreply-match","version":1,"game":"awale","seats":2,"agents":["a","b"],"seed":0,"clock":null,"random_plies":6,"openings":"0"}"#;
    let game = r#"{"index":0,"round":0,"seating":[1,0],"position":"p","moves":"1","points":[0.0,1.0],"forfeit":null,"turns":[1,1],"depths":[1,1],"seconds":[0.1,0.1]}"#;
    std::fs::write(&file, format!("\u{feff}{header}\r\n\r\n{game}")).unwrap();
    assert_eq!(json(&format!("merge {}", file.display()))["wins"], 1);
}

#[test]
fn equal_agents_at_a_table_of_three_score_a_half() {
    let ratings =
        json_with_input("match chinese-checkers --position start3 easy easy easy --games 90", "");
    assert_eq!(ratings.len(), 3);
    assert!(ratings.iter().all(|rating| (rating["score"].as_f64().unwrap() - 0.5).abs() < 0.15));
}

#[test]
fn the_engine_hears_stop_and_quit_while_a_command_waits_for_its_search() {
    for ending in ["stop", "quit"] {
        let input = format!("go depth 90\nuginewgame\ngo depth 90\n{ending}\n");
        let output = crate::run_with_input("engine awale", &input);
        assert_eq!(String::from_utf8_lossy(&output.stdout).matches("bestmove").count(), 2);
    }
}

#[test]
fn an_sprt_stops_a_lopsided_match_early() {
    let rating = json("match connect-four hard easy --sprt 0,50");
    assert!(rating["sprt"]["result"] == "H1" && rating["games"].as_u64().unwrap() < 60);
}

#[test]
fn the_ladder_rises_and_is_written_as_csv_and_svg() {
    let folder = tempfile::tempdir().unwrap();
    let [csv, svg] = ["l.csv", "l.svg"].map(|name| folder.path().join(name).display().to_string());
    let rungs = json_with_input(
        &format!("levels awale --dial 0,25,50 --games 20 --csv {csv} --svg {svg}"),
        "",
    );
    assert!(rungs.windows(2).all(|pair| pair[0]["elo"].as_f64() < pair[1]["elo"].as_f64()));
    assert_eq!(std::fs::read_to_string(csv).unwrap().lines().count(), 4);
    assert!(std::fs::read_to_string(svg).unwrap().contains("strength=50"));
}

#[test]
fn a_calibrated_dial_rises_through_the_settings_that_gain() {
    let lines = json_with_input("levels awale --calibrate --dial 0,20,40 --games 20", "");
    let dial: Vec<u64> = serde_json::from_value(lines[3]["dial"].clone()).unwrap();
    assert!(dial.len() == 9 && dial.is_sorted() && dial[0] < dial[8], "{dial:?}");
    assert!(lines[3]["elo_per_ten_points"].as_f64().unwrap() > 30.0);
}

#[test]
fn tuned_weights_load_as_an_evaluation() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("w").display().to_string();
    let tuned = json(&format!("tune awale --rounds 1 --games 30 --nodes 100 --output {file}"));
    // So few games cannot tell the two features apart.
    let weight = |name: &str| tuned["weights"][name].as_i64().unwrap();
    assert!(weight("captured") + weight("captured-late") > 0);
    let best = |game: &str| {
        std::process::Command::new(env!("CARGO_BIN_EXE_bestreply"))
            .args(["best", game, "--agent", &format!("master:depth=2,eval={file}")])
            .output()
            .unwrap()
    };
    assert!(best("awale").status.success());
    assert!(
        String::from_utf8_lossy(&best("bao").stderr)
            .contains("line 2: these weights are for `awale`")
    );
}

#[test]
fn the_engine_speaks_ugi() {
    let commands = "ugi\nisready\nposition startpos moves 1 2 1 2 1 2\nquery p1turn\nnonsense\ngo depth 3\nuginewgame\n\
                    position startpos moves 1 2 1 2 1 2 1\nquery result\nposition startpos\ngo infinite\nstop\nquit\n";
    let output = String::from_utf8(run_with_input("engine connect-four", commands).stdout).unwrap();
    let replies: Vec<_> = output
        .lines()
        .filter(|line| !["id", "option", "info"].iter().any(|word| line.starts_with(word)))
        .collect();
    assert_eq!(replies[..5], ["ugiok", "readyok", "response true", "bestmove 1", "response p1win"]);
    assert!(replies[5].starts_with("bestmove") && output.contains("info string error"));
}

#[cfg(unix)]
#[test]
fn outside_engines_play_referee_and_forfeit() {
    let folder = tempfile::tempdir().unwrap();
    let play = |game: &str, agents: [&str; 2]| {
        let results = folder.path().join("results");
        _ = std::fs::remove_file(&results);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_bestreply"));
        let output = command
            .args(["match", game, agents[0], agents[1], "--games", "2", "--json", "--results"])
            .arg(&results)
            .output()
            .unwrap();
        (crate::lines_of(&output).remove(0), std::fs::read_to_string(results).unwrap())
    };
    let ours = |level: &str| {
        format!(
            "ugi:{} engine connect-four --level {level} --seed 1,depth=8",
            env!("CARGO_BIN_EXE_bestreply")
        )
    };
    assert_eq!(play("connect-four", [&ours("master"), "random"]).0["wins"], 2);
    assert_eq!(play("unknown-to-us", [&ours("master"), &ours("easy")]).0["wins"], 2);

    for (on_go, reason) in
        [("exit", "crashed"), (":", "hung"), ("echo bestmove 99", "illegal move")]
    {
        let script = folder.path().join("engine.sh");
        let cases = format!("ugi) echo ugiok;; isready) echo readyok;; go*) {on_go};;");
        std::fs::write(&script, format!("while read line; do case $line in {cases} esac; done"))
            .unwrap();
        let (rating, results) = play(
            "connect-four",
            [&format!("ugi:sh {},depth=1,timeout=2s", script.display()), "random"],
        );
        assert!(rating["forfeits"] == 2 && results.matches(reason).count() == 2, "{results}");
    }
}

#[test]
fn a_short_match_of_six_players_sees_many_openings() {
    let folder = Folder::new();
    let warnings = folder
        .warnings("match chinese-checkers --position start6 easy easy --games 30 --results r");
    let opening = |game: &Value| game["moves"].as_str().unwrap().split(' ').take(14).collect();
    let openings: HashSet<String> = folder.lines("r")[1..].iter().map(opening).collect();
    assert_eq!((openings.len(), warnings.as_str()), (15, ""));

    folder.write("book", "1 1\n2 2\n");
    assert!(
        folder
            .warnings("match awale easy easy --games 6 --openings book")
            .contains("only 2 openings")
    );
}

#[test]
fn a_resumed_match_and_a_merge_notice_changed_weights() {
    let folder = Folder::new();
    let contest = "match awale alphabeta:depth=3,eval=w.txt medium --games 10 --results";
    folder.write("w.txt", "bestreply-weights 1 awale\ncaptured 100\n");
    let first = outcome(&folder.json(&format!("{contest} r")));
    assert_eq!(outcome(&folder.json(&format!("{contest} r"))), first);

    folder.write("w.txt", "bestreply-weights 1 awale\ncaptured -99\n");
    folder.assert_refused(&format!("{contest} r"), "w.txt has changed");
    folder.json(&format!("{contest} later"));
    folder.assert_refused("merge r later", "w.txt changed");
    assert_ne!(outcome(&folder.json(&format!("{contest} r --force"))), first);
}

#[cfg(unix)]
#[test]
fn a_resumed_match_notices_a_changed_engine_but_not_its_log() {
    use std::os::unix::fs::symlink;

    let folder = Folder::new();
    let script = format!(
        "date >> $1; exec '{}' engine awale --level easy\n",
        env!("CARGO_BIN_EXE_bestreply")
    );
    folder.write("engine.sh", &script);
    symlink("/bin/sh", folder.path("my shell")).unwrap();
    let contest = "match awale ugi:./my_shell_engine.sh_log,depth=1 easy --results r --games";
    assert_eq!(folder.json(&format!("{contest} 1"))["forfeits"], 0);
    assert_eq!(folder.json(&format!("{contest} 2"))["games"], 2);

    folder.write("engine.sh", &script.replace("easy", "hard"));
    folder.assert_refused(&format!("{contest} 2"), "engine.sh has changed");
    folder.write("engine.sh", &script);
    std::fs::remove_file(folder.path("my shell")).unwrap();
    symlink("engine.sh", folder.path("my shell")).unwrap();
    folder.assert_refused(&format!("{contest} 2"), "./my shell has changed");
}

#[test]
fn optional_rules_apply_to_the_positions_of_openings_and_of_ugi() {
    let folder = Folder::new();
    let usual = json("show tablut")["position"].as_str().unwrap().to_owned();
    folder.write(
        "book",
        &format!("{usual}\nstart moves e8-h8\ne8-h8\n{usual} +Edge-Escape +strong-king\n"),
    );
    folder.json("match tablut easy easy --rule edge-escape --openings book --games 8 --results r");
    let has_rule = |game: &&Value| game["position"].as_str().unwrap().contains("+edge-escape");
    assert_eq!(folder.lines("r")[1..].iter().filter(has_rule).count(), 8);

    folder.write("book", "start\nstart +captures=3\n");
    folder.assert_refused("match aadu-puli easy easy --rule captures=4 --openings book", "line 2");

    let escape = "position fen ........./........./..k....../........./........./........./......x../........./......... 1 0 moves c7-a7\nquery result\n";
    let reply = |engine| String::from_utf8(run_with_input(engine, escape).stdout).unwrap();
    assert_eq!(reply("engine tablut"), "response none\n");
    assert_eq!(reply("engine tablut --rule edge-escape"), "response p2win\n");
}

#[test]
fn a_merge_warns_of_any_missing_shard() {
    let folder = Folder::new();
    for shard in 1..=3 {
        folder.json(&format!(
            "match awale easy medium --games 6 --shard {shard}/3 --results {shard}"
        ));
    }
    assert_eq!(folder.warnings("merge 1 2 3"), "");
    for (parts, first) in [("1 2", 0), ("2 3", 2), ("1 3", 4)] {
        let expected = format!("2 of 6 games are missing, beginning with game {first}");
        assert!(folder.warnings(&format!("merge {parts} --json")).contains(&expected));
    }
}

#[cfg(unix)]
#[test]
fn our_engine_as_referee_refuses_an_illegal_move() {
    let folder = Folder::new();
    let cases = "ugi) echo ugiok;; isready) echo readyok;; *result) echo response none;; \
                 *p1turn) echo response true;; go*) echo bestmove 99;;";
    folder.write("cheat.sh", &format!("while read line; do case $line in {cases} esac; done"));
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_bestreply"), folder.path("ours")).unwrap();
    let rating = folder
        .json("match unknown ugi:sh_cheat.sh ugi:./ours_engine_connect-four,depth=1 --games 2");
    assert_eq!([&rating["forfeits"], &rating["losses"]], [2, 2]);
}

//! A seed gives the same moves at the first four levels in every release.
//!
//! Each row of `seeded_moves.tsv` is a whole game that the first release to have the game played
//! against itself:
//! `bestreply play GAME --position POSITION --watch --agent LEVEL --seed SEED --json`.
//! Add rows for a new game, and never change one.

use bestreply::{Dice, Limits, mix};

const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];

fn rows() -> impl Iterator<Item = [&'static str; 5]> {
    let lines = include_str!("seeded_moves.tsv").lines().skip(1);
    lines.map(|line| line.split('\t').collect::<Vec<_>>().try_into().unwrap())
}

fn replay(is_wanted: impl Fn(&str, &str) -> bool) {
    let rows: Vec<_> = rows().filter(|[game, position, ..]| is_wanted(game, position)).collect();
    assert!(!rows.is_empty());
    for [game, position, level, seed, moves] in rows {
        let mut record = bestreply_catalog::find(game).unwrap().open(position).unwrap();
        // `play` seeds an agent from the first seat that it takes.
        let seed: u64 = seed.parse().unwrap();
        let agent_seed = seed ^ mix(0);
        let mut agent =
            record.agent(&format!("{level}:hash=1").parse().unwrap(), agent_seed).unwrap();
        for (ply, pinned) in moves.split(' ').enumerate() {
            if let Some(roll) = record.roll(Dice::new(seed)) {
                assert_eq!(roll, pinned, "{game} {position}, seed {seed}, ply {ply}");
                continue;
            }
            let report = agent.search(&record, &Limits::default(), &mut |_| {}).unwrap();
            assert_eq!(
                report.best_move, pinned,
                "{game} {position}, {level}, seed {seed}, ply {ply}"
            );
            record.play(pinned).unwrap();
        }
        assert!(record.outcome().is_some(), "{game} {position}, {level}, seed {seed}");
    }
}

#[test]
fn the_games_for_two_keep_their_moves() {
    replay(|game, _| game != "chinese-checkers");
}

#[test]
fn chinese_checkers_keeps_its_moves_at_small_tables() {
    replay(|game, position| game == "chinese-checkers" && position < "start5");
}

#[test]
fn chinese_checkers_keeps_its_moves_at_large_tables() {
    replay(|game, position| game == "chinese-checkers" && position >= "start5");
}

#[test]
fn every_level_of_every_game_is_pinned_at_every_table_size() {
    for game in bestreply_catalog::games() {
        for (seats, level) in
            game.players.clone().flat_map(|seats| LEVELS.map(|level| (seats, level)))
        {
            let is_pinned = |[id, position, agent, ..]: [&str; 5]| {
                id == game.id && agent == level && game.open(position).unwrap().seats() == seats
            };
            assert!(rows().any(is_pinned), "{} for {seats} at {level}", game.id);
        }
    }
}

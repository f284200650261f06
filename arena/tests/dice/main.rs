//! Matches, tuning and UGI in a game with dice.

mod three_players;

use bestreply::Limits;
use bestreply_anygame::{AnyGame, AnyRecord, SavedGame};
use bestreply_arena::{Entrant, GameResult, Match, Openings, Tuner, serve_ugi};
use bestreply_ur::Ur;

fn start() -> AnyRecord {
    AnyGame::of::<Ur>().open("start").unwrap()
}

fn contest(agents: [&str; 2], games: u64) -> Match {
    let entrants = agents.map(|agent| Entrant::parse(agent).unwrap()).to_vec();
    Match::new(Openings::random(start()), entrants).unwrap().games(games).concurrency(1)
}

/// The first roll of each of the first 40 turns.
fn luck(game: &GameResult) -> Vec<&str> {
    let (mut record, mut last_seat) = (start(), None);
    let opens_turn = |mv: &&str| {
        let seat = Some(record.to_move());
        record.play(mv).unwrap();
        std::mem::replace(&mut last_seat, seat) != seat
    };
    game.moves.split(' ').filter(opens_turn).take(40).collect()
}

#[test]
fn both_halves_of_a_pair_get_the_same_dice_and_other_pairs_do_not() {
    let contest = contest(["hard:hash=1", "random"], 30);
    let games = contest.run().unwrap();
    for pair in games.chunks(2) {
        assert!(pair[0].moves != pair[1].moves && pair[0].forfeit.is_none());
        assert_eq!(luck(&pair[0]), luck(&pair[1]));
        let choices = pair[0].moves.split(' ').filter(|mv| !mv.starts_with('r')).count();
        assert!(pair[0].turns.iter().sum::<u32>() as usize <= choices);
    }
    assert_ne!(luck(&games[0])[10..], luck(&games[2])[10..]);
    assert!(contest.ratings(&games)[0].score > 0.8);
}

#[test]
fn searches_that_would_take_the_dice_for_a_player_are_refused() {
    for agent in ["alphabeta", "maxn"] {
        let error = contest([agent, "easy"], 2).run().unwrap_err().to_string();
        assert!(error.contains("has dice") && error.contains("expectimax"), "{error}");
    }
    let error = start().solve(&"alphabeta".parse().unwrap(), &Limits::default()).unwrap_err();
    assert!(error.to_string().contains("has dice"));
}

#[test]
fn the_keys_of_expectimax_change_its_work_and_not_its_score() {
    let mut record = start();
    record.play_all("r4 0 r3 0 r2 0 r2").unwrap();
    let [fast, slower @ ..] = ["", "star2=off", "star1=off", "table=off"].map(|key| {
        let spec = format!("expectimax:depth=5,hash=1,{key}").parse().unwrap();
        record.agent(&spec, 0).unwrap().search(&record, &Limits::default(), &mut |_| {}).unwrap()
    });
    assert!(slower.iter().all(|slow| slow.score == fast.score && slow.nodes > fast.nodes));
}

#[test]
fn a_saved_game_keeps_its_rolls() {
    let mut record = start();
    record.play_all("r4 0 r0 pass r2").unwrap();
    let text = SavedGame::new(&record, vec!["human".into(), "hard".into()]).to_string();
    let read = text.parse::<SavedGame>().unwrap().replay(&AnyGame::of::<Ur>()).unwrap();
    assert_eq!(read.position(), "0,0,0,0,0,0,4/0,0,0,0,0,0,0 1 2");
}

#[test]
fn tuning_finds_that_progress_and_the_safe_square_are_good() {
    let game = AnyGame::of::<Ur>();
    let tuner = Tuner::new(&game, Openings::random(start())).unwrap();
    let weights = tuner.rounds(2).games(100).nodes(60).run(|| {}).unwrap();
    let lead = |text: &str| weights.apply(&game.open(text).unwrap().features(0));
    assert!(lead("0,0,0,0,0,15,15/0,0,0,0,0,0,0 0 -") > 200, "{weights}");
    assert!(lead("0,0,0,0,0,0,8/0,0,0,0,0,0,7 1 -") > lead("0,0,0,0,0,0,7/0,0,0,0,0,0,8 1 -"));
}

#[test]
fn an_engine_takes_rolls_as_moves_and_chooses_none() {
    let script = ["go depth 2", "position startpos moves r4 0 r0", "go depth 2"];
    let (input, mut output) = (script.into_iter().map(|line| Ok(line.into())), Vec::new());
    serve_ugi((&AnyGame::of::<Ur>(), start()), "master".parse().unwrap(), 0, input, &mut output)
        .unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.starts_with("info string error: the dice are due"), "{output}");
    assert!(output.ends_with("bestmove pass\n"), "{output}");
}

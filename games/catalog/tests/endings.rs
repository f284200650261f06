//! Every game says why it ended.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use bestreply::{
    Ending, Evaluator, Game, Outcome, ParseError, Playable, Record, Repetition, Rng, Seat,
};
use bestreply_anygame::AnyRecord;

fn played(game: &str, position: &str, moves: &str) -> AnyRecord {
    let mut record = bestreply_catalog::find(game).unwrap().open(position).unwrap();
    record.play_all(moves).unwrap();
    record
}

fn sentence(ending: &Ending) -> String {
    ending.sentence(|seat| ["First", "Second"][seat].into())
}

fn marked(record: &AnyRecord) -> Vec<String> {
    let cells = record.diagram().cells;
    record.ending().unwrap().cells.iter().map(|&index| cells[index].name.clone()).collect()
}

/// Whether an ending is of a kind that the recorded games name.
fn is_of_kind(ending: &Ending, kind: &str) -> bool {
    let says = |words| ending.reason.contains(words);
    match () {
        // These leave no move either, and the records have them both ways.
        () if says("lost every piece") || says("board was full") => {
            ["decided", "blocked"].contains(&kind)
        }
        () if says("no move left") => kind == "blocked",
        () if says("captured nothing") || says("rounds were played") => kind == "limit",
        () if says("same position") => kind == "repetition",
        () => kind == "decided",
    }
}

#[test]
fn each_recorded_game_gives_the_kind_of_reason_that_was_recorded() {
    let mut checked = 0;
    for game in bestreply_catalog::games() {
        let table =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{}/tests/games.tsv", game.id));
        for line in std::fs::read_to_string(table).unwrap_or_default().lines().skip(1) {
            let row: Vec<&str> = line.split('\t').collect();
            let ending = played(game.id, row[0], row[1]).ending().unwrap();
            assert!(is_of_kind(&ending, row[4]), "{} at {}: {ending:?}", game.id, row[2]);
            checked += 1;
        }
    }
    assert!(checked >= 274, "{checked}");
}

#[test]
fn every_game_has_words_of_its_own_and_a_score_for_every_seat_or_none() {
    let mut rng = Rng::new(1);
    for game in bestreply_catalog::games() {
        let mut record = game.open("start").unwrap();
        while record.outcome().is_none() {
            assert_eq!(record.ending(), None);
            let moves = record.legal_moves();
            record.play(&moves[rng.below(moves.len())]).unwrap();
        }
        let ending = record.ending().unwrap();
        assert!(!ending.reason.contains("ended the game with"), "{}", game.id);
        assert!([0, record.seats()].contains(&ending.scores.len()), "{}", game.id);
        assert!(ending.cells.iter().all(|&cell| cell < record.diagram().cells.len()));
    }
}

#[test]
fn the_final_count_of_awale_includes_the_seeds_left_in_each_row() {
    let moves = "2 1 5 3 4 1 3 6 1 2 6 2 3 3 4 6 1 5 2 6 5 3 6 3 3 2 6 4 4 5 2 1 5 1 6 4 3 5 6 6";
    let ending = played("awale", "start", moves).ending().unwrap();
    assert_eq!(
        (sentence(&ending), ending.scores),
        ("First had no move left.".into(), vec![25, 23])
    );
}

#[test]
fn connect_four_marks_the_winning_line() {
    let record = played("connect-four", "start", "1 2 2 3 3 4 3 4 4 7 4");
    assert_eq!(sentence(&record.ending().unwrap()), "First made four in a row.");
    let cells = record.diagram().cells;
    let place = |index: &usize| (cells[*index].x / 2, cells[*index].y);
    let line: Vec<_> = record.ending().unwrap().cells.iter().map(place).collect();
    assert_eq!(line, [(3, 2), (2, 3), (1, 4), (0, 5)]);
}

#[test]
fn the_mill_that_took_the_last_piece_and_the_king_in_his_corner_are_marked() {
    let mill = played("nine-mens-morris", "xx./.../.../..o..x/oo./.../... 0 0 0 0", "g4-g7xc4");
    assert_eq!(marked(&mill), ["a7", "d7", "g7"]);
    let board =
        "....K..../........./........./........./........./........./........./..x....../.........";
    assert_eq!(marked(&played("tablut", &format!("{board} 1 0"), "e9-a9")), ["a9"]);
}

#[test]
fn bao_says_where_left_and_right_lead() {
    let start = played("bao", "start", "");
    assert_eq!(start.caption("A6L").unwrap(), "Sow to your left, into A5");
    let reply = played("bao", "start", "A6L");
    assert_eq!(reply.caption("a5R").unwrap(), "Capture, and sow from your right end, a8");
}

/// A user's game that says nothing of its end: it is over once a seat puts coins in the pot.
#[derive(Clone, Default, Hash)]
struct Pot {
    coins: u8,
    turn: Seat,
}

impl Game for Pot {
    type Move = u8;
    const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(2));

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend([0, 3]);
    }
    fn play(&mut self, coins: u8) {
        *self = Self { coins, turn: 1 - self.turn };
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.coins > 0).then(|| Outcome::payoffs([-3, 3]))
    }
}

impl Playable for Pot {
    const ID: &'static str = "pot";

    fn classic() -> impl Evaluator<Self> {
        |_: &Self, _| 0
    }
}

impl fmt::Display for Pot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.coins, self.turn)
    }
}

impl FromStr for Pot {
    type Err = ParseError;

    fn from_str(_: &str) -> Result<Self, ParseError> {
        Ok(Self::default())
    }
}

#[test]
fn a_game_with_no_words_of_its_own_gets_its_last_move_or_repetition_and_its_payoffs() {
    let ending = |moves: [u8; 2]| {
        let mut record = Record::new(Pot::default());
        moves.into_iter().for_each(|mv| record.play(mv).unwrap());
        let ending = record.ending().unwrap();
        (sentence(&ending), ending.scores)
    };
    assert_eq!(ending([0, 3]), ("Second ended the game with 3.".into(), vec![-3, 3]));
    assert_eq!(ending([0, 0]), ("The same position arose 2 times.".into(), vec![]));
}

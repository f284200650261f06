//! The rules of the Royal Game of Ur.

use bestreply_games_testkit::{
    assert_refused, check_conformance, check_damaged, check_perft, legal, played, position,
};
use bestreply_gametree::{Evaluator, Game, Outcome, Playable, Record};
use bestreply_ur::{Classic, Ur};

const PERFT: &str = include_str!("perft.tsv");

fn after(start: &str, moves: &str) -> String {
    played::<Ur>(start, moves).position().to_string()
}

#[test]
fn perft_counts_match() {
    check_perft::<Ur>(PERFT);
}

#[test]
fn conforms_under_every_evaluation() {
    check_conformance::<Ur>(PERFT);
}

#[test]
fn damaged_positions_are_refused_or_playable() {
    check_damaged::<Ur>(PERFT);
}

#[cfg(feature = "serde")]
#[test]
fn serde_round_trips() {
    bestreply_games_testkit::check_serde::<Ur>();
}

#[test]
fn the_solved_positions_have_the_moves_that_are_listed() {
    let rows: Vec<_> = include_str!("solved.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 400);
    for (text, chances) in rows.iter().map(|row| row.split_once('\t').unwrap()) {
        let mut listed: Vec<_> = chances.split(' ').filter_map(|c| c.split(':').next()).collect();
        listed.sort_unstable();
        assert_eq!(legal::<Ur>(text), listed.join(" "), "{text}");
    }
}

#[test]
fn the_rolls_are_those_of_four_two_sided_dice() {
    let game = Ur::default();
    let rolls = Record::new(game).legal_moves().into_iter();
    let weights: Vec<_> =
        rolls.map(|roll| format!("{roll}:{}", game.chance_weight(roll))).collect();
    assert_eq!(weights.join(" "), "r0:1 r1:4 r2:6 r3:4 r4:1");
}

#[test]
fn a_rosette_gives_another_turn_and_a_zero_passes() {
    assert_eq!(after("start", "r4 0"), "0,0,0,0,0,0,4/0,0,0,0,0,0,0 0 -");
    assert_eq!(after("start", "r4 0 r0 pass r3 0"), "0,0,0,0,0,0,4/0,0,0,0,0,0,3 0 -");
}

#[test]
fn only_the_middle_row_captures_and_its_rosette_is_safe() {
    let board = "0,0,0,0,0,0,5/0,0,0,0,2,7,8";
    assert_eq!(after(&format!("{board} 0 2"), "5"), "0,0,0,0,0,0,7/0,0,0,0,0,2,8 1 -");
    assert_eq!(after(&format!("{board} 0 2"), "0"), "0,0,0,0,0,2,5/0,0,0,0,2,7,8 1 -");
    assert_eq!(legal::<Ur>(&format!("{board} 0 3")), "0");
}

#[test]
fn the_last_piece_needs_the_exact_roll_and_wins() {
    let start = "13,15,15,15,15,15,15/0,0,0,0,0,0,0 0 -";
    assert_eq!(legal::<Ur>(&after(start, "r3")), "pass");
    assert_eq!(played::<Ur>(start, "r2 13").outcome(), Some(Outcome::win(0)));
    assert_eq!(after(start, "r2 13"), "15,15,15,15,15,15,15/0,0,0,0,0,0,0 1 -");
}

#[test]
fn the_classic_evaluation_is_the_difference_of_the_sums_of_the_squares() {
    let game = position::<Ur>("0,4,14,15,15,15,15/2,6,8,12,15,15,15 0 3");
    assert_eq!([0, 1].map(|seat| Classic.score(&game, seat)), [78 - 73, 73 - 78]);
}

#[test]
fn the_board_shows_pieces_stacks_rosettes_and_dice() {
    let drawn = position::<Ur>("0,0,0,1,8,14,15/0,0,0,0,0,1,6 1 3").diagram().to_string();
    let expected = [
        "    +   ·   ·   o  (5) (0)  +   ·",
        "    4*  3   2   1   0  15  14* 13",
        "    ·   o   ·   x   ·   ·   ·   ·",
        "    5   6   7   8*  9  10  11  12",
        "    +   ·   ·   x  (3) (1)  x   ·",
        "    4*  3   2   1   0  15  14* 13",
        "Seat 0: 1 home",
        "Seat 1: 0 home",
        "Dice: 1 1 1 0",
    ];
    assert_eq!(drawn.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_refused::<Ur>("0,0,0,0,0,0,16/0,0,0,0,0,0,0 0 -", "no square 16");
    assert_refused::<Ur>("0,0,0,0,0,3,3/0,0,0,0,0,0,0 0 -", "two pieces on square 3");
    assert_refused::<Ur>("0,0,0,0,0,0,9/0,0,0,0,0,0,9 0 -", "both seats have a piece on square 9");
    assert_refused::<Ur>("0,0,0,0,0,0,0/0,0,0,0,0,0,0 0 5", "the roll");
    assert_refused::<Ur>("15,15,15,15,15,15,15/15,15,15,15,15,15,15 0 -", "every piece home");
}

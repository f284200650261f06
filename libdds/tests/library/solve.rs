use dds::*;

use crate::{NO_TRUMP, SOUTH, boards, list, position};

/// North takes three tricks by starting with a top spade, and two by starting with the small one.
fn blocked() -> Position<PbnText> {
    position("N:AK2... 43.2.. Q.43.. 65.A..", NO_TRUMP, 0, "")
}

/// Each entry's suit, rank, equals and score.
fn entries(answer: &FutureTricks) -> Vec<[i32; 4]> {
    let entry = |at| [answer.suits, answer.ranks, answer.equals, answer.scores].map(|of| of[at]);
    (0..answer.cards as usize).map(entry).collect()
}

fn solve(position: Position<PbnText>, target: i32, solutions: i32, mode: i32) -> FutureTricks {
    let mut answer = FutureTricks::default();
    assert_eq!(SolveBoardPBN(position, target, solutions, mode, Some(&mut answer), 0), 1);
    answer
}

const KING: i32 = 1 << 13;

#[test]
fn each_target_and_number_of_solutions_has_its_own_answer() {
    let cards = |target, solutions| entries(&solve(blocked(), target, solutions, 1));
    let (top, low) = (|score| [0, 14, KING, score], |score| [0, 2, 0, score]);
    assert_eq!(cards(-1, 1), [top(3)]);
    assert_eq!(cards(-1, 2), [top(3)]);
    assert_eq!(cards(0, 1), [top(0)]);
    assert_eq!(cards(0, 2), [top(0), low(0)]);
    assert_eq!(cards(1, 2), [top(1), low(1)]);
    assert_eq!(cards(3, 2), [top(3)]);
    for target in [-1, 0, 3] {
        assert_eq!(cards(target, 3), [top(3), low(2)]);
    }
}

#[test]
fn a_target_out_of_reach_gives_no_card() {
    let hopeless = position("N:32... AK... 54... QJ...", NO_TRUMP, 0, "");
    for (target, score) in [(1, 0), (2, -1)] {
        let answer = solve(hopeless, target, 2, 1);
        assert_eq!((answer.cards, answer.scores[0]), (0, score));
    }
}

#[test]
fn mode_zero_leaves_a_forced_card_unscored_except_in_the_last_trick() {
    let forced = position("N:A9... 43... 52... 76...", NO_TRUMP, 1, "");
    assert_eq!(entries(&solve(forced, -1, 3, 0)), [[0, 4, 1 << 3, -2]]);
    assert_eq!(entries(&solve(forced, -1, 3, 2)), [[0, 4, 1 << 3, 0]]);
    let last = position("N:2... A... 3... 4...", NO_TRUMP, 0, "");
    assert_eq!(entries(&solve(last, 1, 1, 0)), [[0, 2, 0, 0]]);
    let last_card = position("N:... ... ... 4...", NO_TRUMP, 0, "S2 SA S3");
    assert_eq!(entries(&solve(last_card, -1, 1, 0)), [[0, 4, 0, 1]]);
}

#[test]
fn a_card_on_the_table_parts_a_sequence() {
    let finesse = position("N:AQ... 43... 5... 6...", NO_TRUMP, SOUTH, "S2 SK");
    assert_eq!(entries(&solve(finesse, -1, 3, 1)), [[0, 14, 0, 2], [0, 12, 0, 1]]);
}

#[test]
fn equal_scores_come_as_winner_then_cover_then_lowest() {
    let second_hand = position("N:AJ972... KT6.32.. Q83.54.. 5.876..", NO_TRUMP, 3, "S4");
    assert_eq!(solve(second_hand, 0, 2, 1).ranks[..5], [14, 7, 2, 9, 11]);
}

#[test]
fn a_revoke_on_the_table_stands() {
    let ruffed = position("N:K... 2... 43... 65...", 1, 0, "SA H2");
    assert_eq!(entries(&solve(ruffed, -1, 3, 1)), [[0, 4, 1 << 3, 1]]);
}

#[test]
fn bad_input_gets_its_code() {
    let code = |position, [target, solutions, mode, thread]: [i32; 4]| {
        SolveBoardPBN(position, target, solutions, mode, Some(&mut FutureTricks::default()), thread)
    };
    let numbers = [
        ([4, 1, 1, 0], -3),
        ([-2, 1, 1, 0], -5),
        ([14, 1, 1, 0], -7),
        ([0, 0, 1, 0], -8),
        ([0, 4, 1, 0], -9),
        ([0, 1, 1, -1], -15),
        ([0, 1, 1, 9999], -15),
        ([0, 1, -1, 0], -16),
        ([0, 1, 3, 0], -17),
    ];
    for (numbers, expected) in numbers {
        assert_eq!(code(blocked(), numbers), expected, "{numbers:?}");
    }
    let too_many = "N:AKQJT98765432.2.. .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
    for (hands, trump, first, trick, expected) in [
        ("N:... ... ... ...", 0, 0, "", -2),
        ("N:A... A... 2... 3...", 0, 0, "", -4),
        (too_many, 0, 0, "", -10),
        ("N:... A... 2... 3...", 0, 0, "SA", -13),
        ("N:AK... ... 2... 3...", 0, 0, "", -14),
        ("N:... A... 2... 3...", 0, 0, "", -14),
        ("N:A... K... 2... 3...", 5, 0, "", -18),
        ("N:A... K... 2... 3...", 0, 4, "", -19),
        ("A... K... 2... 3...", 0, 0, "", -99),
        ("N:A... K... 2... 3... 4...", 0, 0, "", -99),
    ] {
        assert_eq!(code(position(hands, trump, first, trick), [-1, 1, 1, 0]), expected, "{hands}");
    }
    assert_eq!(code(Position { trick_ranks: [0, 2, 0], ..blocked() }, [-1, 1, 1, 0]), -12);
    assert_eq!(SolveBoardPBN(blocked(), -1, 1, 1, None, 0), -1);
}

#[test]
fn a_batch_solves_its_sound_boards_and_reports_a_bad_one() {
    let mut boards = boards(&[blocked(), Position { trump: 9, ..blocked() }, blocked(), blocked()]);
    boards.solutions[3] = 2;
    let mut solved = list(&[FutureTricks { cards: 7, ..FutureTricks::default() }]);
    assert_eq!(SolveAllBoards(Some(&boards), Some(&mut solved)), -18);
    let cards: Vec<_> = solved.items[..5].iter().map(|answer| answer.cards).collect();
    assert_eq!((solved.count, cards), (4, vec![2, 0, 2, 1, 0]));

    assert_eq!(SolveAllChunks(Some(&boards), Some(&mut solved), 0), -301);
    for (count, code) in [(0, 1), (201, -101), (-1, -1)] {
        boards.positions.count = count;
        assert_eq!(SolveAllBoards(Some(&boards), Some(&mut solved)), code);
    }
}

#[test]
fn threads_may_solve_while_another_changes_the_settings() {
    let expected = entries(&solve(blocked(), -1, 3, 1));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let (boards, mut solved) =
                    (boards(&[blocked(); 3]), list(&[FutureTricks::default()]));
                for _ in 0..25 {
                    assert_eq!(entries(&solve(blocked(), -1, 3, 1)), expected);
                    assert_eq!(SolveAllBoards(Some(&boards), Some(&mut solved)), 1);
                    assert_eq!(entries(&solved.items[2]), expected);
                }
            });
        }
        for threads in 0..25 {
            SetResources(50, threads % 3);
            FreeMemory();
        }
    });
}

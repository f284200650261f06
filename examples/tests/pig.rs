//! Pig against its known value, and the search against Pig solved.

use super::*;

/// The mover's chance of winning under best play, by its score, its rival's and the stake.
struct Solved {
    goal: u8,
    chances: Vec<f64>,
}

impl Solved {
    /// Value iteration through the game's own rules. Scores never fall, so high ones come first.
    fn new(goal: u8) -> Self {
        let mut solved = Self { goal, chances: vec![0.5; usize::from(goal).pow(3)] };
        let mut pairs: Vec<_> = (0..goal).flat_map(|a| (0..=a).map(move |b| [a, b])).collect();
        pairs.sort_by_key(|[a, b]| std::cmp::Reverse(a + b));
        for banked in pairs {
            while solved.sweep(banked, 0).max(solved.sweep(banked, 1)) > 1e-7 {}
        }
        solved
    }

    /// Updates one turn's positions, and returns how far the start of the turn moved.
    fn sweep(&mut self, banked: [u8; 2], turn: Seat) -> f64 {
        let mut change = 0.0;
        for at_stake in (0..self.goal - banked[turn]).rev() {
            let game = Pig { banked, turn, at_stake, ..Pig::to(self.goal) };
            let hold = if at_stake > 0 { self.after(&game, Move::Hold) } else { 0.0 };
            let (best, index) = (self.after(&game, Move::Roll).max(hold), self.index(&game));
            change = (std::mem::replace(&mut self.chances[index], best) - best).abs();
        }
        change
    }

    fn index(&self, game: &Pig) -> usize {
        let digits = [game.banked[game.turn], game.banked[1 - game.turn], game.at_stake];
        digits
            .into_iter()
            .fold(0, |index, digit| index * usize::from(self.goal) + usize::from(digit))
    }

    /// The chance of whoever plays `mv`.
    fn after(&self, game: &Pig, mv: Move) -> f64 {
        let mut next = game.clone();
        next.play(mv);
        let chance = match next.outcome() {
            Some(_) => 1.0,
            None if next.is_chance() => {
                (1..=6).map(|pips| self.after(&next, Move::Face(pips)) / 6.0).sum()
            }
            None => self.chances[self.index(&next)],
        };
        if next.turn == game.turn { chance } else { 1.0 - chance }
    }
}

#[test]
fn the_first_player_wins_as_often_as_neller_and_presser_found() {
    let chance = Solved::new(100).after(&Pig::to(100), Move::Roll);
    assert_eq!(format!("{:.2}", 100.0 * chance), "53.06");
}

#[test]
fn a_deep_search_of_a_short_game_finds_the_true_chances() {
    let (solved, options) = (Solved::new(25), bestreply::ExpectimaxOptions::default().lines(2));
    let mut engine = Expectimax::with_options(|_: &Pig, _| 0, options).unwrap();
    for (banked, at_stake) in [([0, 0], 2), ([0, 0], 22), ([3, 20], 12), ([12, 2], 9)] {
        let game = Pig { banked, at_stake, ..Pig::to(25) };
        let report = engine.search(&game, Limits::depth(45)).unwrap();
        assert_eq!(report.lines.len(), 2);
        for line in report.lines {
            let truth = 2000.0 * solved.after(&game, line.first_move) - 1000.0;
            assert!((f64::from(line.score.value()) - truth).abs() < 1.0, "{line:?}: {truth}");
        }
    }
}

#[test]
fn the_evaluation_holds_at_about_twenty() {
    let mut engine = Expectimax::new(lead);
    let mut choice = |at_stake| {
        engine.search(&Pig { at_stake, ..Pig::to(100) }, Limits::depth(4)).unwrap().best_move
    };
    assert_eq!([10, 15, 28].map(&mut choice), [Move::Roll, Move::Roll, Move::Hold]);
}

#[test]
fn the_example_runs() {
    main().unwrap();
}

//! Averages are taken of what scores are worth, on the evaluator's scale.

use bestreply_expectimax::Expectimax;
use bestreply_gametree::{Agent, Evaluator, Game, Limits, Outcome, SearchError, Seat, Tuning};

/// Seat 0 takes 400, or tosses a coin for 3,000 or -100. Then it either stops there, or both seats
/// wait for ever with that much as the evaluation.
#[derive(Clone, Hash)]
struct Bet {
    pays_out: bool,
    is_tossing: bool,
    holding: Option<i16>,
}

const SAFE: i16 = 400;
const TOSS: i16 = 0;

impl Game for Bet {
    type Move = i16;
    const HAS_CHANCE: bool = true;

    fn to_move(&self) -> Seat {
        0
    }
    fn is_chance(&self) -> bool {
        self.is_tossing
    }
    fn moves(&self, moves: &mut Vec<i16>) {
        match (self.holding, self.is_tossing) {
            (Some(held), _) => moves.push(held),
            (None, true) => moves.extend([3000, -100]),
            (None, false) => moves.extend([SAFE, TOSS]),
        }
    }
    fn play(&mut self, mv: i16) {
        (self.is_tossing, self.holding) = (mv == TOSS, Some(mv).filter(|&mv| mv != TOSS));
    }
    fn outcome(&self) -> Option<Outcome> {
        self.holding.filter(|_| self.pays_out).map(|held| Outcome::payoffs([held, -held]))
    }
}

struct Holding(i32, Option<i32>);

impl Evaluator<Bet> for Holding {
    fn score(&self, game: &Bet, _seat: Seat) -> i32 {
        game.holding.unwrap_or(0).into()
    }
    fn tuning(&self, _game: &Bet) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.win_value, tuning.curve) = (self.0, self.1);
        tuning
    }
}

fn best(pays_out: bool, evaluator: Holding) -> Result<(i16, i32), SearchError> {
    let game = Bet { pays_out, is_tossing: false, holding: None };
    let report = Expectimax::new(evaluator).search(&game, Limits::depth(2))?;
    Ok((report.best_move, report.score.value()))
}

#[test]
fn payoffs_are_averaged_as_they_are_and_must_fit_the_scale() {
    assert_eq!(best(true, Holding(3000, None)), Ok((TOSS, 1450)));
    let refusal = best(true, Holding(1000, None)).unwrap_err().to_string();
    assert!(refusal.contains("payoff of 3000") && refusal.contains("win_value"), "{refusal}");
}

#[test]
fn a_payoff_beyond_the_scale_ends_a_sliced_search_too() {
    let mut computer = Expectimax::new(Holding(1000, None)).sliced();
    let game = Bet { pays_out: true, is_tossing: false, holding: None };
    computer.start(&game, Limits::depth(2)).unwrap();
    let refusal = (0..99).find_map(|_| computer.step_nodes(1).err()).unwrap();
    assert!(refusal.to_string().contains("payoff of 3000") && !computer.is_searching());
}

#[test]
fn a_curve_keeps_a_near_win_from_outweighing_a_good_chance() {
    assert_eq!(best(false, Holding(3000, None)), Ok((TOSS, 1450)));
    // The toss is worth (0.969 - 0.129) / 2 of a win, and the safe choice 0.462.
    assert_eq!(best(false, Holding(1000, Some(768))), Ok((SAFE, 400)));
}

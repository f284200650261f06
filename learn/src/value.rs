//! Between scores and values, which run from -1 for a loss to 1 for a win.
//!
//! The curve needs only a square root, which every machine rounds alike, so a seed repeats.

use bestreply::{Game, Outcome, Rng, Score, Tuning};
use bestreply_network::parts::Model;

use crate::LearnError;

/// With this scale a score of 400 is worth 73% of a point, as in a tuned evaluation.
const USUAL_SCALE: i32 = 768;
const LEAST_PAYOFF_SCALE: f64 = 4.0;
const SURVEYED_GAMES: usize = 200;
const SURVEYED_PLIES: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Values {
    /// The score of a network's output of 1.
    pub(crate) scale: i32,
    /// Where on the curve an output of 0 lies: at an even share of the point.
    even: f32,
    has_payoffs: bool,
}

impl Values {
    /// Measures a game's payoffs, if it has any, by random play.
    pub(crate) fn of<G: Game>(start: &G) -> Result<Self, LearnError> {
        let (mut rng, mut scratch, mut payoffs) = (Rng::new(0), Vec::new(), Vec::new());
        for _ in 0..SURVEYED_GAMES {
            let mut game = start.clone();
            for _ in 0..SURVEYED_PLIES {
                let open = game.outcome().is_none();
                match open.then(|| game.random_move(&mut rng, &mut scratch)).flatten() {
                    Some(mv) => game.play(mv),
                    None => break,
                }
            }
            if let Some(end) =
                game.outcome().filter(|&end| end.winner().is_none() && end != Outcome::DRAW)
            {
                payoffs.extend((0..game.seats()).map(|seat| end.score(&game, seat, 0).value()));
            }
        }
        let mut teams: Vec<_> = (0..start.seats()).map(|seat| start.team(seat)).collect();
        teams.sort_unstable();
        teams.dedup();
        // A search with dice averages scores with wins and losses, and takes 0 to lie halfway.
        Self::new(&payoffs, if G::HAS_CHANCE { 2 } else { teams.len() })
    }

    pub(crate) fn new(payoffs: &[i32], sides: usize) -> Result<Self, LearnError> {
        if payoffs.iter().all(|&payoff| payoff == 0) {
            let share = 2.0 / sides.max(2) as f32 - 1.0;
            return Ok(Self {
                scale: USUAL_SCALE,
                has_payoffs: false,
                even: share / (1.0 - share * share).sqrt(),
            });
        }
        let squares: f64 = payoffs.iter().map(|&payoff| f64::from(payoff).powi(2)).sum();
        let typical = (squares / payoffs.len() as f64).sqrt();
        if typical < LEAST_PAYOFF_SCALE {
            return Err(LearnError::Setting(format!(
                "the game's payoffs are about {typical:.1}, too small for whole-number scores to \
                 tell positions apart; multiply them by 100"
            )));
        }
        Ok(Self {
            scale: (2.0 * typical).min(Model::MAX_SCALE.into()) as i32,
            even: 0.0,
            has_payoffs: true,
        })
    }

    /// Tells a search with dice how to average a network's scores.
    pub(crate) fn set_averaging(self, tuning: &mut Tuning) {
        match self.has_payoffs {
            true => tuning.win_value = i16::MAX.into(),
            false => tuning.curve = Some(self.scale),
        }
    }

    pub(crate) fn of_output(self, output: f32) -> f32 {
        let x = output + self.even;
        x / (1.0 + x * x).sqrt()
    }

    /// The value of a score, of which each unit is `unit` of a network's output.
    pub(crate) fn of_foreign_score(self, score: i32, unit: f32) -> f32 {
        match score.abs() > Score::MAX_ESTIMATE {
            true => score.signum() as f32,
            false => self.of_output(score as f32 * unit),
        }
    }

    pub(crate) fn of_score(self, score: i32) -> f32 {
        self.of_foreign_score(score, 1.0 / self.scale as f32)
    }

    /// The unit at which the scores of a written evaluation best foretell the games' ends.
    pub(crate) fn fit_unit(self, scores_and_ends: &[(i32, f32)]) -> f32 {
        let error = |&unit: &f32| -> f32 {
            let miss = |&(score, end): &(i32, f32)| self.of_foreign_score(score, unit) - end;
            scores_and_ends.iter().map(miss).map(|miss| miss * miss).sum()
        };
        let units = std::iter::successors(Some(1e-6f32), |unit| Some(unit * 1.25));
        let errors = units.take_while(|&unit| unit < 4.0).map(|unit| (error(&unit), unit));
        errors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_payoffs_get_the_largest_scale() {
        let payoffs = [Score::MAX_ESTIMATE, -Score::MAX_ESTIMATE];
        assert_eq!(Values::new(&payoffs, 2).unwrap().scale, Model::MAX_SCALE);
    }
}

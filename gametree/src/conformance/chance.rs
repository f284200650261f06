//! Checks of a game's chance events, and of the scale on which their results are averaged.

use super::{Finding, ensure, moves_of};
use crate::{Evaluator, Game, Score};

pub(super) fn check_rolls<G: Game>(game: &G) -> Finding {
    if !game.is_chance() {
        return Ok(());
    }
    ensure!(G::HAS_CHANCE, Chance, "`is_chance` is true, but `HAS_CHANCE` is not set");
    let mut total = 0;
    for roll in moves_of(game) {
        let weight = game.chance_weight(roll);
        ensure!(weight > 0, Chance, "{roll:?} has a `chance_weight` of 0; leave it out of `moves`");
        total += u64::from(weight);
    }
    let most = u64::from(u32::MAX);
    ensure!(total <= most, Chance, "the weights of the rolls add up to {total}, over {most}");
    Ok(())
}

pub(super) fn check_stakes<G: Game>(game: &G, evaluator: &impl Evaluator<G>) -> Finding {
    if !G::HAS_CHANCE {
        return Ok(());
    }
    let tuning = evaluator.tuning(game);
    let (win, most) = (tuning.win_value, Score::MAX_ESTIMATE);
    ensure!((1..=most).contains(&win), ScoreRange, "`win_value` is {win}, not 1 to {most}");
    for seat in 0..game.seats() {
        let score = match game.outcome() {
            Some(outcome) if outcome.winner().is_none() => outcome.score(game, seat, 0).value(),
            None if tuning.curve.is_none() => evaluator.score(game, seat),
            _ => continue,
        };
        ensure!(
            (-win..=win).contains(&score),
            ScoreRange,
            "seat {seat} scores {score}, yet a win is worth {win}; raise `Tuning::win_value`"
        );
    }
    Ok(())
}

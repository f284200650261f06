//! Checks of an evaluator and its hooks.

use super::{Finding, after, ensure, moves_of};
use crate::key::stable_hash;
use crate::{Evaluator, Game, Score, SkipTurn};

pub(super) fn check_scores<G: Game>(game: &G, evaluator: &impl Evaluator<G>) -> Finding {
    let moves = moves_of(game);
    let pair_limit = evaluator.tuning(game).max_pair_sum;
    let searcher = (game.to_move() + 1) % game.seats();
    let likely = |noise| evaluator.likely_move(game, searcher, noise);
    for (mv, _) in [0, game.key()].into_iter().filter_map(likely) {
        ensure!(moves.contains(&mv), Hook, "`likely_move` gives {mv:?}, which is not legal");
    }
    for seat in 0..game.seats() {
        let score = evaluator.score(game, seat);
        let limit = Score::MAX_ESTIMATE;
        let in_range = (-limit..=limit).contains(&score);
        ensure!(in_range, ScoreRange, "seat {seat} scores {score}, beyond ±{limit}");
        for rival in (0..seat).filter(|&rival| game.team(rival) != game.team(seat)) {
            let sum = score + evaluator.score(game, rival);
            let within = pair_limit.is_none_or(|limit| sum <= limit);
            ensure!(within, ScoreRange, "two seats' scores add up to {sum}, over `max_pair_sum`");
        }

        // `None` stands for a move that ends the game.
        let true_gain = |mv: G::Move| {
            let next = after(game, mv);
            next.outcome().is_none().then(|| evaluator.score(&next, seat).wrapping_sub(score))
        };
        for &mv in &moves {
            if let Some(gain) = evaluator.gain(game, mv, seat) {
                let truth = true_gain(mv);
                let claim = format_args!("the `gain` of {mv:?} for seat {seat} is {gain}");
                ensure!(truth == Some(gain), Hook, "{claim}, but {}", describe(truth));
            }
        }
        let toward_mover = if game.team(game.to_move()) == game.team(seat) { 1 } else { -1 };
        let true_best = || {
            let gains: Option<Vec<i32>> = moves.iter().map(|&mv| true_gain(mv)).collect();
            gains?.into_iter().max_by_key(|gain| gain.wrapping_mul(toward_mover))
        };
        if let Some(best) = evaluator.best_gain(game, seat) {
            let truth = true_best();
            let claim = format_args!("`best_gain` for seat {seat} is {best}");
            ensure!(truth == Some(best), Hook, "{claim}, but {}", describe(truth));
        }
        if let Some(limit) = evaluator.gain_limit(game, seat) {
            for &mv in moves.iter().filter(|&&mv| !game.is_capture(mv)) {
                let truth = true_gain(mv).map(|gain| gain.wrapping_mul(toward_mover));
                let claim = format_args!("`gain_limit` for seat {seat} is {limit}");
                let holds = truth.is_some_and(|gain| gain <= limit);
                ensure!(holds, Hook, "{claim}, but for {mv:?}, {}", describe(truth));
            }
        }
    }
    Ok(())
}

fn describe(gain: Option<i32>) -> String {
    gain.map_or("a move ends the game".into(), |gain| format!("playing gives {gain}"))
}

pub(super) fn check_skipping<G: SkipTurn>(game: &G, evaluator: &impl Evaluator<G>) -> Finding {
    let Some(&mv) = moves_of(game).first() else { return Ok(()) };
    let mut skipped = game.clone();
    skipped.skip_turn();
    if skipped.outcome().is_none() {
        let seat = skipped.to_move();
        ensure!(seat != game.to_move(), Seats, "`skip_turn` leaves seat {seat} to move");
        ensure!(skipped.key() != game.key(), StaleKey, "`skip_turn` leaves `key` unchanged");
        super::rules::check_seats(game, &skipped)?;
        super::rules::check_moves(&skipped)?;
    }
    if let Some(undo) = G::UNDO_SKIP {
        undo(&mut skipped, game.to_move());
        let restored = (stable_hash(&skipped), skipped.key()) == (stable_hash(game), game.key());
        ensure!(restored, Hook, "`UNDO_SKIP` does not take back `skip_turn`");
    }
    for seat in 0..game.seats() {
        let hooks = [
            evaluator.gain(game, mv, seat),
            evaluator.best_gain(game, seat),
            evaluator.gain_limit(game, seat),
        ];
        if hooks == [None; 3] {
            continue;
        }
        let mut next = after(game, mv);
        let score = evaluator.score(&next, seat);
        for _ in 2..game.seats() {
            next.skip_turn();
            let unmoved = next.outcome().is_none() && evaluator.score(&next, seat) == score;
            ensure!(unmoved, Hook, "{mv:?} has a `gain`, yet skipping turns changes the score");
        }
    }
    Ok(())
}

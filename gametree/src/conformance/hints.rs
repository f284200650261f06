//! Checks of a game's optional hooks.

use std::collections::HashSet;

use super::{Finding, after, ensure, moves_of};
use crate::key::stable_hash;
use crate::{Game, Outlook, Rng, Score, Seat};

/// How deeply claims about the outcome are searched. Longer ones are checked this far only.
const PROOF_DEPTH: u32 = 3;

pub(super) fn check_move_hooks<G: Game>(earlier: &[G], game: &G, rng: &mut Rng) -> Finding {
    let moves = moves_of(game);
    let identity = |game: &G| (stable_hash(game), game.key());
    let mut copy = game.clone();
    for &mv in &moves {
        let visited = copy.with_move(mv, |next| identity(next));
        ensure!(visited == identity(&after(game, mv)), Hook, "`with_move` misplays {mv:?}");
        ensure!(identity(&copy) == identity(game), Hook, "`with_move` does not undo {mv:?}");
        let priority = game.priority(mv);
        let in_range = priority.unsigned_abs() <= 10_000;
        ensure!(in_range, ScoreRange, "the `priority` of {mv:?} is {priority}, beyond ±10,000");
    }

    let past_moves = earlier.iter().rev().take(game.seats()).flat_map(moves_of);
    let ids = moves.iter().copied().chain(past_moves).map(G::move_id);
    for id in ids.chain((0..8).map(|_| rng.word() as u16)) {
        if let Some(mv) = game.legal_move(id) {
            let right = moves.contains(&mv) && G::move_id(mv) == id;
            ensure!(
                right,
                Hook,
                "`legal_move({id})` is {mv:?}, which is illegal or has another id"
            );
        }
    }

    let drawn = game.random_move(rng, &mut Vec::new());
    ensure!(drawn.is_some_and(|mv| moves.contains(&mv)), Hook, "`random_move` gave {drawn:?}");

    let expected: HashSet<_> = moves.iter().copied().filter(|&mv| game.is_capture(mv)).collect();
    let declared = G::HAS_CAPTURES || expected.is_empty();
    ensure!(declared, Hook, "`is_capture` is true of a move, but `HAS_CAPTURES` is not set");
    let mut captures = Vec::new();
    game.captures(&mut captures);
    let same = captures.len() == expected.len() && captures.iter().all(|mv| expected.contains(mv));
    ensure!(same, Hook, "`captures` lists {captures:?}, but `is_capture` holds for {expected:?}");
    Ok(())
}

pub(super) fn check_threats_and_null_move<G: Game>(game: &G) -> Finding {
    let declared = G::HAS_THREATS || !game.is_threatened();
    ensure!(declared, Hook, "`is_threatened` is true, but `HAS_THREATS` is not set");
    if let Some(passed) = game.null_move().filter(|passed| passed.outcome().is_none()) {
        let seat = passed.to_move();
        ensure!(seat != game.to_move(), Hook, "`null_move` leaves seat {seat} to move");
        ensure!(passed.key() != game.key(), StaleKey, "`null_move` leaves `key` unchanged");
        super::rules::check_seats(game, &passed)?;
        super::rules::check_moves(&passed)?;
    }
    Ok(())
}

pub(super) fn check_outlook<G: Game>(game: &G) -> Finding {
    // No search of a game with dice asks for an outlook.
    if game.seats() != 2 || G::HAS_CHANCE {
        return Ok(());
    }
    let (seat, moves) = (game.to_move(), moves_of(game));
    let mut viable = Vec::new();
    game.viable_moves(&mut viable);
    let legal = !viable.is_empty() && viable.iter().all(|mv| moves.contains(mv));
    ensure!(legal, Hook, "`viable_moves` must list some of the legal moves, not {viable:?}");
    if viable.len() < moves.len() {
        let value = |mv: &G::Move| forced_result(&after(game, *mv), seat, 1, 2);
        let best_kept = viable.iter().map(value).max();
        for mv in moves.iter().filter(|mv| !viable.contains(mv)) {
            let lost = value(mv).is_loss() && Some(value(mv)) <= best_kept;
            ensure!(lost, Hook, "`viable_moves` leaves out {mv:?}, which does not lose at once");
        }
    }

    let outlook = game.outlook();
    if outlook == Outlook::UNKNOWN {
        return Ok(());
    }
    let found = forced_result(game, seat, 0, PROOF_DEPTH);
    let exactly = |claim: Score, plies: u8| {
        found == if u32::from(plies) <= PROOF_DEPTH { claim } else { Score::DRAW }
    };
    let agrees = match outlook {
        Outlook::WinsIn(plies) => exactly(Score::win_in(plies.into()), plies),
        Outlook::LosesIn(plies) => exactly(Score::loss_in(plies.into()), plies),
        Outlook::Open { earliest_win, earliest_loss } => {
            found <= earliest_win.map_or(Score::DRAW, |plies| Score::win_in(plies.into()))
                && found >= earliest_loss.map_or(Score::DRAW, |plies| Score::loss_in(plies.into()))
        }
    };
    ensure!(
        agrees,
        Hook,
        "`outlook` is {outlook:?}, but {PROOF_DEPTH} plies of search give {found}"
    );
    Ok(())
}

/// Minimax over wins and losses alone.
fn forced_result<G: Game>(game: &G, seat: Seat, ply: u32, depth: u32) -> Score {
    match game.outcome() {
        Some(outcome) if outcome.winner().is_some() => outcome.score(game, seat, ply),
        None if ply < depth => {
            let results = moves_of(game).into_iter();
            let results = results.map(|mv| forced_result(&after(game, mv), seat, ply + 1, depth));
            if game.to_move() == seat { results.max() } else { results.min() }.unwrap_or_default()
        }
        _ => Score::DRAW,
    }
}

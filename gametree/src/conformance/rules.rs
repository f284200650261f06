//! Checks of seats, moves, keys and notation.

use std::collections::{HashMap, HashSet};

use super::{Finding, after, ensure, moves_of};
use crate::key::stable_hash;
use crate::{Game, MAX_SEATS, Playable};

pub(super) fn check_seats<G: Game>(start: &G, game: &G) -> Finding {
    let seats = game.seats();
    ensure!((2..=MAX_SEATS).contains(&seats), Seats, "`seats` is {seats}, not 2 to {MAX_SEATS}");
    ensure!(seats == start.seats(), Seats, "`seats` changed from {} to {seats}", start.seats());
    let same_teams = (0..seats).all(|seat| game.team(seat) == start.team(seat));
    ensure!(same_teams, Seats, "`team` changed during the game");
    let (method, seat) = match game.outcome() {
        None => ("to_move", game.to_move()),
        Some(outcome) => ("outcome", outcome.winner().unwrap_or(0)),
    };
    ensure!(seat < seats, Seats, "`{method}` names seat {seat}, but `seats` is {seats}");
    Ok(())
}

pub(super) fn check_moves<G: Game>(game: &G) -> Finding {
    let moves = moves_of(game);
    let stuck = moves.is_empty() && game.outcome().is_none();
    ensure!(!stuck, MoveList, "there is no move and no outcome; end the game or add a pass");
    let mut listed = HashSet::new();
    for mv in &moves {
        ensure!(listed.insert(mv), MoveList, "{mv:?} is listed twice");
    }
    ensure!(moves == moves_of(game), MoveList, "two calls of `moves` gave different lists");
    Ok(())
}

/// `seen` maps each key met so far to what its position did.
pub(super) fn check_keys<G: Game>(game: &G, seen: &mut HashMap<u64, u64>) -> Finding {
    let moves = moves_of(game);
    let hash = |&mv: &G::Move| stable_hash(&(mv, game.is_chance().then(|| game.chance_weight(mv))));
    let unordered = moves.iter().map(hash).fold(0, u64::wrapping_add);
    let behaviour = stable_hash(&(game.outcome().ok_or_else(|| game.to_move()), unordered));
    let known = *seen.entry(game.key()).or_insert(behaviour);
    let detail = "two positions with one key differ in turn, moves, dice or outcome";
    ensure!(known == behaviour, StaleKey, "{detail}; the key must cover all that matters");
    for mv in moves {
        let next = after(game, mv);
        let changed = stable_hash(&next) != stable_hash(game);
        ensure!(!changed || next.key() != game.key(), StaleKey, "{mv:?} leaves `key` unchanged");
    }
    Ok(())
}

pub(super) fn check_repetition<G: Game>(earlier: &[G], game: &G) -> Finding {
    let Some(rule) = G::REPETITION else { return Ok(()) };
    let (key, reach) = (game.repetition_key(), game.reversible_plies());
    for (plies, past) in (1usize..).zip(earlier.iter().rev()) {
        if past.repetition_key() == key && game.outcome().is_none() {
            let fact = format!("a position recurred after {plies} plies");
            ensure!(plies <= reach, Repetition, "{fact}, but `reversible_plies` is {reach}");
            let shortest = rule.shortest_cycle as usize;
            ensure!(plies >= shortest, Repetition, "{fact}, but `shortest_cycle` is {shortest}");
        }
    }
    Ok(())
}

pub(super) fn check_notation<G: Playable>(game: &G) -> Finding {
    let text = game.to_string();
    let read = text
        .parse::<G>()
        .map_err(|error| (crate::MistakeKind::Notation, format!("`{text}` is refused: {error}")))?;
    ensure!(read.to_string() == text, Notation, "`{text}` reads back as `{read}`");
    let same_keys = read.key() == game.key() && read.repetition_key() == game.repetition_key();
    ensure!(same_keys, StaleKey, "`{text}` has one key when played and another when read");
    let moves = moves_of(game);
    let same_play = moves_of(&read) == moves && read.outcome() == game.outcome();
    ensure!(same_play, Notation, "`{text}` plays differently once read back");
    let mut names = HashSet::new();
    for mv in moves {
        let name = mv.to_string();
        let one_word = name.split_whitespace().eq([name.as_str()]);
        ensure!(one_word, Notation, "the move `{name}` is not one word");
        ensure!(names.insert(name), Notation, "two legal moves are written `{mv}`");
    }
    let count = game.features(0).as_ref().len();
    ensure!(count == G::FEATURES.len(), Hook, "`features` and `FEATURES` differ in length");
    Ok(())
}

//! A game that only the engines know, so that they referee it.
//!
//! UGI cannot ask whether a move is legal. An engine shows that it refuses one by complaining, or
//! by staying in the position before it.

use std::time::{Duration, Instant};

use bestreply::{SearchError, Seat};

use super::client::{Program, position_command};
use crate::entrant::{Clocks, Player};
use crate::referee::MAX_PLIES;
use crate::{ArenaError, Forfeit, GameResult};

/// Some games give extra moves, so a turn counts as stuck only after this many,
const MAX_MOVES_IN_TURN: usize = 500;
/// or after one move has come this often in it.
const MAX_REPEATS_IN_TURN: usize = 32;

/// How one engine sees a position.
struct View {
    result: String,
    /// None once the game is over.
    to_move: Option<Seat>,
    complaint: Option<String>,
}

struct Engines<'a> {
    players: &'a mut [Box<dyn Player>],
    seating: Vec<usize>,
    start: String,
}

impl<'a> Engines<'a> {
    fn of(players: &'a mut [Box<dyn Player>], game: &GameResult) -> Self {
        Self { players, seating: game.seating.clone(), start: game.position.clone() }
    }

    /// The engine in `seat`, set to the position after `moves`.
    fn at(&mut self, seat: Seat, moves: &str) -> &mut Program {
        let engine = self.players[self.seating[seat]]
            .as_program()
            .expect("only programs enter such a match");
        engine.tell(&position_command(&self.start, moves));
        engine
    }

    fn view(&mut self, seat: Seat, moves: &str) -> Result<View, Forfeit> {
        let engine = self.at(seat, moves);
        let mut query =
            |question| engine.ask(question, "response", Duration::ZERO).map_err(fault(seat));
        let result = query("query result")?;
        let turn = (result.word == "none").then(|| query("query p1turn")).transpose()?;
        let to_move = turn.map(|turn| usize::from(turn.word != "true"));
        Ok(View { result: result.word, to_move, complaint: result.complaint })
    }

    fn views(&mut self, moves: &str) -> Result<[View; 2], Forfeit> {
        Ok([self.view(0, moves)?, self.view(1, moves)?])
    }

    /// Whether the rival of `mover`, given its place, finds a move that it sees end the turn. One
    /// that cannot does not follow the game, and its word counts for nothing.
    fn rival_follows(
        &mut self,
        mover: Seat,
        moves: &str,
        clocks: Option<&Clocks>,
    ) -> Result<bool, Forfeit> {
        let rival = 1 - mover;
        let (mv, _) = self.at(rival, moves).go(mover, clocks).map_err(fault(rival))?;
        Ok(self.view(rival, &extended(moves, &mv))?.to_move != Some(mover))
    }
}

/// An opening that both engines refuse is the user's error. If only one does, it forfeits.
pub(crate) fn check_opening(
    players: &mut [Box<dyn Player>],
    game: &GameResult,
) -> Result<Result<(), Forfeit>, ArenaError> {
    let refusal =
        |seat, complaint| Forfeit { seat, reason: format!("it refused the opening: {complaint}") };
    let complaints =
        Engines::of(players, game).views(&game.moves).map(|views| views.map(|view| view.complaint));
    Ok(match complaints {
        Ok([Some(complaint), Some(_)]) => {
            let command = position_command(&game.position, &game.moves);
            return Err(ArenaError::invalid(format!(
                "both engines refuse `{command}`: {complaint}"
            )));
        }
        Ok([Some(complaint), None]) => Err(refusal(0, complaint)),
        Ok([None, Some(complaint)]) => Err(refusal(1, complaint)),
        other => other.map(drop),
    })
}

/// Plays on from the position and moves in `result`, and returns each seat's points.
///
/// An end counts only as both engines see it; if they differ, nobody can be blamed, and it is a
/// draw.
pub(crate) fn play_refereed(
    players: &mut [Box<dyn Player>],
    result: &mut GameResult,
    mut clocks: Option<Clocks>,
) -> Result<Vec<f64>, Forfeit> {
    let mut engines = Engines::of(players, result);
    let mut views = engines.views(&result.moves)?;
    let (mut next, mut turn) = (views[0].to_move, Vec::new());
    let mut before_turn = result.moves.clone();
    for _ in 0..MAX_PLIES {
        let seat = match (views.each_ref().map(|view| view.result.as_str()), next) {
            (["none", "none"], Some(seat)) => seat,
            (["p1win", "p1win"], _) => return Ok(vec![1.0, 0.0]),
            (["p2win", "p2win"], _) => return Ok(vec![0.0, 1.0]),
            _ => break,
        };
        let (engine, started) = (engines.at(seat, &result.moves), Instant::now());
        let (mv, depth) = engine.go(seat, clocks.as_ref()).map_err(fault(seat))?;
        result.charge(seat, depth, started.elapsed(), clocks.as_mut())?;
        if mv.is_empty() {
            return Err(Forfeit { seat, reason: "`bestmove` named no move".into() });
        }

        let illegal = |sign: &str| Forfeit { seat, reason: format!("illegal move `{mv}`: {sign}") };
        let moves = extended(&result.moves, &mv);
        views = engines.views(&moves)?;
        if let Some(complaint) = views.iter().find_map(|view| view.complaint.as_ref()) {
            return Err(illegal(complaint));
        }
        let (own, rivals) = (views[seat].to_move, views[1 - seat].to_move);
        let is_disputed = rivals == Some(seat) && own != rivals;
        if is_disputed && engines.rival_follows(seat, &before_turn, clocks.as_ref())? {
            return Err(illegal("the other engine did not take it"));
        }
        next = if is_disputed { own } else { rivals };
        if next != Some(seat) {
            turn.clear();
            before_turn.clone_from(&moves);
        } else if is_stuck(&turn, &mv) {
            return Err(illegal("the turn never passes"));
        } else {
            turn.push(mv);
        }
        result.moves = moves;
    }
    Ok(vec![0.5, 0.5])
}

fn is_stuck(turn: &[String], mv: &str) -> bool {
    turn.len() >= MAX_MOVES_IN_TURN
        || turn.iter().filter(|&earlier| earlier == mv).count() >= MAX_REPEATS_IN_TURN
}

fn extended(moves: &str, mv: &str) -> String {
    format!("{moves} {mv}").trim().into()
}

fn fault(seat: Seat) -> impl Fn(SearchError) -> Forfeit {
    move |error| Forfeit { seat, reason: error.to_string() }
}

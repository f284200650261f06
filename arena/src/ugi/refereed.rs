//! A game that only the engines know, so that they referee it.

use std::time::{Duration, Instant};

use bestreply::SearchError;

use super::client::position_command;
use crate::entrant::{Clocks, Player};
use crate::referee::MAX_PLIES;
use crate::{Forfeit, GameResult};

/// Plays on from the position and moves in `result`, and returns each seat's points.
///
/// The engine that has not just moved says whose turn it is and how the game stands. An end counts
/// only as both see it; if they differ, nobody can be blamed, and it is a draw.
pub(crate) fn play_refereed(
    players: &mut [Box<dyn Player>],
    result: &mut GameResult,
    mut clocks: Option<Clocks>,
) -> Result<Vec<f64>, Forfeit> {
    let (seating, mut waiting) = (result.seating.clone(), 0);
    let fault = |seat| move |error: SearchError| Forfeit { seat, reason: error.to_string() };
    for _ in 0..MAX_PLIES {
        let position = position_command(&result.position, &result.moves);
        let mut query = |seat: usize, question: &str| {
            let engine =
                players[seating[seat]].as_program().expect("only programs enter such a match");
            engine.tell(&position);
            engine
                .ask(&format!("query {question}"), "response", Duration::ZERO)
                .map(|reply| reply.0)
                .map_err(fault(seat))
        };
        let verdicts = [query(waiting, "result")?, query(1 - waiting, "result")?];
        match [verdicts[0].as_str(), verdicts[1].as_str()] {
            ["none", "none"] => {}
            ["p1win", "p1win"] => return Ok(vec![1.0, 0.0]),
            ["p2win", "p2win"] => return Ok(vec![0.0, 1.0]),
            _ => break,
        }
        let (seat, started) = (usize::from(query(waiting, "p1turn")? != "true"), Instant::now());
        let engine = players[seating[seat]].as_program().expect("only programs enter such a match");
        let (mv, depth) = engine.go(seat, clocks.as_ref()).map_err(fault(seat))?;
        result.charge(seat, depth, started.elapsed(), clocks.as_mut())?;
        if mv.is_empty() {
            return Err(Forfeit { seat, reason: "`bestmove` named no move".into() });
        }
        result.moves = format!("{} {mv}", result.moves).trim_start().into();
        waiting = 1 - seat;
    }
    Ok(vec![0.5, 0.5])
}

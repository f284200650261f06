//! Playing one game.

use std::time::{Duration, Instant};

use bestreply::{Dice, Seat, mix};
use bestreply_anygame::AnyRecord;
use serde::{Deserialize, Serialize};

use crate::entrant::{Clocks, Player};
use crate::schedule::Fixture;
use crate::ugi::{check_opening, play_refereed};
use crate::{ArenaError, Match, Openings};

/// A game that lasts longer is a draw, in case its rules never end it.
pub(crate) const MAX_PLIES: usize = 10_000;
/// A flag falls this much late, since a busy machine may wake a player late.
const GRACE: Duration = Duration::from_millis(50);

/// One game of a match.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("random")?, Entrant::parse("random")?];
/// let contest = Match::new(Openings::random(start), entrants)?.games(10);
/// let game = &contest.run()?[0];
/// let mut replay = AnyGame::of::<ConnectFour>().open(&game.position)?;
/// replay.play_all(&game.moves)?;
/// assert_eq!(replay.points().as_ref(), Some(&game.points));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct GameResult {
    /// Its place in the match, which decides its opening, its seating and its seed.
    pub index: u64,
    /// The round, whose games swap seats.
    pub round: u64,
    /// The entrant in each seat.
    pub seating: Vec<usize>,
    /// The first position.
    pub position: String,
    /// The moves from there, those of the opening included, separated by spaces.
    pub moves: String,
    /// Each seat's part of one point.
    pub points: Vec<f64>,
    /// Each seat's payoff, if the game was played out and for points; otherwise empty.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub payoffs: Vec<i32>,
    /// Who lost without the game being played out, if anyone did.
    pub forfeit: Option<Forfeit>,
    /// By seat: the moves that it chose.
    pub turns: Vec<u32>,
    /// By seat: the sum of the depths that it searched.
    pub depths: Vec<u64>,
    /// By seat: the time that it took.
    pub seconds: Vec<f64>,
}

/// A game lost by a crash, a panic, a hang, an illegal move or the clock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Forfeit {
    /// The seat at fault. Its entrant scores nothing, and the other seats divide the point.
    pub seat: Seat,
    /// What happened.
    pub reason: String,
}

impl GameResult {
    pub(crate) fn unplayed(index: u64, fixture: Fixture) -> Self {
        let seats = fixture.seating.len();
        Self {
            index,
            round: fixture.round,
            seating: fixture.seating,
            position: String::new(),
            moves: String::new(),
            points: vec![1.0 / seats as f64; seats],
            payoffs: Vec::new(),
            forfeit: None,
            turns: vec![0; seats],
            depths: vec![0; seats],
            seconds: vec![0.0; seats],
        }
    }

    /// The points of all the seats that `entrant` had, or `None` if it had none.
    pub fn points_of(&self, entrant: usize) -> Option<f64> {
        self.seats_of(entrant).map(|seat| self.points[seat]).reduce(|a, b| a + b)
    }

    pub(crate) fn seats_of(&self, entrant: usize) -> impl Iterator<Item = Seat> {
        (0..self.seating.len()).filter(move |&seat| self.seating[seat] == entrant)
    }

    /// Counts a move of `seat`, and runs its clock.
    pub(crate) fn charge(
        &mut self,
        seat: Seat,
        depth: u32,
        taken: Duration,
        clocks: Option<&mut Clocks>,
    ) -> Result<(), Forfeit> {
        self.turns[seat] += 1;
        self.depths[seat] += u64::from(depth);
        self.seconds[seat] += taken.as_secs_f64();
        if let Some(Clocks { left, increment }) = clocks {
            if taken > left[seat] + GRACE {
                return Err(Forfeit { seat, reason: "it ran out of time".into() });
            }
            left[seat] = left[seat].saturating_sub(taken) + *increment;
        }
        Ok(())
    }
}

/// Plays game `index` of `contest` with `players`, which are indexed by entrant.
pub(crate) fn play_game(
    contest: &Match,
    index: u64,
    players: &mut [Box<dyn Player>],
) -> Result<GameResult, ArenaError> {
    let fixture = contest.schedule.fixture(index, contest.seed, contest.span());
    let (opening, seats) = (fixture.opening, fixture.seating.len());
    let mut result = GameResult::unplayed(index, fixture);
    let clocks = contest
        .clock
        .map(|clock| Clocks { left: vec![clock.base; seats], increment: clock.increment });
    let ready = begin(players, &result, contest.seed);
    let ending = match &contest.openings.unknown {
        Some((_, lines)) => {
            let line = &lines[(opening % lines.len() as u64) as usize];
            let (position, moves) = line.split_once(" moves ").unwrap_or((line, ""));
            (result.position, result.moves) = (position.into(), moves.into());
            let ready = if ready.is_ok() { check_opening(players, &result)? } else { ready };
            ready.and_then(|()| play_refereed(players, &mut result, clocks))
        }
        None => {
            let mut record = contest.openings.get(opening, contest.seed);
            let dice = Openings::dice(opening, contest.seed);
            let played =
                ready.and_then(|()| play_out(&mut record, dice, players, &mut result, clocks));
            (result.position, result.moves) = (record.start(), record.moves().join(" "));
            result.payoffs = record.payoffs().unwrap_or_default();
            played.map(|()| record.points().unwrap_or(result.points.clone()))
        }
    };
    result.forfeit = ending.as_ref().err().cloned();
    result.points = ending.unwrap_or_else(|forfeit| {
        let innocent =
            result.seating.iter().map(|&entrant| entrant != result.seating[forfeit.seat]);
        let each = 1.0 / innocent.clone().filter(|&innocent| innocent).count() as f64;
        innocent.map(|innocent| if innocent { each } else { 0.0 }).collect()
    });
    Ok(result)
}

fn begin(players: &mut [Box<dyn Player>], result: &GameResult, seed: u64) -> Result<(), Forfeit> {
    for (entrant, player) in players.iter_mut().enumerate() {
        if let Some(seat) = result.seats_of(entrant).next() {
            let seed = mix(mix(seed ^ mix(result.index + 1)) ^ entrant as u64);
            player.begin_game(seed).map_err(|error| Forfeit { seat, reason: error.to_string() })?;
        }
    }
    Ok(())
}

fn play_out(
    record: &mut AnyRecord,
    dice: Dice,
    players: &mut [Box<dyn Player>],
    result: &mut GameResult,
    mut clocks: Option<Clocks>,
) -> Result<(), Forfeit> {
    for _ in 0..MAX_PLIES {
        if record.outcome().is_some() {
            break;
        }
        if record.roll(dice).is_some() {
            continue;
        }
        let (seat, started) = (record.to_move(), Instant::now());
        let forfeit = |reason: String| Forfeit { seat, reason };
        let choice = players[result.seating[seat]].choose(record, clocks.as_ref());
        let (mv, depth) = choice.map_err(|error| forfeit(error.to_string()))?;
        result.charge(seat, depth, started.elapsed(), clocks.as_mut())?;
        record.play(&mv).map_err(|error| forfeit(format!("illegal move: {error}")))?;
    }
    Ok(())
}

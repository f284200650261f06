//! A match: its settings, and playing its games in parallel.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};

use bestreply_anygame::AnyRecord;

use crate::entrant::Player;
use crate::referee::play_game;
use crate::schedule::{OpeningSpan, Schedule};
use crate::{ArenaError, Entrant, GameResult, Openings, Rating, TimeControl};

const MAX_ENTRANTS: usize = 64;
const MAX_CONCURRENCY: usize = 256;

/// Games between two or more entrants, from varied openings and every seating.
///
/// Entrants share one table if there are seats for all (and at most six of them); otherwise each
/// pair has a table. A game depends only on the settings and its index, so unless an agent is
/// timed or threaded, results repeat at any concurrency. An agent that panics forfeits that game,
/// and is made afresh for the next.
///
/// In a game of hidden hands each deal is played once for each entrant at the table, so that all
/// hold the same cards. Games that share an opening also share their [dice](bestreply::Dice).
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("mcts:nodes=20")?, Entrant::parse("random")?];
/// let results = Match::new(Openings::random(start), entrants)?.games(2).seed(7).run()?;
/// assert_eq!(results[0].seating, [0, 1]);
/// assert_eq!(results[1].seating, [1, 0]); // The same opening, with the seats swapped.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Match {
    pub(crate) openings: Openings,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) schedule: Schedule,
    /// Fixed by the first results file that is opened, so that its games go on as they began.
    pub(crate) span: OnceLock<OpeningSpan>,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) clock: Option<TimeControl>,
    concurrency: usize,
}

impl Match {
    /// A match of 100 games, with seed 0, one game at a time on each processor.
    ///
    /// # Errors
    /// If there are not 2 to 64 entrants, or an opening is over or has other seats than the rest.
    pub fn new(openings: Openings, entrants: Vec<Entrant>) -> Result<Self, ArenaError> {
        let seats = openings.seats();
        if !(2..=MAX_ENTRANTS).contains(&entrants.len()) {
            return Err(ArenaError::invalid(format!("a match needs 2 to {MAX_ENTRANTS} agents")));
        }
        if openings.starts.iter().any(|start| start.seats() != seats) {
            return Err(ArenaError::invalid("the openings differ in their number of players"));
        }
        if openings.starts.iter().any(|start| start.outcome().is_some()) {
            return Err(ArenaError::invalid("the game is over before the match begins"));
        }
        let concurrency = std::thread::available_parallelism().map_or(1, usize::from);
        let schedule = Schedule::new(entrants.len(), seats);
        Ok(Self {
            openings,
            entrants,
            schedule,
            span: OnceLock::new(),
            games: 100,
            seed: 0,
            clock: None,
            concurrency,
        })
    }

    /// The number of games at each table.
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// The seed of the openings and of the agents.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives every seat a clock, on top of any limits that its agent has.
    pub fn clock(self, clock: TimeControl) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// How many games are played at once, from 1 to 256.
    pub fn concurrency(self, concurrency: usize) -> Self {
        Self { concurrency: concurrency.clamp(1, MAX_CONCURRENCY), ..self }
    }

    /// The number of games at all tables.
    pub fn total_games(&self) -> u64 {
        self.schedule.total(self.games)
    }

    /// The round of the game with this index, if the match has such a game. To divide a match
    /// among machines, give each some whole rounds.
    pub fn round_of(&self, index: u64) -> Option<u64> {
        self.schedule.includes(self.games, index).then(|| index / self.schedule.table_size() as u64)
    }

    /// Plays every game, and returns them in order.
    ///
    /// # Errors
    /// If an entrant cannot play this game.
    pub fn run(&self) -> Result<Vec<GameResult>, ArenaError> {
        self.run_watched(|| {})
    }

    /// As [`run`](Self::run), and calls `after_game` as each game ends.
    ///
    /// # Errors
    /// If an entrant cannot play this game.
    pub fn run_watched(&self, mut after_game: impl FnMut()) -> Result<Vec<GameResult>, ArenaError> {
        let mut results = Vec::new();
        self.run_with(
            |_| true,
            |result| {
                results.push(result);
                after_game();
                Ok(ControlFlow::Continue(()))
            },
        )?;
        results.sort_by_key(|result| result.index);
        Ok(results)
    }

    /// Plays the games whose index is `wanted`, and hands each to `receive` as it ends. Once that
    /// breaks or fails, games under way are finished and dropped.
    ///
    /// # Errors
    /// If an entrant cannot play this game, or `receive` fails.
    pub fn run_with(
        &self,
        wanted: impl Fn(u64) -> bool + Send,
        mut receive: impl FnMut(GameResult) -> Result<ControlFlow<()>, ArenaError>,
    ) -> Result<(), ArenaError> {
        let queue =
            Mutex::new(self.schedule.indices(self.games).filter(move |&index| wanted(index)));
        let (sender, receiver) = mpsc::channel();
        let stopped = AtomicBool::new(false);
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let work = |sender: mpsc::Sender<Result<GameResult, ArenaError>>| {
            let mut players = match self.recruit(self.openings.starts.first()) {
                Ok(players) => players,
                Err(error) => return drop(sender.send(Err(error))),
            };
            while let Some(index) = next().filter(|_| !stopped.load(Relaxed)) {
                _ = sender.send(play_game(self, index, &mut players));
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.total_games().clamp(1, self.concurrency as u64) {
                let (work, sender) = (&work, sender.clone());
                bestreply_gametree::engine::search_thread()
                    .spawn_scoped(scope, move || work(sender))?;
            }
            drop(sender);
            let verdicts = receiver.iter().map(|result| result.and_then(&mut receive));
            let last =
                { verdicts }.find(|verdict| !matches!(verdict, Ok(ControlFlow::Continue(()))));
            stopped.store(true, Relaxed);
            last.transpose().map(drop)
        })
    }

    fn recruit(&self, start: Option<&AnyRecord>) -> Result<Vec<Box<dyn Player>>, ArenaError> {
        self.entrants.iter().map(|entrant| entrant.recruit(start)).collect()
    }

    /// How each entrant did in `results`.
    pub fn ratings(&self, results: &[GameResult]) -> Vec<Rating> {
        let plan = (&self.schedule, self.span());
        let entrants = self.entrants.iter().enumerate();
        entrants.map(|(index, entrant)| Rating::of(entrant.name(), index, plan, results)).collect()
    }

    /// A warning for people, if `results` come from too few openings to trust their intervals.
    pub fn warning(&self, results: &[GameResult]) -> Option<String> {
        self.schedule.repetition(results, self.span(), self.openings.supply())
    }

    pub(crate) fn span(&self) -> OpeningSpan {
        if self.openings.starts.first().is_some_and(AnyRecord::has_hidden_hands) {
            return OpeningSpan::Duplicate;
        }
        self.span.get().copied().unwrap_or(OpeningSpan::Short)
    }
}

//! When a run plays, saves and ends: on this machine's threads, or a round at a time in shards.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bestreply::StopHandle;
use serde::{Deserialize, Serialize};

use crate::LearnError;
use crate::played::Pair;
use crate::session::Session;
use crate::stored::SHARD;

const DEFAULT_TIME: Duration = Duration::from_secs(60);
const STACK_BYTES: usize = 32 << 20;

#[derive(Debug, Default)]
pub(crate) struct Schedule {
    pub(crate) time: Option<Duration>,
    pub(crate) games: Option<u64>,
    pub(crate) threads: Option<usize>,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) stop: StopHandle,
}

/// Some of the pairs of one round.
#[derive(Serialize, Deserialize)]
struct Shard {
    round_id: u64,
    pairs: Vec<Pair>,
}

impl Schedule {
    fn pool(&self) -> Result<rayon::ThreadPool, LearnError> {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        builder
            .stack_size(STACK_BYTES)
            .build()
            .map_err(|error| LearnError::Setting(error.to_string()))
    }

    fn save(&self, session: &Session) -> Result<(), LearnError> {
        self.checkpoint.as_ref().map_or(Ok(()), |path| session.save(path))
    }

    pub(crate) fn run(
        &self,
        session: &mut Session,
        progress: &mut dyn FnMut(&Session),
    ) -> Result<(), LearnError> {
        let (pool, began, seconds_before) = (self.pool()?, Instant::now(), session.state.seconds);
        let (first_game, first_second) = session.state.run_start;
        let seconds = || seconds_before + began.elapsed().as_secs_f64();
        let time = self.time.or(self.games.is_none().then_some(DEFAULT_TIME));
        let is_late = || {
            self.stop.is_stopped()
                || time.is_some_and(|time| seconds() - first_second >= time.as_secs_f64())
        };
        // Finds out at once whether the checkpoint can be written.
        self.save(session)?;
        loop {
            let pairs = pool.install(|| session.play(0..session.round_pairs(), &is_late))?;
            session.state.seconds = seconds();
            let judged = session.finish_round(pairs)?.is_some();
            let state = &mut session.state;
            let has_played = self.games.is_some_and(|games| state.games - first_game >= games);
            let is_done = judged && (has_played || is_late());
            if is_done && !self.stop.is_stopped() {
                state.run_start = (state.games, state.seconds);
            }
            self.save(session)?;
            if judged {
                progress(session);
            }
            if is_done {
                return Ok(());
            }
        }
    }

    pub(crate) fn play_shard(
        &self,
        session: &Session,
        part: u64,
        parts: u64,
    ) -> Result<Vec<u8>, LearnError> {
        if !(1..=parts).contains(&part) {
            return Err(LearnError::Setting(format!("there is no shard {part} of {parts}")));
        }
        let indices = (0..session.round_pairs()).filter(|index| index % parts == part - 1);
        let pairs = self.pool()?.install(|| session.play(indices, &|| false))?;
        Ok(SHARD.encode(&Shard { round_id: session.round_id(), pairs }))
    }

    pub(crate) fn merge(&self, session: &mut Session, shards: &[&Path]) -> Result<(), LearnError> {
        if self.checkpoint.is_none() {
            return Err(LearnError::Setting("merging shards needs a checkpoint".into()));
        }
        let mut pairs = Vec::new();
        for path in shards {
            let shard: Shard = SHARD.read(path)?;
            if shard.round_id != session.round_id() {
                return Err(LearnError::file(
                    path,
                    "it is of another round or run, or has been merged",
                ));
            }
            pairs.extend(shard.pairs);
        }
        pairs.sort_by_key(|pair| pair.index);
        pairs.dedup_by_key(|pair| pair.index);
        let (found, wanted) = (2 * pairs.len() as u64, 2 * session.round_pairs());
        if found != wanted {
            let problem =
                format!("a shard is missing: these hold {found} of the round's {wanted} games");
            return Err(LearnError::Setting(problem));
        }
        session.finish_round(pairs)?;
        session.state.run_start = (session.state.games, session.state.seconds);
        self.save(session)
    }
}

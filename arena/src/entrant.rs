//! The sides of a match.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use bestreply::{Limits, ParseError, SearchError};
use bestreply_anygame::{AgentSpec, AnyAgent, AnyRecord};

use crate::ArenaError;
use crate::clock::allowance;
use crate::ugi::{Program, ProgramSpec};

/// The time left to each seat, and the increment.
pub(crate) struct Clocks {
    pub(crate) left: Vec<Duration>,
    pub(crate) increment: Duration,
}

/// One thread's instance of an entrant.
pub(crate) trait Player {
    fn begin_game(&mut self, seed: u64) -> Result<(), SearchError>;

    /// The move chosen, and the depth searched.
    fn choose(
        &mut self,
        record: &AnyRecord,
        clocks: Option<&Clocks>,
    ) -> Result<(String, u32), SearchError>;

    fn as_program(&mut self) -> Option<&mut Program> {
        None
    }
}

impl Player for Box<dyn AnyAgent> {
    fn begin_game(&mut self, seed: u64) -> Result<(), SearchError> {
        self.reset(seed);
        Ok(())
    }

    fn choose(
        &mut self,
        record: &AnyRecord,
        clocks: Option<&Clocks>,
    ) -> Result<(String, u32), SearchError> {
        let time = clocks.map(|clocks| allowance(clocks.left[record.to_move()], clocks.increment));
        let limits = time.map_or_else(Limits::default, Limits::time);
        self.search(record, &limits, &mut |_| {}).map(|report| (report.best_move, report.depth))
    }
}

type Recruit = dyn Fn(Option<&AnyRecord>) -> Result<Box<dyn Player>, ArenaError> + Send + Sync;

/// A named way to make an agent. A match makes one for each game that it plays at once.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    recruit: Arc<Recruit>,
}

impl Entrant {
    /// The agent that `text` names on the command line, or an outside engine:
    /// `ugi:COMMAND`, then perhaps `,KEY=VALUE` with `time`, `depth`, `nodes`, `timeout` or `option.NAME`.
    ///
    /// # Errors
    /// If it names none.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if let Some(program) = text.strip_prefix("ugi:") {
            let spec = ProgramSpec::parse(program)?;
            let recruit = move |record: Option<&AnyRecord>| match record {
                Some(record) if record.seats() != 2 => {
                    Err(ArenaError::invalid("UGI is for games of two players"))
                }
                _ => Ok(Box::new(Program::start(&spec)?) as _),
            };
            return Ok(Self { name: text.into(), recruit: Arc::new(recruit) });
        }
        let spec: AgentSpec = text.parse()?;
        let recruit =
            move |record: Option<&AnyRecord>| Ok(Box::new(known(record)?.agent(&spec, 0)?) as _);
        Ok(Self { name: text.trim().into(), recruit: Arc::new(recruit) })
    }

    /// An agent of your own. See [`erase_agent`](bestreply_anygame::erase_agent).
    pub fn custom(
        name: &str,
        make: impl Fn() -> Box<dyn AnyAgent> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            recruit: Arc::new(move |record| known(record).map(|_| Box::new(make()) as _)),
        }
    }

    /// Its name in results.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn recruit(
        &self,
        record: Option<&AnyRecord>,
    ) -> Result<Box<dyn Player>, ArenaError> {
        (self.recruit)(record)
    }
}

fn known(record: Option<&AnyRecord>) -> Result<&AnyRecord, ArenaError> {
    record.ok_or_else(|| {
        ArenaError::invalid("only outside engines can play a game whose rules we lack")
    })
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}

//! The sides of a match.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bestreply::{ParseError, SearchError};
use bestreply_anygame::{AgentSpec, AnyAgent, AnyRecord};

use crate::ArenaError;
use crate::contained::Contained;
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

type Recruit = dyn Fn(Option<&AnyRecord>) -> Result<Box<dyn Player>, ArenaError> + Send + Sync;

/// What an entrant reads from the disk, which its name alone does not settle.
#[derive(Clone)]
enum Source {
    Weights(Option<PathBuf>),
    Program(ProgramSpec),
}

/// A named way to make an agent. A match makes one for each game that it plays at once.
///
/// ```
/// use bestreply::{Limits, Mcts};
/// use bestreply_anygame::erase_agent;
/// use bestreply_arena::Entrant;
/// use bestreply_connect_four::ConnectFour;
///
/// let built_in = Entrant::parse("alphabeta:depth=4")?;
/// let own = Entrant::custom("mine", || erase_agent::<ConnectFour>(Mcts::new(1), Limits::nodes(100)));
/// assert_eq!([built_in.name(), own.name()], ["alphabeta:depth=4", "mine"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Entrant {
    name: String,
    recruit: Arc<Recruit>,
    source: Source,
}

impl Entrant {
    /// The agent that `text` names on the command line, or an outside engine:
    /// `ugi:COMMAND`, then perhaps `,KEY=VALUE` with `time`, `depth`, `nodes`, `timeout` or `option.NAME`.
    /// Quotes keep a word with spaces or commas whole.
    ///
    /// # Errors
    /// If it names none.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        if let Some(program) = text.strip_prefix("ugi:") {
            let spec = ProgramSpec::parse(program)?;
            let source = Source::Program(spec.clone());
            let recruit = move |record: Option<&AnyRecord>| match record {
                Some(record) if record.seats() != 2 => {
                    Err(ArenaError::invalid("UGI is for games of two players"))
                }
                Some(record) if record.has_hidden_hands() => {
                    Err(ArenaError::invalid("UGI would show an outside engine the hidden hands"))
                }
                _ => Ok(Box::new(Program::start(&spec)?) as _),
            };
            return Ok(Self { name: text.into(), recruit: Arc::new(recruit), source });
        }
        text.parse().map(Self::of_spec)
    }

    /// As [`parse`](Self::parse), and `text` may also name an agent that was
    /// [added to the game](bestreply_anygame::AnyGame::with_agent) of `record`.
    ///
    /// # Errors
    /// If it names none.
    pub fn parse_for(text: &str, record: &AnyRecord) -> Result<Self, ParseError> {
        if text.starts_with("ugi:") {
            return Self::parse(text);
        }
        record.parse_agent(text).map(Self::of_spec)
    }

    fn of_spec(spec: AgentSpec) -> Self {
        let source = Source::Weights(spec.eval_file().map(PathBuf::from));
        Self::in_process(&spec.to_string(), source, move |start| start.agent(&spec, 0))
    }

    /// An agent of your own. See [`erase_agent`](bestreply_anygame::erase_agent).
    pub fn custom(
        name: &str,
        make: impl Fn() -> Box<dyn AnyAgent> + Send + Sync + 'static,
    ) -> Self {
        Self::in_process(name, Source::Weights(None), move |_| Ok(make()))
    }

    fn in_process(
        name: &str,
        source: Source,
        make: impl Fn(&AnyRecord) -> Result<Box<dyn AnyAgent>, ParseError> + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(make);
        let recruit = move |record: Option<&AnyRecord>| {
            let (make, start) = (make.clone(), known(record)?.clone());
            Ok(Box::new(Contained::new(move || make(&start))?) as _)
        };
        Self { name: name.into(), recruit: Arc::new(recruit), source }
    }

    /// The files that may decide how it plays: each as it is named, and where it would be.
    pub(crate) fn files(&self) -> Vec<(String, PathBuf)> {
        match &self.source {
            Source::Weights(path) => {
                path.iter().map(|path| (path.display().to_string(), path.clone())).collect()
            }
            Source::Program(spec) => spec.files(),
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

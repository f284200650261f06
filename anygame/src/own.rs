//! Agents that a program adds to a game, and names like the built-in ones.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use bestreply::{Agent, ParseError, Playable};

use crate::hidden::Hands;
use crate::spec::{Algorithm, LIMIT_KEYS};
use crate::{AgentSpec, AnyAgent, AnyGame, AnyRecord, erase_agent};

type Make =
    dyn Fn(&AnyRecord, &AgentSpec, u64) -> Result<Box<dyn AnyAgent>, ParseError> + Send + Sync;

/// What a game has besides its rules. Its records carry this along.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    agents: Vec<Arc<OwnAgent>>,
    pub(crate) hands: Option<Hands>,
}

struct OwnAgent {
    name: String,
    keys: Vec<String>,
    /// Asserted, so that [`AnyGame`] can cross a `catch_unwind` whatever the closure holds.
    make: AssertUnwindSafe<Box<Make>>,
}

impl AnyGame {
    /// Adds an agent of your own, which every command then takes by `name`, with the keys `depth`,
    /// `nodes` and `time`. `make` is given the seed. The name of a built-in agent replaces that.
    ///
    /// ```
    /// use bestreply::{Limits, Mcts};
    /// use bestreply_anygame::AnyGame;
    /// use bestreply_connect_four::ConnectFour;
    ///
    /// let game = AnyGame::of::<ConnectFour>().with_agent::<ConnectFour, _>("mine", Mcts::new);
    /// let record = game.open("start")?;
    /// let mut agent = record.agent(&record.parse_agent("mine:nodes=100")?, 0)?;
    /// assert_eq!(agent.search(&record, &Limits::default(), &mut |_| {})?.nodes, 100);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_agent<G: Playable, A: Agent<G> + 'static>(
        self,
        name: &str,
        make: impl Fn(u64) -> A + Send + Sync + 'static,
    ) -> Self {
        self.with_configurable_agent(name, &[], move |_: &G, _, seed| Ok(make(seed)))
    }

    /// As [`with_agent`](Self::with_agent), for an agent with `keys` of its own. `make` is given a
    /// position, the agent as it was named, and the seed. [`AgentSpec::value`] reads a key.
    #[must_use]
    pub fn with_configurable_agent<G: Playable, A: Agent<G> + 'static>(
        mut self,
        name: &str,
        keys: &[&str],
        make: impl Fn(&G, &AgentSpec, u64) -> Result<A, ParseError> + Send + Sync + 'static,
    ) -> Self {
        let make = move |record: &AnyRecord, spec: &AgentSpec, seed: u64| {
            let misfit = || format!("`{spec}` plays {}, and not {}", G::ID, record.game_id());
            let typed = record.downcast::<G>().ok_or_else(|| ParseError::new(misfit()))?;
            Ok(erase_agent(make(typed.position(), spec, seed)?, spec.limits.clone()))
        };
        let name = name.trim().to_ascii_lowercase();
        let keys = LIMIT_KEYS.iter().chain(keys).map(|key| key.to_ascii_lowercase()).collect();
        let agents = &mut Arc::make_mut(&mut self.extras).agents;
        agents.retain(|agent| agent.name != name);
        agents.push(Arc::new(OwnAgent { name, keys, make: AssertUnwindSafe(Box::new(make)) }));
        self
    }
}

impl AnyRecord {
    /// Reads the name of an agent, built in or [added to this game](AnyGame::with_agent).
    ///
    /// # Errors
    /// If there is no such agent, or a key or a value is wrong.
    pub fn parse_agent(&self, text: &str) -> Result<AgentSpec, ParseError> {
        let (extras, name) = (self.extras(), AgentSpec::name_in(text));
        if let Some(own) = extras.find(&name) {
            return AgentSpec::read(text, Algorithm::Own)
                .and_then(|spec| own.check(&spec).and(Ok(spec)));
        }
        extras.check_built_in(&name)?;
        text.parse().map_err(|error| match Algorithm::named(&name) {
            Err(_) if !extras.agents.is_empty() => {
                ParseError::new(format!("{error}; this game also has {}", extras.names()))
            }
            _ => error,
        })
    }

    /// The agent that `spec` names, unless that is a built-in one which may play this game.
    pub(crate) fn own_agent(
        &self,
        spec: &AgentSpec,
        seed: u64,
    ) -> Result<Option<Box<dyn AnyAgent>>, ParseError> {
        let name = AgentSpec::name_in(&spec.to_string());
        match self.extras().find(&name) {
            Some(own) => own.check(spec).and_then(|()| (own.make.0)(self, spec, seed)).map(Some),
            None if spec.algorithm == Algorithm::Own => {
                Err(ParseError::new(format!("{} has no agent `{name}`", self.game_id())))
            }
            None => self.extras().check_built_in(&name).map(|()| None),
        }
    }
}

impl Extras {
    fn find(&self, name: &str) -> Option<&OwnAgent> {
        self.agents.iter().find(|agent| agent.name == name).map(Arc::as_ref)
    }

    fn names(&self) -> String {
        self.agents.iter().map(|agent| agent.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// The built-in searches would see the hidden hands.
    fn check_built_in(&self, name: &str) -> Result<(), ParseError> {
        if self.hands.is_none() || name == "random" {
            return Ok(());
        }
        let wanted = format!("an agent that sees only its own hand (random, {})", self.names());
        Err(ParseError::expected(wanted, name))
    }
}

impl OwnAgent {
    fn check(&self, spec: &AgentSpec) -> Result<(), ParseError> {
        match spec.settings().find(|(key, _)| !self.keys.contains(key)) {
            Some((key, _)) => {
                let wanted = format!("a key of {} ({})", self.name, self.keys.join(", "));
                Err(ParseError::expected(wanted, &key))
            }
            None => Ok(()),
        }
    }
}

impl fmt::Debug for OwnAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnAgent").field(&self.name).finish()
    }
}

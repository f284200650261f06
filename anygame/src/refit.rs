//! Keeping an agent's evaluation in step with the position that it is asked about.

use bestreply::{Limits, Report, SearchError};
use bestreply_network::parts::Label;

use crate::{AgentSpec, AnyAgent, AnyRecord};

/// A network is for one set of rules and one number of seats, and an agent may be shown another,
/// as an engine is by `position`. This makes the agent again when that happens.
pub(crate) struct Refitting {
    agent: Box<dyn AnyAgent>,
    spec: AgentSpec,
    seed: u64,
    made_for: Label,
}

impl Refitting {
    /// Wraps an `agent` that was made from `spec` and `seed` for `record`.
    pub(crate) fn new(
        agent: Box<dyn AnyAgent>,
        spec: &AgentSpec,
        seed: u64,
        record: &AnyRecord,
    ) -> Self {
        Self { agent, spec: spec.clone(), seed, made_for: record.label() }
    }
}

impl AnyAgent for Refitting {
    fn search(
        &mut self,
        record: &AnyRecord,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>, SearchError> {
        let label = record.label();
        if label != self.made_for && label.game == self.made_for.game {
            let agent = record.fixed_agent(&self.spec, self.seed);
            self.agent = agent.map_err(|error| SearchError::Failed(error.to_string()))?;
            self.made_for = label;
        }
        self.agent.search(record, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.seed = seed;
        self.agent.reset(seed);
    }
}

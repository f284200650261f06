//! Keeping an agent's network in step with the game that it is asked about.

use bestreply::{Limits, Report, SearchError};

use crate::{AgentSpec, AnyAgent, AnyRecord};

/// A network is for one set of rules and one number of seats, and an agent may be shown another,
/// as an engine is by `position`. This makes the agent again when that happens.
pub(crate) struct Refitting {
    pub(crate) agent: Box<dyn AnyAgent>,
    pub(crate) spec: AgentSpec,
    pub(crate) seed: u64,
    pub(crate) made_for: bestreply_network::parts::Label,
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

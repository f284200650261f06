//! An agent in this process, whose panic costs it a game and no more.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bestreply::{Limits, ParseError, SearchError};
use bestreply_anygame::{AnyAgent, AnyRecord};

use crate::clock::allowance;
use crate::entrant::{Clocks, Player};

const MAX_MESSAGE_CHARS: usize = 200;

type Made = Result<Box<dyn AnyAgent>, ParseError>;

pub(crate) struct Contained {
    make: Box<dyn Fn() -> Made>,
    /// None after a panic, which may have left it in any state.
    agent: Option<Box<dyn AnyAgent>>,
    /// A panic in making the first agent, which its first game pays for.
    early_panic: Option<SearchError>,
}

impl Contained {
    /// Fails if `make` refuses, since that is a wrong setting and not a lost game.
    pub(crate) fn new(make: impl Fn() -> Made + 'static) -> Result<Self, ParseError> {
        let (agent, early_panic) = match catch(&make) {
            Ok(made) => (Some(made?), None),
            Err(panic) => (None, Some(panic)),
        };
        Ok(Self { make: Box::new(make), agent, early_panic })
    }

    fn with_agent<T>(
        &mut self,
        act: impl FnOnce(&mut dyn AnyAgent) -> T,
    ) -> Result<T, SearchError> {
        let refusal = |error: ParseError| SearchError::Failed(error.to_string());
        let agent = match &mut self.agent {
            Some(agent) => agent,
            absent => absent.insert(catch(&self.make)?.map_err(refusal)?),
        };
        catch(|| act(agent.as_mut())).inspect_err(|_| self.discard())
    }

    fn discard(&mut self) {
        _ = catch(|| drop(self.agent.take()));
    }
}

impl Drop for Contained {
    fn drop(&mut self) {
        self.discard();
    }
}

impl Player for Contained {
    fn begin_game(&mut self, seed: u64) -> Result<(), SearchError> {
        self.early_panic.take().map_or_else(|| self.with_agent(|agent| agent.reset(seed)), Err)
    }

    fn choose(
        &mut self,
        record: &AnyRecord,
        clocks: Option<&Clocks>,
    ) -> Result<(String, u32), SearchError> {
        let time = clocks.map(|clocks| allowance(clocks.left[record.to_move()], clocks.increment));
        let limits = time.map_or_else(Limits::default, Limits::time);
        let report = self.with_agent(|agent| agent.search(record, &limits, &mut |_| {}))??;
        Ok((report.best_move, report.depth))
    }
}

fn catch<T>(work: impl FnOnce() -> T) -> Result<T, SearchError> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        SearchError::Failed(format!("it panicked: {message:.MAX_MESSAGE_CHARS$}"))
    })
}

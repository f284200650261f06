//! Games of hidden hands: their agents, their deals, and what each seat is shown.

use std::fmt::Display;
use std::sync::Arc;

use bestreply::notation::require;
use bestreply::{
    Agent, AlphaBeta, Level, Mcts, MctsOptions, Options, ParseError, Playable, Rng, Seat,
};
use bestreply_sampling::{Hidden, Honest, IsMcts, Sampler};

use crate::build::{NoSkipping, refusal};
use crate::{AgentSpec, AnyGame, AnyRecord};

const MAX_THREADS: usize = 256;
const MAX_WORLDS: u32 = 1_000_000;

/// The methods of [`Hidden`], for a record whose type has been erased.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hands {
    deal: fn(&AnyRecord, &mut Rng) -> Option<AnyRecord>,
    view: fn(&AnyRecord, Seat) -> Option<String>,
    is_seen: fn(&AnyRecord, &str, Seat) -> Option<bool>,
}

impl AnyGame {
    /// The game `G`, whose agents see only what their seat does. `Display` shows a view to people.
    ///
    /// Its agents are `ismcts`, the five levels of that, `sampler` and `random`. The others are
    /// refused, since they would see every hand. Wrap [your own](Self::with_agent) in [`Honest`].
    pub fn hidden<G: Playable + Hidden<View: Display>>() -> Self {
        let mut game = Self::of::<G>();
        Arc::make_mut(&mut game.extras).hands = Some(Hands {
            deal: |record, rng| {
                Some(AnyRecord::of::<G, NoSkipping>(record.downcast::<G>()?.start().deal(rng)))
            },
            view: |record, seat| Some(record.downcast::<G>()?.position().view(seat).to_string()),
            is_seen: |record, mv, seat| {
                let game = record.downcast::<G>()?.position();
                Some(game.is_seen(game.parse_move(mv).ok()?, seat))
            },
        });
        let levels = Level::ALL.map(|level| (level.name(), level));
        for (name, level) in levels.into_iter().chain([("ismcts", Level::Master)]) {
            let make = move |_: &G, spec: &AgentSpec, seed| information_sets(spec, level, seed);
            game = game.with_configurable_agent(name, &["threads", "lines", "exploration"], make);
        }
        game.with_configurable_agent("sampler", &["worlds"], sampler::<G>)
    }
}

fn information_sets(
    spec: &AgentSpec,
    level: Level,
    seed: u64,
) -> Result<Honest<IsMcts>, ParseError> {
    let threads = spec.value("threads")?.unwrap_or(1);
    require((1..=MAX_THREADS).contains(&threads), format!("use 1 to {MAX_THREADS} threads"))?;
    let agent = IsMcts::new(seed).level(level, seed).lines(spec.lines).threads(threads);
    match spec.value("exploration")? {
        None => Ok(Honest(agent)),
        Some(weight @ 0.0..=100.0) => Ok(Honest(agent.exploration(weight))),
        Some(_) => Err(ParseError::new("the exploration is out of range; use 0 to 100")),
    }
}

/// Worlds are searched by alpha-beta if there are two sides, and otherwise by Monte-Carlo search,
/// since a paranoid search with open cards is far too gloomy.
fn sampler<G: Playable + Hidden>(
    game: &G,
    spec: &AgentSpec,
    seed: u64,
) -> Result<impl Agent<G> + use<G>, ParseError> {
    let rival = (0..game.seats()).map(|seat| game.team(seat)).find(|&team| team != game.team(0));
    let takes_a_side = |seat| game.team(seat) == game.team(0) || Some(game.team(seat)) == rival;
    let engine: Box<dyn Agent<G>> = if (0..game.seats()).all(takes_a_side) {
        let options = Options::default().lines(usize::MAX);
        Box::new(AlphaBeta::with_options(G::classic(), options).map_err(refusal)?)
    } else {
        let options = MctsOptions::default().lines(usize::MAX);
        Box::new(Mcts::with_options(seed, options).map_err(refusal)?)
    };
    let sampler = Sampler::new(engine, seed);
    match spec.value("worlds")? {
        None => Ok(Honest(sampler)),
        Some(worlds @ 1..=MAX_WORLDS) => Ok(Honest(sampler.worlds(worlds))),
        Some(_) => Err(ParseError::new(format!("the worlds must be from 1 to {MAX_WORLDS}"))),
    }
}

impl AnyRecord {
    /// Whether this is a game from [`AnyGame::hidden`].
    pub fn has_hidden_hands(&self) -> bool {
        self.extras().hands.is_some()
    }

    /// In a game of hidden hands, a new game with the same rules and seats.
    pub fn deal(&self, rng: &mut Rng) -> Option<Self> {
        Some((self.extras().hands?.deal)(self, rng)?.with_extras(self.extras()))
    }

    /// In a game of hidden hands, what `seat` sees, for people.
    pub fn view(&self, seat: Seat) -> Option<String> {
        (self.extras().hands?.view)(self, seat % self.seats())
    }

    /// Whether `seat` would see which legal move another seat plays.
    pub fn is_seen(&self, mv: &str, seat: Seat) -> bool {
        let is_seen = |hands: Hands| (hands.is_seen)(self, mv, seat % self.seats());
        self.extras().hands.and_then(is_seen).unwrap_or(true)
    }
}

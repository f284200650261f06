//! The game being learned, with its type erased, so that the rest is compiled once.

use std::any::Any;
use std::sync::Arc;

use bestreply::{Agent, Evaluator, Game, Network, Rng, SearchError};
use bestreply_network::parts::{Layout, Model};

use crate::played::{Pair, PlayedGame, Player};
use crate::replay::{Footing, Replay};
use crate::selfplay::{self, Contestant, Evaluate, Terms};
use crate::trainer::Batch;
use crate::value::Values;

/// Makes the search that plays with a network.
pub(crate) type MakeAgent<G> = Box<dyn Fn(Network<G>) -> Box<dyn Agent<G>> + Send + Sync>;

/// A written evaluation, and a way to make the search that plays with it.
#[allow(missing_docs, missing_debug_implementations)]
pub struct Teacher<G> {
    pub agent: Box<dyn Fn() -> Box<dyn Agent<G>> + Send + Sync>,
    pub evaluate: Evaluate<'static, G>,
}

/// The networks that play in a round.
pub(crate) struct Networks {
    pub(crate) candidate: Arc<Model>,
    pub(crate) best: Arc<Model>,
    pub(crate) anchor: Arc<Model>,
}

/// One thread's searches, which it keeps from pair to pair.
pub(crate) trait Table {
    /// Plays the pair numbered `index`, unless time runs out.
    fn play(
        &mut self,
        index: u64,
        players: [Player; 2],
        terms: &Terms<'_>,
    ) -> Result<Option<Pair>, SearchError>;
}

pub(crate) trait Subject: Any + Send + Sync {
    fn has_teacher(&self) -> bool;
    fn table<'a>(&'a self, networks: &'a Networks) -> Box<dyn Table + 'a>;
    fn remember(&mut self, game: &PlayedGame, values: Values, footing: Footing) -> Option<()>;
    fn forget_oldest_game(&mut self);
    /// How many positions its symmetries make of one.
    fn images(&self) -> u64;
    fn draw(&self, layout: &Layout, count: usize, rng: &mut Rng, batch: &mut Batch);
}

pub(crate) struct Typed<G> {
    pub(crate) start: G,
    pub(crate) make_agent: MakeAgent<G>,
    pub(crate) teacher: Option<Teacher<G>>,
    pub(crate) replay: Replay<G>,
}

impl<G: Game + 'static> Subject for Typed<G> {
    fn has_teacher(&self) -> bool {
        self.teacher.is_some()
    }

    fn table<'a>(&'a self, networks: &'a Networks) -> Box<dyn Table + 'a> {
        Box::new(TypedTable { subject: self, networks, seated: Default::default() })
    }

    fn remember(&mut self, game: &PlayedGame, values: Values, footing: Footing) -> Option<()> {
        self.replay.add(&self.start, game, values, footing)
    }

    fn forget_oldest_game(&mut self) {
        self.replay.drop_oldest_game();
    }

    fn images(&self) -> u64 {
        self.replay.symmetries as u64 + 1
    }

    fn draw(&self, layout: &Layout, count: usize, rng: &mut Rng, batch: &mut Batch) {
        self.replay.draw(layout, count, rng, batch);
    }
}

struct TypedTable<'a, G> {
    subject: &'a Typed<G>,
    networks: &'a Networks,
    /// By side, then by player.
    seated: [[Option<Contestant<'a, G>>; 4]; 2],
}

fn contestant<'a, G: Game + 'static>(
    subject: &'a Typed<G>,
    networks: &Networks,
    player: Player,
) -> Contestant<'a, G> {
    let model = match (player, &subject.teacher) {
        (Player::Teacher, Some(Teacher { agent, evaluate })) => {
            return Contestant { agent: agent(), evaluate: Box::new(evaluate), is_teacher: true };
        }
        (Player::Candidate, _) => &networks.candidate,
        (Player::Anchor, _) => &networks.anchor,
        _ => &networks.best,
    };
    let network = Network::from_model(Arc::clone(model));
    let agent = (subject.make_agent)(network.clone());
    let evaluate = Box::new(move |game: &G, seat| network.score(game, seat));
    Contestant { agent, evaluate, is_teacher: false }
}

impl<G: Game + 'static> Table for TypedTable<'_, G> {
    fn play(
        &mut self,
        index: u64,
        players: [Player; 2],
        terms: &Terms<'_>,
    ) -> Result<Option<Pair>, SearchError> {
        let Self { subject, networks, seated: [first, second] } = self;
        let [first, second] = [(first, players[0]), (second, players[1])].map(|(side, player)| {
            side[player as usize].get_or_insert_with(|| contestant(subject, networks, player))
        });
        let mut play =
            |exchanged| selfplay::play(&subject.start, [first, second], terms, exchanged);
        Ok(play(false)?.zip(play(true)?).map(|((a, a_points), (b, b_points))| Pair {
            index,
            opponent: players[1],
            games: [a, b],
            score: (a_points + b_points) / 2.0,
        }))
    }
}

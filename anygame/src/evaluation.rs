//! Choosing one of a game's evaluations at run time.

use std::path::{Path, PathBuf};

use bestreply::{
    Evaluator, Game, Network, NetworkError, ParseError, Playable, Seat, Tuning, Weights,
};
use bestreply_network::parts::{Label, MAX_BYTES, is_network};

use crate::files::{MAX_WEIGHTS_BYTES, decode, read_bytes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EvalChoice {
    Classic,
    Tuned,
    Learned,
    /// `Learned` or `Tuned`, whichever wins at equal time.
    Strongest,
    File(PathBuf),
    Given(Weights),
}

impl EvalChoice {
    pub(crate) fn named(name: &str) -> Self {
        match name.to_ascii_lowercase().as_str() {
            "classic" => Self::Classic,
            "tuned" => Self::Tuned,
            "learned" => Self::Learned,
            _ => Self::File(name.into()),
        }
    }
}

/// An evaluation that has been found and checked, but not yet built.
#[derive(Clone)]
pub(crate) enum Source<G> {
    Classic,
    Weights(Weights),
    Network(Network<G>),
    /// What this position gives from `Playable::learned`.
    Own(G),
}

impl<G: Playable> Source<G> {
    /// The evaluation that `choice` names, for the rules and seats of `game`.
    pub(crate) fn find(choice: &EvalChoice, game: &G) -> Result<Self, ParseError> {
        match choice {
            EvalChoice::Classic => Ok(Self::Classic),
            EvalChoice::Tuned => G::TUNED.map_or(Ok(Self::Classic), Self::parse),
            EvalChoice::Given(weights) => Self::parse(&weights.to_string()),
            EvalChoice::File(path) => Self::read(path, game),
            EvalChoice::Strongest if !game.prefers_network() => {
                Self::find(&EvalChoice::Tuned, game)
            }
            EvalChoice::Learned | EvalChoice::Strongest if game.learned().is_some() => {
                Ok(Self::Own(game.clone()))
            }
            EvalChoice::Learned | EvalChoice::Strongest => match Network::shipped(game) {
                Err(NetworkError::NotShipped(_)) if *choice == EvalChoice::Strongest => {
                    Self::find(&EvalChoice::Tuned, game)
                }
                found => {
                    found.map(Self::Network).map_err(|error| ParseError::new(error.to_string()))
                }
            },
        }
    }

    fn parse(text: &str) -> Result<Self, ParseError> {
        Weights::parse(text, G::ID, G::FEATURES).map(Self::Weights)
    }

    fn read(path: &Path, game: &G) -> Result<Self, ParseError> {
        let bytes = read_bytes(path, MAX_BYTES as u64).map_err(|error| {
            ParseError::new(format!(
                "`eval` is `classic`, `tuned`, `learned`, a weights file or a network file; {error}"
            ))
        })?;
        let found = if is_network(&bytes) {
            Network::read(&bytes, &Label::of(game), game)
                .map(Self::Network)
                .map_err(|error| error.to_string())
        } else if bytes.len() as u64 > MAX_WEIGHTS_BYTES {
            Err("it is no network, and is over the limit of 1 MiB for weights".into())
        } else {
            Self::parse(&decode(&bytes)).map_err(|error| error.to_string())
        };
        found.map_err(|error| ParseError::new(format!("{}: {error}", path.display())))
    }

    pub(crate) fn build(self) -> impl Evaluator<G> + use<G> {
        match self {
            Self::Classic => Either::Classic(G::classic()),
            Self::Weights(weights) => Either::Weighted(G::weighted(weights)),
            Self::Network(network) => Either::Learned(network),
            Self::Own(game) => {
                game.learned().map_or_else(|| Either::Classic(G::classic()), Either::Own)
            }
        }
    }
}

/// One type for every evaluation, so that each engine is compiled once for a game.
/// A debug build compiles sooner for not inlining it.
enum Either<C, W, L, O> {
    Classic(C),
    Weighted(W),
    Learned(L),
    Own(O),
}

macro_rules! on_either {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self {
            Either::Classic(inner) => inner.$method($($argument),*),
            Either::Weighted(inner) => inner.$method($($argument),*),
            Either::Learned(inner) => inner.$method($($argument),*),
            Either::Own(inner) => inner.$method($($argument),*),
        }
    };
}

impl<G: Game, C: Evaluator<G>, W: Evaluator<G>, L: Evaluator<G>, O: Evaluator<G>> Evaluator<G>
    for Either<C, W, L, O>
{
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn score(&self, game: &G, seat: Seat) -> i32 {
        on_either!(self.score(game, seat))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gain(&self, game: &G, mv: G::Move, seat: Seat) -> Option<i32> {
        on_either!(self.gain(game, mv, seat))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn best_gain(&self, game: &G, seat: Seat) -> Option<i32> {
        on_either!(self.best_gain(game, seat))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn gain_limit(&self, game: &G, seat: Seat) -> Option<i32> {
        on_either!(self.gain_limit(game, seat))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn likely_move(&self, game: &G, searcher: Seat, noise: u64) -> Option<(G::Move, i32)> {
        on_either!(self.likely_move(game, searcher, noise))
    }

    fn tuning(&self, game: &G) -> Tuning {
        on_either!(self.tuning(game))
    }
}

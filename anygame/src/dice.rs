//! Making the searches of a game with dice.

use bestreply::{Agent, DiceEngine, ExpectimaxOptions, Feature, ParseError, Playable, SearchError};
use bestreply_expectimax::{EveryTurn, Turns};

use crate::build::{Built, Replies, count_sides, evaluator, refusal};
use crate::spec::Algorithm;
use crate::{AgentSpec, erase_agent};

pub(crate) fn agent<G: Playable, R: Replies<G>>(game: &G, spec: &AgentSpec, seed: u64) -> Built {
    match (spec.algorithm, game.seats(), count_sides(game)) {
        (Algorithm::AlphaBeta | Algorithm::MaxN, ..) | (Algorithm::BestReplyPlus, 3.., _) => {
            Err(refusal(SearchError::HasChance))
        }
        (Algorithm::BestReply, 3.., _) | (Algorithm::Level(_) | Algorithm::Strength(_), _, 3..)
            if const { *G::PLAYERS.end() > 2 } =>
        {
            R::best_reply_with_dice(game, spec, seed)
        }
        _ => search::<G, EveryTurn>(game, spec, seed),
    }
}

/// For a game of three or more that cannot skip turns, whose levels are then paranoid.
pub(crate) fn without_skipping<G: Playable>(game: &G, spec: &AgentSpec, seed: u64) -> Built {
    if spec.algorithm == Algorithm::BestReply {
        let problem = format!("{} cannot skip turns, as brs needs; use expectimax", G::ID);
        return Err(ParseError::new(problem));
    }
    search::<G, EveryTurn>(game, spec, seed)
}

pub(crate) fn search<G: Playable, T: Turns<G>>(game: &G, spec: &AgentSpec, seed: u64) -> Built {
    let table = spec.options.has(Feature::Table);
    let options: ExpectimaxOptions = spec.expectimax.clone().table(table).lines(spec.lines);
    let engine = DiceEngine::<G, _, T>::with_options(evaluator(game, spec)?, options);
    let (mut engine, limits) = (engine.map_err(refusal)?, spec.limits.clone());
    Ok(match spec.algorithm {
        Algorithm::Level(level) => erase_agent(engine.level(level, seed), limits),
        Algorithm::Strength(strength) => erase_agent(engine.strength(strength, seed), limits),
        _ => {
            engine.reset(seed);
            erase_agent(engine, limits)
        }
    })
}

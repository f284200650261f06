//! Making the agent that a specification names.

use std::fmt::Display;

use bestreply::prelude::*;
use bestreply::{Engine, ParseError, Playable, Puct, RandomAgent, Solution};
use bestreply_alphabeta::Tree;
use bestreply_expectimax::OneReply;

use crate::evaluation::Source;
use crate::spec::Algorithm;
use crate::{AgentSpec, AnyAgent, dice, erase_agent};

pub(crate) type Built = Result<Box<dyn AnyAgent>, ParseError>;

/// Which Best-Reply Search a game allows.
pub(crate) trait Replies<G: Playable>: 'static {
    fn best_reply(game: &G, spec: &AgentSpec, seed: u64) -> Built;
    fn best_reply_with_dice(game: &G, spec: &AgentSpec, seed: u64) -> Built;
}

pub(crate) enum Skipping {}

impl<G: Playable + SkipTurn> Replies<G> for Skipping {
    fn best_reply(game: &G, spec: &AgentSpec, seed: u64) -> Built {
        finish(BestReply::with_options(evaluator(game, spec)?, spec.options.clone()), spec, seed)
    }

    fn best_reply_with_dice(game: &G, spec: &AgentSpec, seed: u64) -> Built {
        dice::search::<G, OneReply>(game, spec, seed)
    }
}

pub(crate) enum NoSkipping {}

impl<G: Playable> Replies<G> for NoSkipping {
    fn best_reply(game: &G, spec: &AgentSpec, seed: u64) -> Built {
        if spec.algorithm == Algorithm::BestReply {
            return Err(ParseError::new(format!(
                "{} cannot skip turns, as brs needs; use brs+",
                G::ID
            )));
        }
        best_reply_plus(game, spec, seed)
    }

    fn best_reply_with_dice(game: &G, spec: &AgentSpec, seed: u64) -> Built {
        dice::without_skipping(game, spec, seed)
    }
}

fn best_reply_plus<G: Playable>(game: &G, spec: &AgentSpec, seed: u64) -> Built {
    finish(BestReplyPlus::with_options(evaluator(game, spec)?, spec.options.clone()), spec, seed)
}

pub(crate) fn agent<G: Playable, R: Replies<G>>(game: &G, spec: &AgentSpec, seed: u64) -> Built {
    let (limits, options) = (spec.limits.clone(), spec.options.clone());
    match spec.algorithm {
        Algorithm::Random => return Ok(erase_agent::<G>(RandomAgent::new(seed), limits)),
        Algorithm::Mcts => {
            let mcts = Mcts::with_options(seed, spec.mcts.clone()).map_err(refusal)?;
            return Ok(erase_agent::<G>(mcts, limits));
        }
        Algorithm::Puct => {
            let engine = Puct::with_options(evaluator(game, spec)?, spec.mcts.clone());
            return Ok(erase_agent(engine.map_err(refusal)?.level(Level::Master, seed), limits));
        }
        _ if const { G::HAS_CHANCE } => return dice::agent::<G, R>(game, spec, seed),
        Algorithm::MaxN => {
            let engine = MaxN::new(evaluator(game, spec)?).lines(spec.lines);
            return Ok(erase_agent(
                engine.pruning(options.has(bestreply::Feature::Pruning)),
                limits,
            ));
        }
        _ => {}
    }
    // With two seats all four searches are alpha-beta, so the others need not even be compiled.
    if const { *G::PLAYERS.end() > 2 } && game.seats() > 2 {
        match (spec.algorithm, count_sides(game)) {
            (Algorithm::BestReplyPlus, _) => return best_reply_plus(game, spec, seed),
            (Algorithm::BestReply, _) | (Algorithm::Level(_) | Algorithm::Strength(_), 3..) => {
                return R::best_reply(game, spec, seed);
            }
            (Algorithm::AlphaBeta, sides @ 3..) => {
                return Err(refusal(SearchError::TooManySides(sides)));
            }
            (_, 3..) => {
                return finish(Paranoid::with_options(evaluator(game, spec)?, options), spec, seed);
            }
            _ => {}
        }
    }
    finish(AlphaBeta::with_options(evaluator(game, spec)?, options), spec, seed)
}

pub(crate) fn count_sides<G: Game>(game: &G) -> usize {
    let mut teams: Vec<usize> = (0..game.seats()).map(|seat| game.team(seat)).collect();
    teams.sort_unstable();
    teams.dedup();
    teams.len()
}

fn finish<G: Playable, E: Evaluator<G> + 'static, T: Tree<G>>(
    engine: Result<Engine<G, E, T>, bestreply::OptionsError>,
    spec: &AgentSpec,
    seed: u64,
) -> Built {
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

pub(crate) fn solve<G: Playable>(
    record: &Record<G>,
    spec: &AgentSpec,
    limits: &Limits,
) -> Result<Solution<String>, SearchError> {
    let failure = |error: &dyn Display| SearchError::Failed(error.to_string());
    let evaluator = evaluator(record.position(), spec).map_err(|error| failure(&error))?;
    let engine = AlphaBeta::with_options(evaluator, spec.options.clone());
    let solution =
        engine.map_err(|error| failure(&error))?.solve(record, spec.limits.clone().and(limits))?;
    Ok(solution.map(|mv| mv.to_string()))
}

pub(crate) fn evaluator<G: Playable>(
    game: &G,
    spec: &AgentSpec,
) -> Result<impl Evaluator<G> + use<G>, ParseError> {
    Source::find(&spec.eval, game).map(Source::build)
}

pub(crate) fn refusal(error: impl Display) -> ParseError {
    ParseError::new(error.to_string())
}

//! Choosing one of a game's evaluations at run time.

use std::path::PathBuf;

use bestreply::{Evaluator, Game, ParseError, Playable, Seat, Tuning, Weights};

use crate::files::read_text;

const MAX_WEIGHTS_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum EvalChoice {
    Classic,
    Tuned,
    File(PathBuf),
    Given(Weights),
}

pub(crate) fn evaluator<G: Playable>(
    choice: &EvalChoice,
) -> Result<impl Evaluator<G> + use<G>, ParseError> {
    let parse = |text: &str| Weights::parse(text, G::ID, G::FEATURES);
    let weights = match choice {
        EvalChoice::Classic => None,
        EvalChoice::Tuned => G::TUNED.map(parse).transpose()?,
        EvalChoice::Given(weights) => Some(parse(&weights.to_string())?),
        EvalChoice::File(path) => {
            let text = read_text(path, MAX_WEIGHTS_BYTES).map_err(|error| {
                ParseError::new(format!("`eval` is `classic`, `tuned` or a weights file; {error}"))
            })?;
            Some(
                parse(&text)
                    .map_err(|error| ParseError::new(format!("{}: {error}", path.display())))?,
            )
        }
    };
    Ok(match weights {
        None => Either::Classic(G::classic()),
        Some(weights) => Either::Weighted(G::weighted(weights)),
    })
}

/// One type for both evaluations, so that each engine is compiled once for a game.
enum Either<C, W> {
    Classic(C),
    Weighted(W),
}

macro_rules! on_either {
    ($self:ident.$method:ident($($argument:expr),*)) => {
        match $self {
            Either::Classic(inner) => inner.$method($($argument),*),
            Either::Weighted(inner) => inner.$method($($argument),*),
        }
    };
}

impl<G: Game, C: Evaluator<G>, W: Evaluator<G>> Evaluator<G> for Either<C, W> {
    #[inline(always)]
    fn score(&self, game: &G, seat: Seat) -> i32 {
        on_either!(self.score(game, seat))
    }

    #[inline(always)]
    fn gain(&self, game: &G, mv: G::Move, seat: Seat) -> Option<i32> {
        on_either!(self.gain(game, mv, seat))
    }

    #[inline(always)]
    fn best_gain(&self, game: &G, seat: Seat) -> Option<i32> {
        on_either!(self.best_gain(game, seat))
    }

    #[inline(always)]
    fn gain_limit(&self, game: &G, seat: Seat) -> Option<i32> {
        on_either!(self.gain_limit(game, seat))
    }

    fn tuning(&self, game: &G) -> Tuning {
        on_either!(self.tuning(game))
    }
}

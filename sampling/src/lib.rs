//! Games of hidden information: draw worlds that fit what a seat sees, search each with open
//! cards, and play the move that does best over all of them.
//!
//! Implement [`View`] for what one seat knows. The agent is given only that, so it cannot peek.
//! `examples/card_game.rs` is a whole game.
//!
//! The method has a known blind spot: it expects to see everything from the next move on, so it
//! puts off guesses, and never plays to gather or to hide information.

use bestreply_gametree::engine::{Budget, foresees_the_end};
use bestreply_gametree::{Agent, Game, Limits, Rng, Score, SearchError};

/// What the seat to move knows of a game.
pub trait View {
    /// The game with nothing hidden. The seat to move must have the same moves in every world.
    type World: Game;

    /// A world that fits this view, each drawn as often as it is likely.
    fn draw(&self, rng: &mut Rng) -> Self::World;
}

/// How one move did over the worlds drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate<M> {
    /// The move.
    pub mv: M,
    /// Its mean score, with forced wins and losses counted as ±[`Sampler::win_value`].
    pub mean: f64,
}

/// Chooses a move from a [`View`], with an engine for its worlds.
///
/// The engine must score every move, so give it `Options::lines(usize::MAX)`.
///
/// ```
/// # use bestreply::prelude::*;
/// # use bestreply_sampling::{Sampler, View};
/// /// Call a hidden coin that lands heads three times in four.
/// #[derive(Clone, Hash)]
/// struct Toss { heads: bool, call: Option<bool> }
/// # impl Game for Toss {
/// #     type Move = bool;
/// #     fn to_move(&self) -> Seat { 0 }
/// #     fn moves(&self, moves: &mut Vec<bool>) { moves.extend([false, true]) }
/// #     fn play(&mut self, call: bool) { self.call = Some(call) }
/// #     fn outcome(&self) -> Option<Outcome> {
/// #         self.call.map(|call| Outcome::win(usize::from(call != self.heads)))
/// #     }
/// # }
///
/// struct Caller;
/// impl View for Caller {
///     type World = Toss;
///     fn draw(&self, rng: &mut bestreply::Rng) -> Toss {
///         Toss { heads: rng.below(4) > 0, call: None }
///     }
/// }
///
/// let engine = AlphaBeta::with_options(|_: &Toss, _| 0, Options::default().lines(usize::MAX))?;
/// let estimates = Sampler::new(engine, 1).worlds(100).search(&Caller, Limits::depth(1))?;
/// assert!(estimates[0].mv);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sampler<A> {
    engine: A,
    rng: Rng,
    worlds: u32,
    win_value: i32,
}

impl<A> Sampler<A> {
    /// A sampler of 32 worlds, whose draws follow from `seed`.
    pub fn new(engine: A, seed: u64) -> Self {
        Self { engine, rng: Rng::new(seed), worlds: 32, win_value: 1000 }
    }

    /// The number of worlds to draw, at least 1.
    #[must_use]
    pub fn worlds(self, worlds: u32) -> Self {
        Self { worlds: worlds.max(1), ..self }
    }

    /// What a forced win is worth on the evaluation's scale. Default: 1,000.
    #[must_use]
    pub fn win_value(self, win_value: i32) -> Self {
        Self { win_value, ..self }
    }

    /// Every legal move, best first. There is at least one.
    ///
    /// A depth applies to each world, and time and nodes are divided among them. If the budget
    /// scores no world, the one move returned is the engine's first guess.
    ///
    /// # Errors
    /// If the game is over, or the engine cannot play it or does not score every move.
    pub fn search<V: View>(
        &mut self,
        view: &V,
        limits: Limits,
    ) -> Result<Vec<Estimate<<V::World as Game>::Move>>, SearchError>
    where
        A: Agent<V::World>,
    {
        let mut each = if limits.is_set() {
            limits
        } else {
            limits.with_time(std::time::Duration::from_secs(1))
        };
        let budget = Budget::start(&each);
        each.time = each.time.map(|time| time / self.worlds);
        each.nodes = each.nodes.map(|nodes| nodes / u64::from(self.worlds));
        let (mut estimates, mut scored, mut guess) = (Vec::<Estimate<_>>::new(), 0.0, None);
        for _ in 0..self.worlds {
            let world = view.draw(&mut self.rng);
            let moves = bestreply_gametree::Root::from(&world).moves()?.len();
            let report = self.engine.search(&world, each.clone())?;
            guess =
                guess.or(Some(Estimate { mv: report.best_move, mean: self.worth(report.score) }));
            if report.depth > 0 && moves > 1 && report.lines.len() < moves {
                return Err(SearchError::Failed(
                    "the sampler's engine needs `Options::lines(usize::MAX)`".into(),
                ));
            }
            scored += f64::from(!report.lines.is_empty());
            for line in &report.lines {
                match estimates.iter_mut().find(|estimate| estimate.mv == line.first_move) {
                    Some(estimate) => estimate.mean += self.worth(line.score),
                    None => estimates
                        .push(Estimate { mv: line.first_move, mean: self.worth(line.score) }),
                }
            }
            if budget.is_spent() {
                break;
            }
        }
        estimates.iter_mut().for_each(|estimate| estimate.mean /= scored);
        estimates.sort_by(|a, b| b.mean.total_cmp(&a.mean));
        Ok(if estimates.is_empty() { Vec::from_iter(guess) } else { estimates })
    }

    fn worth(&self, score: Score) -> f64 {
        f64::from(if foresees_the_end(score) {
            self.win_value * score.value().signum()
        } else {
            score.value()
        })
    }
}

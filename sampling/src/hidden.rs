//! What each seat sees, and agents that are given only that.

use std::fmt::Debug;

use bestreply_gametree::{Agent, Game, Limits, Report, Rng, Root, SearchError, Seat};

/// What a seat knows of a game. A *world* is a whole state that agrees with it, such as one way in
/// which the unseen cards could lie. The [crate documentation](crate) writes the `Sight` used here.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_sampling::View;
#[doc = include_str!("doc/toss.txt")]
///
/// let (view, mut rng) = (Sight { call: None }, Rng::new(1));
/// let heads = (0..1000).filter(|_| view.draw(&mut rng).heads).count();
/// assert!((700..800).contains(&heads)); // This coin lands heads three times in four.
/// ```
pub trait View {
    /// The game with nothing hidden. The seat to move must have the same moves in every world.
    type World: Game;

    /// A world that fits this view, each drawn as often as it is likely.
    fn draw(&self, rng: &mut Rng) -> Self::World;
}

/// A move in the game that `V` is a view of.
pub type MoveIn<V> = <<V as View>::World as Game>::Move;

/// A game in which the seats do not see everything. The [`Game`] is the true state, which only
/// the referee holds. The [crate documentation](crate) writes the `Toss` used here.
///
/// ```
/// use bestreply::Rng;
/// use bestreply::prelude::*;
/// use bestreply_sampling::Hidden;
#[doc = include_str!("doc/toss.txt")]
///
/// let mut game = Toss { heads: true, call: None }.deal(&mut Rng::new(1));
/// game.play(false);
/// assert_eq!(game.view(1).call, Some(false)); // Seat 1 hears the call, and does not see the coin.
/// ```
pub trait Hidden: Game {
    /// What one seat knows. It must hold nothing that the seat has not seen.
    type View: View<World = Self> + Sync;

    /// What `seat` knows now.
    fn view(&self, seat: Seat) -> Self::View;

    /// A new game with the same rules and seats, shuffled with `rng`.
    fn deal(&self, rng: &mut Rng) -> Self;

    /// Whether `seat` learns which legal move was played, when another seat or chance plays `mv`.
    /// The default is that it does; a card passed face down is not seen.
    #[inline]
    fn is_seen(&self, _mv: Self::Move, _seat: Seat) -> bool {
        true
    }

    /// A quick and plausible move for the playouts of [`IsMcts`](crate::IsMcts). A few rules of
    /// thumb, with some randomness, are much stronger than the default, which is any move.
    /// `scratch` is a list to use at will.
    #[inline]
    fn playout_move(&self, rng: &mut Rng, scratch: &mut Vec<Self::Move>) -> Option<Self::Move> {
        self.random_move(rng, scratch)
    }
}

/// A player that is given a [`View`], and so cannot peek.
///
/// Call it directly where there is no true state to hand, as in a client of a card server.
/// `Sight` is the view in the [crate documentation](crate).
///
/// ```
/// use bestreply::Limits;
/// use bestreply_sampling::{IsMcts, ViewAgent};
#[doc = include_str!("doc/toss.txt")]
///
/// let report = IsMcts::new(1).choose(&Sight { call: None }, &Limits::nodes(500))?;
/// assert!(report.best_move); // Heads, the likelier side.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ViewAgent<V: View>: Send {
    /// Chooses a move for the seat whose view this is. It must be that seat's turn.
    ///
    /// # Errors
    /// If the game is over, or is one that this agent cannot play.
    fn choose(&mut self, view: &V, limits: &Limits) -> Result<Report<MoveIn<V>>, SearchError>;

    /// Forgets earlier games, and restarts any random choices from `seed`.
    fn reset(&mut self, seed: u64);
}

impl<V: View, A: ViewAgent<V> + ?Sized> ViewAgent<V> for Box<A> {
    fn choose(&mut self, view: &V, limits: &Limits) -> Result<Report<MoveIn<V>>, SearchError> {
        (**self).choose(view, limits)
    }

    fn reset(&mut self, seed: u64) {
        (**self).reset(seed);
    }
}

/// Seats a [`ViewAgent`] at the true game. It is an [`Agent`], so it can play in a match or in the
/// background, and it passes on only the view of the seat to move.
///
/// With the `Toss` of the [crate documentation](crate):
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_sampling::{Honest, IsMcts};
#[doc = include_str!("doc/toss.txt")]
///
/// let call = |heads| Honest(IsMcts::new(1)).search(&Toss { heads, call: None }, Limits::nodes(50));
/// assert_eq!(call(true)?.best_move, call(false)?.best_move); // The coin makes no difference.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Honest<A>(pub A);

impl<G: Hidden, A: ViewAgent<G::View>> Agent<G> for Honest<A> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (game, moves) = (root.position(), root.choices()?);
        let report = self.0.choose(&game.view(game.to_move()), limits)?;
        check_legal(&report.best_move, &moves).map(|()| report)
    }

    fn reset(&mut self, seed: u64) {
        self.0.reset(seed);
    }
}

pub(crate) fn check_legal<M: Debug + Eq>(mv: &M, legal: &[M]) -> Result<(), SearchError> {
    let problem = || format!("{mv:?} was chosen from the view, and is not legal in the true game");
    if legal.contains(mv) { Ok(()) } else { Err(SearchError::Failed(problem())) }
}

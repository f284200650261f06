//! The evaluator that users hold.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use bestreply_gametree::{Evaluator, Game, Playable, Seat, Tuning};

use crate::model::{Label, Model};
use crate::{NetworkError, accumulator, file};

/// A learned evaluation of the game `G`. Clones share one set of weights.
///
/// It has one hidden layer over the game's [inputs](Game::inputs), in whole numbers, so it scores
/// the same on every machine. With two seats a score of 400 stands for about 73% of a point. In a
/// game of [payoffs](bestreply_gametree::Outcome::payoffs), scores are on the payoffs' scale.
///
/// `bestreply-learn` makes one, and so does the `learn` command.
///
/// ```
/// use bestreply::Network;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let game = ConnectFour::default();
/// let network = Network::shipped(&game)?;
/// assert_eq!(network.score(&game, 0), -network.score(&game, 1));
///
/// // Save these bytes, and embed them with `include_bytes!`.
/// let bytes = network.to_bytes();
/// assert!(Network::from_bytes(&bytes, "connect-four", &game).is_ok());
/// assert!(Network::from_bytes(&bytes, "gomoku", &game).is_err());
/// # Ok::<(), bestreply::NetworkError>(())
/// ```
pub struct Network<G> {
    model: Arc<Model>,
    marker: PhantomData<fn(&G)>,
}

impl<G: Game> Network<G> {
    /// Reads a network file for the game called `name`, of which `game` is any position.
    /// The name ends with any optional rules, as in `tablut +edge-escape`.
    ///
    /// # Errors
    /// If the file is damaged or over 8 MiB, or is for another game, other rules, another number
    /// of seats or other inputs.
    pub fn from_bytes(bytes: &[u8], name: &str, game: &G) -> Result<Self, NetworkError> {
        Self::read(bytes, &Label::new(name, game.seats()), game)
    }

    /// The one of the game's [`NETWORKS`](Playable::NETWORKS) that fits the rules and seats of
    /// `game`. Our game crates have theirs under the feature `learned`.
    ///
    /// # Errors
    /// If none does.
    pub fn shipped(game: &G) -> Result<Self, NetworkError>
    where
        G: Playable,
    {
        let wanted = Label::of(game);
        for bytes in G::NETWORKS {
            if file::describe(bytes)? == wanted {
                return Self::read(bytes, &wanted, game);
            }
        }
        Err(NetworkError::NotShipped(wanted.to_string()))
    }

    #[doc(hidden)]
    pub fn read(bytes: &[u8], wanted: &Label, game: &G) -> Result<Self, NetworkError> {
        let model = Model::from_bytes(bytes)?;
        if model.label != *wanted {
            let (found, wanted) = (model.label.to_string(), wanted.to_string());
            return Err(NetworkError::OtherGame { found, wanted });
        }
        if !model.layout.fits(game) {
            return Err(NetworkError::OtherInputs);
        }
        Ok(Self::from_model(Arc::new(model)))
    }
}

impl<G> Network<G> {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.model.to_bytes()
    }

    #[doc(hidden)]
    pub fn from_model(model: Arc<Model>) -> Self {
        Self { model, marker: PhantomData }
    }

    #[doc(hidden)]
    pub fn model(&self) -> &Arc<Model> {
        &self.model
    }
}

impl<G: Game> Evaluator<G> for Network<G> {
    #[inline]
    fn score(&self, game: &G, seat: Seat) -> i32 {
        accumulator::score(&self.model, game, seat)
    }

    fn tuning(&self, _game: &G) -> Tuning {
        self.model.tuning
    }
}

impl<G> Clone for Network<G> {
    fn clone(&self) -> Self {
        Self::from_model(Arc::clone(&self.model))
    }
}

impl<G> fmt::Debug for Network<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").field("for", &self.model.label).finish_non_exhaustive()
    }
}

//! What a game adds to its rules to get a command line.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{
    Diagram, Ending, Evaluator, Game, ParseError, Seat, Tuning, Weights, with_cpu_features,
};

/// A game with a name, a notation and its evaluations: all that the tools need to offer it.
///
/// # What is required
///
/// | Item | Gives |
/// |---|---|
/// | [`ID`](Self::ID) | The game's name on the command line |
/// | [`classic`](Self::classic) | An evaluation |
/// | `Display` and `FromStr` | A position as text. `FromStr` also reads the word `start`. |
/// | `Display` for a move | Its notation: one word, which differs between the legal moves of a position |
///
/// For the game of sticks, whose rules are on the page of [`Game`]:
///
/// ```
/// use std::{fmt, str::FromStr};
/// use bestreply::notation::Fields;
/// use bestreply::prelude::*;
/// use bestreply::{ParseError, Playable};
#[doc = include_str!("doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// impl Playable for Sticks {
///     const ID: &'static str = "sticks";
///
///     fn classic() -> impl Evaluator<Self> + 'static {
///         |_: &Self, _| 0
///     }
/// }
///
/// impl fmt::Display for Sticks {
///     fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
///         write!(f, "{} {}", self.left, self.turn)
///     }
/// }
///
/// impl FromStr for Sticks {
///     type Err = ParseError;
///
///     fn from_str(text: &str) -> Result<Self, ParseError> {
///         let mut fields = Fields::new(text, "21 0");
///         let left = fields.number("the sticks left", 21)? as u8;
///         let turn = fields.number("the seat to move", 1)? as Seat;
///         fields.finish().map(|()| Self { left, turn })
///     }
/// }
///
/// let mut game: Sticks = "start".parse()?;
/// game.play(game.parse_move("3")?);
/// assert_eq!(game.to_string(), "18 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Optional groups
///
/// | For | Write |
/// |---|---|
/// | Lists of games, and help | [`NAME`](Self::NAME), [`PLAYERS`](Self::PLAYERS), [`RULES`](Self::RULES), [`OPTIONS`](Self::OPTIONS) |
/// | A drawn board, and the reason for a result | [`diagram`](Self::diagram), [`ending`](Self::ending) |
/// | Moves made by pointing at cells | [`path`](Self::path), [`caption`](Self::caption) |
/// | Other spellings of a move | [`parse_move`](Self::parse_move) |
/// | An evaluation whose weights are tuned by self-play | [`FEATURES`](Self::FEATURES), [`features`](Self::features), [`TUNED`](Self::TUNED), [`weighted`](Self::weighted) |
/// | A learned evaluation that ships with the game | [`NETWORKS`](Self::NETWORKS), [`prefers_network`](Self::prefers_network), [`learned`](Self::learned) |
///
/// [`Conformance::check_notation`](crate::Conformance::check_notation) tests the notation.
pub trait Playable: Game<Move: Display> + Display + FromStr<Err = ParseError> + 'static {
    /// The game's name on the command line, such as `nine-mens-morris`.
    const ID: &'static str;

    /// The game's name for people.
    const NAME: &'static str = Self::ID;

    /// The numbers of players that it allows.
    const PLAYERS: RangeInclusive<usize> = 2..=2;

    /// The rules, in Markdown.
    const RULES: &'static str = "";

    /// Each optional rule, and what it does. A position turns one on by ending with `+NAME`.
    const OPTIONS: &'static [(&'static str, &'static str)] = &[];

    /// The names of the numbers that [`features`](Self::features) gives.
    const FEATURES: &'static [&'static str] = &[];

    /// The text of a [weights file](Weights) for the `tuned` evaluation. Without one, `tuned` is
    /// the same as `classic`.
    const TUNED: Option<&'static str> = None;

    /// Files from `learn`, for the `learned` evaluation: one for each set of rules and number of
    /// seats. Embed them with `include_bytes!`.
    const NETWORKS: &'static [&'static [u8]] = &[];

    /// Whether `master` takes the `learned` evaluation, where there is one, over `tuned`.
    /// It is asked once for a set of rules and a number of seats.
    fn prefers_network(&self) -> bool {
        true
    }

    /// An evaluation that the game has learned in a way of its own. For the positions that have
    /// one, `learned` names it in place of a network.
    fn learned(&self) -> Option<impl Evaluator<Self> + 'static + use<Self>> {
        None::<Absent>
    }

    /// The evaluation of the first four levels.
    fn classic() -> impl Evaluator<Self> + 'static;

    /// Measurements of the position for `seat`, whose weighted sum is an evaluation.
    fn features(&self, _seat: Seat) -> impl AsRef<[i32]> {
        [0; 0]
    }

    /// The evaluation that weighs [`features`](Self::features). Override it only for speed.
    fn weighted(weights: Weights) -> impl Evaluator<Self> + 'static {
        Weighted(weights)
    }

    /// The board as people see it. The default shows just the notation.
    fn diagram(&self) -> Diagram {
        Diagram::default().with_note(self.to_string())
    }

    /// Why the game ended in this position, with its final score and winning line.
    ///
    /// [`Record::ending`](crate::Record::ending) asks once the game is over, and supplies a reason
    /// if there is none, or if the game ended by repetition.
    fn ending(&self) -> Ending {
        Ending::default()
    }

    /// The names of the [cells](crate::Cell) that a legal move visits, in order.
    fn path(&self, mv: Self::Move) -> Vec<String> {
        let text = mv.to_string();
        text.split(['-', 'x']).filter(|name| !name.is_empty()).map(String::from).collect()
    }

    /// Words that tell a legal move from the others with the same [`path`](Self::path).
    fn caption(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    /// The legal move that `text` names. Letter case matters only where it tells moves apart.
    ///
    /// # Errors
    /// If there is none. The message lists the legal moves.
    fn parse_move(&self, text: &str) -> Result<Self::Move, ParseError> {
        crate::notation::legal_move(self, text)
    }
}

enum Absent {}

impl<G: Game> Evaluator<G> for Absent {
    fn score(&self, _game: &G, _seat: Seat) -> i32 {
        match *self {}
    }
}

struct Weighted(Weights);

impl<G: Playable> Evaluator<G> for Weighted {
    fn score(&self, game: &G, seat: Seat) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || self.0.apply(game.features(seat).as_ref()),
        )
    }

    /// The scale is the tuner's, on which an advantage of 400 scores about 73%.
    fn tuning(&self, game: &G) -> Tuning {
        Tuning { window: 40, max_pair_sum: None, curve: Some(768), ..G::classic().tuning(game) }
    }
}

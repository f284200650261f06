//! Checking a user's game by seeded random play.

mod chance;
mod evaluation;
mod hints;
mod learning;
mod rules;

use std::collections::HashMap;
use std::fmt;

use crate::engine::Written;
use crate::{Evaluator, Game, Playable, Rng, SkipTurn};

/// Plays random games from `start`, and checks at each position that the rules, the evaluation
/// and every optional hook agree. Call it from a test. [`Conformance`] has the settings.
///
/// ```
/// use bestreply::prelude::*;
#[doc = include_str!("../doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// let no_opinion = |_: &Sticks, _| 0;
/// assert_eq!(check_game(&Sticks { left: 10, turn: 0 }, &no_opinion), Ok(()));
/// ```
///
/// # Errors
/// The first mistake found, with the moves that lead to it.
pub fn check_game<G: Game>(start: &G, evaluator: &impl Evaluator<G>) -> Result<(), Mistake> {
    Conformance::default().check(start, evaluator)
}

/// The settings of [`check_game`], and its checks for the other traits.
///
/// ```
/// use bestreply::Conformance;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut conformance = Conformance::default();
/// (conformance.positions, conformance.seed) = (50, 7);
/// assert_eq!(conformance.check(&ConnectFour::default(), &Classic), Ok(()));
/// assert_eq!(conformance.check_notation(&ConnectFour::default()), Ok(()));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Conformance {
    /// How many positions to check. Default: 3,000.
    pub positions: usize,
    /// A game that lasts longer than this is left, and another begun. Default: 1,500.
    pub max_plies: usize,
    /// The seed of the random play. Default: 0.
    pub seed: u64,
}

impl Default for Conformance {
    fn default() -> Self {
        Self { positions: 3000, max_plies: 1500, seed: 0 }
    }
}

/// A fault in a game's code, as [`check_game`] finds it. `Display` says it all in one line.
///
/// ```
/// use bestreply::prelude::*;
#[doc = include_str!("../doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// let too_large = |game: &Sticks, _| if game.left < 10 { i32::MAX } else { 0 };
/// let mistake = check_game(&Sticks { left: 10, turn: 0 }, &too_large).unwrap_err();
/// assert!(mistake.detail.contains("beyond ±1000000"));
/// assert_eq!(mistake.moves.len(), 1); // It shows after the first move.
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which part is wrong.
    pub kind: MistakeKind,
    /// What was seen.
    pub detail: String,
    /// The moves from the start to the position where it was seen, in their `Debug` form.
    pub moves: Vec<String>,
}

/// The kinds of [`Mistake`].
///
/// ```
/// use bestreply::MistakeKind;
/// use bestreply::prelude::*;
#[doc = include_str!("../doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// let no_such_seat = Sticks { left: 10, turn: 2 };
/// let mistake = check_game(&no_such_seat, &|_: &Sticks, _| 0).unwrap_err();
/// assert_eq!(mistake.kind, MistakeKind::Seats);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MistakeKind {
    /// A seat or a team is out of range, or changes.
    Seats,
    /// The move list disagrees with the outcome, or has a move twice.
    MoveList,
    /// A key does not follow the position.
    StaleKey,
    /// A promise about repetition is broken.
    Repetition,
    /// An evaluation is out of range.
    ScoreRange,
    /// An optional hook disagrees with the plain path.
    Hook,
    /// A position or a move does not survive being written and read.
    Notation,
    /// The fields that [`Game::inputs`] writes vary, or break a limit.
    Inputs,
    /// A [`Game::symmetry`] does not play as its original does.
    Symmetry,
    /// Dice are undeclared, or their weights are out of range.
    Chance,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind {
            MistakeKind::Seats => "wrong seats",
            MistakeKind::MoveList => "wrong move list",
            MistakeKind::StaleKey => "stale key",
            MistakeKind::Repetition => "wrong repetition rule",
            MistakeKind::ScoreRange => "score out of range",
            MistakeKind::Hook => "a hook disagrees with the plain path",
            MistakeKind::Notation => "wrong notation",
            MistakeKind::Inputs => "wrong inputs",
            MistakeKind::Symmetry => "wrong symmetry",
            MistakeKind::Chance => "wrong dice",
        };
        write!(f, "{kind}: {}; after the moves [{}]", self.detail, self.moves.join(", "))
    }
}

impl std::error::Error for Mistake {}

type Finding = Result<(), (MistakeKind, String)>;

macro_rules! ensure {
    ($holds:expr, $kind:ident, $($detail:tt)*) => {
        if !$holds {
            return Err(($crate::MistakeKind::$kind, format!($($detail)*)));
        }
    };
}
use ensure;

fn moves_of<G: Game>(game: &G) -> Vec<G::Move> {
    let mut moves = Vec::new();
    if game.outcome().is_none() {
        game.moves(&mut moves);
    }
    moves
}

fn after<G: Game>(game: &G, mv: G::Move) -> G {
    let mut next = game.clone();
    next.play(mv);
    next
}

impl Conformance {
    /// Does what [`check_game`] does, with these settings.
    ///
    /// # Errors
    /// The first mistake found.
    pub fn check<G: Game>(&self, start: &G, evaluator: &impl Evaluator<G>) -> Result<(), Mistake> {
        let mut seen = HashMap::new();
        let mut rng = Rng::new(self.seed);
        let first_inputs =
            if start.outcome().is_none() { Written::of(start) } else { Written::default() };
        self.walk(start, |earlier, game| {
            rules::check_seats(start, game)?;
            rules::check_moves(game)?;
            rules::check_keys(game, &mut seen)?;
            rules::check_repetition(earlier, game)?;
            chance::check_stakes(game, evaluator)?;
            if game.outcome().is_none() {
                chance::check_rolls(game)?;
                hints::check_move_hooks(earlier, game, &mut rng)?;
                hints::check_threats_and_null_move(game)?;
                hints::check_outlook(game)?;
                evaluation::check_scores(game, evaluator)?;
                learning::check_inputs(&first_inputs, game)?;
                let moves = moves_of(game);
                learning::check_symmetries(game, moves[earlier.len() % moves.len()])?;
            }
            Ok(())
        })
    }

    /// Checks [`SkipTurn`], and what Best-Reply Search assumes of [`Evaluator::gain`].
    ///
    /// # Errors
    /// The first mistake found.
    pub fn check_skipping<G: SkipTurn>(
        &self,
        start: &G,
        evaluator: &impl Evaluator<G>,
    ) -> Result<(), Mistake> {
        self.walk(start, |_, game| evaluation::check_skipping(game, evaluator))
    }

    /// Checks that positions and moves survive their notation, keys included.
    ///
    /// # Errors
    /// The first mistake found.
    pub fn check_notation<G: Playable>(&self, start: &G) -> Result<(), Mistake> {
        self.walk(start, |_, game| rules::check_notation(game))
    }

    /// Shows `check` each position of some random games, with the positions before it.
    fn walk<G: Game>(
        &self,
        start: &G,
        mut check: impl FnMut(&[G], &G) -> Finding,
    ) -> Result<(), Mistake> {
        let mut rng = Rng::new(self.seed);
        let (mut earlier, mut played, mut game) = (Vec::new(), Vec::new(), start.clone());
        for _ in 0..self.positions {
            check(&earlier, &game).map_err(|(kind, detail)| {
                let moves = played.iter().map(|mv| format!("{mv:?}")).collect();
                Mistake { kind, detail, moves }
            })?;
            match rng.pick(&moves_of(&game)).filter(|_| played.len() < self.max_plies) {
                Some(mv) => {
                    earlier.push(game.clone());
                    played.push(mv);
                    game.play(mv);
                }
                None => (earlier, played, game) = (Vec::new(), Vec::new(), start.clone()),
            }
        }
        Ok(())
    }
}

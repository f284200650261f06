//! Game AI behind one small trait.
//!
//! Implement [`Game`] (four methods), give an evaluation (a closure will do), and search:
//!
//! ```
//! use bestreply::prelude::*;
//! # use bestreply_connect_four::{Classic, ConnectFour};
//! # let (game, evaluation) = (ConnectFour::default(), Classic);
//!
//! let mut engine = AlphaBeta::new(evaluation);
//! let report = engine.search(&game, Limits::depth(6))?; // Or `Limits::millis(50)`.
//! println!("{} scores {} at depth {}", report.best_move, report.score, report.depth);
//! assert_eq!(report.depth, 6);
//! # Ok::<(), SearchError>(())
//! ```
//!
//! Hold an engine to a level, and let a [`Record`] keep the game:
//!
//! ```
//! use bestreply::prelude::*;
//! use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
//!
//! let mut record = Record::new(ChineseCheckers::new(3)?);
//! let mut opponent = BestReply::new(Evaluation::classic()).level(Level::Medium, 7);
//! while record.outcome().is_none() && record.moves().len() < 6 {
//!     record.play(opponent.search(&record, Limits::default())?.best_move)?;
//! }
//! assert_eq!(record.position().to_move(), 0); // Each of the three has moved twice.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Think while your game loop draws:
//!
//! ```
//! use bestreply::prelude::*;
//! # use bestreply_connect_four::{Classic, ConnectFour};
//! # let (game, engine) = (ConnectFour::default(), AlphaBeta::new(Classic));
//!
//! let thinking = Background::start(engine, &game, Limits::infinite());
//! while thinking.latest().is_none_or(|report| report.depth < 6) {
//!     std::thread::yield_now(); // draw a frame
//! }
//! let (engine, report) = thinking.stop();
//! assert!(report?.depth >= 6);
//! # Ok::<(), SearchError>(())
//! ```
//!
//! Or do without a thread, as a browser must, and think in slices: see [`Sliced`], and
//! [`SlicedAgent`] for dice and Monte-Carlo search.
//!
//! # Which engine
//!
//! | Engine | Use it for |
//! |---|---|
//! | [`AlphaBeta`] | Two players or two teams. It can also [`solve`](AlphaBeta::solve). |
//! | [`BestReply`] | Three or more players, if the game implements [`SkipTurn`]. |
//! | [`BestReplyPlus`] | Three or more, where a skipped turn would make no sense. |
//! | [`Paranoid`], [`MaxN`] | The classical searches, for comparison. |
//! | [`Expectimax`] | Games with dice. |
//! | [`BestReplyDice`] | Three or more players with dice, if the game implements [`SkipTurn`]. |
//! | [`Mcts`] | Any game, with no evaluation. |
//! | [`Puct`] | Any game: Monte-Carlo search guided by an evaluation and by move priors. |
//!
//! All are [`Agent`]s. Test a new game with [`check_game`] before you search it.

mod maxn;
mod sync_agent;
mod views;

pub use bestreply_alphabeta::{
    AlphaBeta, Engine, Feature, Opponent, Options, OptionsError, Sliced, Solution, Verdict,
};
pub use bestreply_expectimax::{
    BestReplyDice, Dice, DiceEngine, DiceOpponent, Expectimax, ExpectimaxOptions,
};
pub use bestreply_gametree::{
    Agent, Background, BoardStyle, Branch, Cell, Conformance, Content, Diagram, Dial, Die, Ending,
    Evaluator, Game, IllegalMove, Inputs, Iteration, Level, Limits, Line, MAX_SEATS, Mistake,
    MistakeKind, MoveId, Outcome, Outlook, ParseError, Plan, Playable, RandomAgent, Record,
    Repetition, Report, Rng, Root, Score, ScoreBound, SearchError, SearchTree, Seat, SkipTurn,
    SlicedAgent, Stateful, Statistics, StopHandle, Tally, Tuning, Weights, check_game, draw_roll,
    has_cpu_features, mix, notation, perft, random_playout, with_cpu_features,
};
pub use bestreply_mcts::{FromEvaluation, Mcts, MctsOptions, MctsOptionsError, Priors, Puct};
pub use bestreply_network::{Network, NetworkError};
pub use bestreply_ttable::zobrist;
pub use maxn::MaxN;
pub use sync_agent::SyncAgent;
pub use views::{BestReply, BestReplyPlus, Paranoid};
#[cfg(feature = "serde")]
pub use {
    bestreply_alphabeta::SavedOpponent, bestreply_expectimax::SavedDiceOpponent,
    bestreply_mcts::SavedPuct,
};

/// The last type parameter of an [`Opponent`], a [`DiceOpponent`] or a [`Sliced`], which says how
/// its engine searches.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply::{Opponent, trees::OthersSkip};
/// use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
///
/// struct Table {
///     opponent: Opponent<ChineseCheckers, Evaluation, OthersSkip>,
/// }
///
/// let mut table = Table { opponent: BestReply::new(Evaluation::classic()).level(Level::Hard, 7) };
/// assert_eq!(table.opponent.search(&ChineseCheckers::new(3)?, Limits::depth(1))?.depth, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod trees {
    pub use bestreply_alphabeta::TwoSides;
    pub use bestreply_expectimax::{EveryTurn, OneReply};

    pub use crate::views::{AllAgainstOne, OthersPlayGreedily, OthersSkip};
}

/// The names that most programs need: `use bestreply::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Agent, AlphaBeta, Background, BestReply, BestReplyDice, BestReplyPlus, Dice, Evaluator,
        Expectimax, Game, Level, Limits, MaxN, Mcts, Options, Outcome, Paranoid, Plan, Record,
        Repetition, Report, Score, SearchError, Seat, SkipTurn, check_game,
    };
}

//! Judging a position without searching it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use crate::{Game, Seat};

/// An estimate of who stands better. It is apart from the rules, so a game can have several.
///
/// # The one required method
///
/// [`score`](Self::score) says how good a position is for a seat. Any closure
/// `|game: &MyGame, seat| -> i32` is an evaluator, and [`Stateful`] makes one of a closure that
/// changes what it captures.
///
/// ```
/// use bestreply::prelude::*;
#[doc = include_str!("doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// // In the game of sticks, a multiple of four is bad for the seat to move.
/// let evaluator = |game: &Sticks, seat| {
///     if (game.left % 4 == 0) == (seat == game.turn) { -100 } else { 100 }
/// };
/// assert_eq!(evaluator.score(&Sticks { left: 8, turn: 0 }, 0), -100);
/// ```
///
/// # Optional methods
///
/// Implement the trait on a type of your own to add these. [`check_game`](crate::check_game)
/// compares what they claim with `score`.
///
/// | Write | So that the search |
/// |---|---|
/// | [`tuning`](Self::tuning) | Fits its windows and its pruning to the scale of your scores |
/// | [`gain`](Self::gain) | Orders moves by their effect, and scores the last ones without playing them |
/// | [`best_gain`](Self::best_gain) | Scores its last layer without listing the moves |
/// | [`gain_limit`](Self::gain_limit) | Skips the last layer's quiet moves where none could matter |
/// | [`likely_move`](Self::likely_move) | Predicts the other seats' moves quickly, in a [forecast](Tuning::forecast) |
pub trait Evaluator<G: Game>: Send + Sync {
    /// How good an unfinished position is for `seat`: higher is better, 0 is as good as a draw,
    /// and the range is ±[`Score::MAX_ESTIMATE`](crate::Score::MAX_ESTIMATE).
    fn score(&self, game: &G, seat: Seat) -> i32;

    /// Exactly how much a legal move changes `score(game, seat)`, if that is quick to tell.
    ///
    /// With it, engines keep the score up to date incrementally, order moves by it, and score
    /// their last layer without playing it. Answer `None` if the move may end the game.
    ///
    /// Best-Reply Search also assumes that the turns which it skips around such a move neither
    /// change the score nor end the game.
    ///
    /// ```
    /// use bestreply::prelude::*;
    #[doc = include_str!("doc/sticks.txt")]
    /// # impl Game for Sticks { required_methods!(); }
    ///
    /// struct FewSticks;
    /// impl Evaluator<Sticks> for FewSticks {
    ///     fn score(&self, game: &Sticks, _: Seat) -> i32 { -i32::from(game.left) }
    ///     fn gain(&self, game: &Sticks, take: u8, _: Seat) -> Option<i32> {
    ///         (take < game.left).then_some(take.into()) // The last stick ends the game.
    ///     }
    /// }
    /// assert_eq!(check_game(&Sticks { left: 10, turn: 0 }, &FewSticks), Ok(()));
    /// ```
    #[inline]
    fn gain(&self, _game: &G, _mv: G::Move, _seat: Seat) -> Option<i32> {
        None
    }

    /// The [`gain`](Self::gain) of the move that the seat to move likes best: the greatest if it
    /// is on the team of `seat`, and otherwise the least. Answer `None` if any move may end the
    /// game, or if listing the moves would be as quick.
    #[inline]
    fn best_gain(&self, _game: &G, _seat: Seat) -> Option<i32> {
        None
    }

    /// The most by which any one move but a [capture](Game::is_capture) could shift
    /// `score(game, seat)` in favour of the seat to move: up if that is on the team of `seat`, and
    /// otherwise down. It need not be tight.
    ///
    /// In a last layer where those moves could not catch up, engines try only the captures, and
    /// scores stay exact. Answer `None` if any of those moves may end the game.
    #[inline]
    fn gain_limit(&self, _game: &G, _seat: Seat) -> Option<i32> {
        None
    }

    /// A legal move that the seat to move may well play, for a [forecast](Tuning::forecast), and
    /// how much the mover's own progress by it lowers each other seat's score.
    ///
    /// With a `noise` of 0, give the likeliest. Otherwise its random bits should rule out about a
    /// quarter of the moves, the same ones in any position. They may also pick a style of play,
    /// such as getting in the way of the `searcher`. With `None`, the engine scores every move.
    #[inline]
    fn likely_move(&self, _game: &G, _searcher: Seat, _noise: u64) -> Option<(G::Move, i32)> {
        None
    }

    /// The search settings that suit this game and evaluation.
    fn tuning(&self, _game: &G) -> Tuning {
        Tuning::default()
    }
}

impl<G: Game, F: Fn(&G, Seat) -> i32 + Send + Sync> Evaluator<G> for F {
    #[inline]
    fn score(&self, game: &G, seat: Seat) -> i32 {
        self(game, seat)
    }
}

/// An evaluator made of a closure with state, such as a cache, a counter or a scratch buffer.
///
/// A lock guards the closure, so threads take turns to call it. The table remembers scores, so a
/// search is exact only if a position always gets the same one.
///
/// ```
/// use bestreply::Stateful;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut cache = std::collections::HashMap::new();
/// let evaluator = Stateful::new(|game: &ConnectFour, seat| {
///     *cache.entry((game.key(), seat)).or_insert_with(|| Classic.score(game, seat))
/// });
/// let game = ConnectFour::after("4")?;
/// assert_eq!(evaluator.score(&game, 0), evaluator.score(&game, 0));
/// assert_eq!(cache.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Stateful<F>(Mutex<F>);

impl<F> Stateful<F> {
    /// Wraps `score`, which does what [`Evaluator::score`] does.
    pub fn new<G: Game>(score: F) -> Self
    where
        F: FnMut(&G, Seat) -> i32 + Send,
    {
        Self(Mutex::new(score))
    }
}

impl<G: Game, F: FnMut(&G, Seat) -> i32 + Send> Evaluator<G> for Stateful<F> {
    fn score(&self, game: &G, seat: Seat) -> i32 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)(game, seat)
    }
}

impl<F> fmt::Debug for Stateful<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stateful").finish_non_exhaustive()
    }
}

/// What an engine should know about a game and its evaluation. Change fields of the default, and
/// return the result from [`Evaluator::tuning`].
///
/// A *selective* search, which is the default, looks less deeply at moves that seem poor. A *quiet*
/// move is one that is not a [capture](Game::is_capture).
///
/// ```
/// use bestreply::Tuning;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
/// # struct Small;
///
/// impl Evaluator<ConnectFour> for Small {
/// #     fn score(&self, game: &ConnectFour, seat: Seat) -> i32 { Classic.score(game, seat) }
///     fn tuning(&self, _: &ConnectFour) -> Tuning {
///         let mut tuning = Tuning::default();
///         tuning.window = 4; // These scores change by only a few points a move.
///         tuning
///     }
/// }
/// assert!(Small.tuning(&ConnectFour::default()).window < Tuning::default().window);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tuning {
    /// How far the score usually moves from one depth to the next. The default, 30, suits a
    /// piece worth 100.
    pub window: i32,
    /// Whether a move that refuted one line tends to refute others. Default: true.
    pub killers: bool,
    /// Whether a move that is often good tends to be good anywhere. Default: true.
    pub history: bool,
    /// Whether a selective search may look less deeply at late quiet moves. Default: true.
    pub reductions: bool,
    /// How many moves a selective search tries below the root, for its own side and for the
    /// other. Set it only where the ordering is very good. Default: all.
    pub breadth: Option<[u16; 2]>,
    /// The plies from the root within which a selective search neither reduces nor leaves out a
    /// move. Default: 0.
    pub full_width_plies: u32,
    /// How much of a move's gain and priority a perfect history is worth. Default: 0, so that it
    /// only breaks ties.
    pub history_worth: u16,
    /// What a quiet move is seldom worth more than, on the evaluation's own scale. Near its leaves,
    /// a selective search stops where the evaluation beats its bound by this much for each ply
    /// left, and leaves out quiet moves where it falls as far short. Default: never.
    pub futility: Option<i32>,
    /// With three seats or more, makes a selective Best-Reply Search look at rounds in which every
    /// opponent plays a likely move. That suits games in which the seats mostly pursue their own
    /// ends. The value is how much worse than the best a move may look, and still be searched. Set
    /// `breadth` too. Default: no forecast.
    pub forecast: Option<i32>,
    /// The most that the scores, or payoffs, of two rival seats can add up to. A tight bound
    /// lets max-n prune. Default: none, so it prunes only on wins.
    pub max_pair_sum: Option<i32>,
    /// What a won game is worth where a search takes averages, over dice or in a forecast. With
    /// dice, scores and payoffs must stay within this distance of zero, and the nearer they come
    /// to it, the more is pruned. Default: 1,000.
    pub win_value: i32,
    /// Set this if scores are not in proportion to the chance of winning, but grow without limit
    /// as a win nears. A score `s` is then averaged as `win_value * s / sqrt(s² + curve²)`.
    /// Default: none.
    pub curve: Option<i32>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            window: 30,
            killers: true,
            history: true,
            reductions: true,
            breadth: None,
            full_width_plies: 0,
            history_worth: 0,
            futility: None,
            forecast: None,
            max_pair_sum: None,
            win_value: 1000,
            curve: None,
        }
    }
}

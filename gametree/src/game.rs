//! The rules of a game, as engines see them.

use std::fmt::Debug;
use std::hash::Hash;

use crate::key::stable_hash;
use crate::{Dial, Inputs, Level, Outcome, Plan, Rng};

/// A player's place at the table, counted from 0.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let colours = ["red", "yellow"];
/// let seat: Seat = ConnectFour::after("4")?.to_move();
/// assert_eq!(colours[seat], "yellow");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type Seat = usize;

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 8;

/// A small number that stands for a move in an engine's tables. See [`Game::move_id`].
///
/// ```
/// use bestreply::MoveId;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// let id: MoveId = ConnectFour::move_id("4".parse()?);
/// assert_eq!(id, 3); // This game numbers its columns from 0.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type MoveId = u16;

/// A position in a game of perfect information, with the rules that apply to it.
///
/// # The four required methods
///
/// | Method | Answers |
/// |---|---|
/// | [`to_move`](Self::to_move) | Whose turn is it? |
/// | [`moves`](Self::moves) | What may they play? |
/// | [`play`](Self::play) | What does a move change? |
/// | [`outcome`](Self::outcome) | Is the game over, and who won? |
///
/// They are all that a game of two players without dice needs:
///
/// ```
/// use bestreply::prelude::*;
///
/// /// Take one to three sticks. Whoever takes the last one wins.
/// #[derive(Clone, Hash)]
/// struct Sticks {
///     left: u8,
///     turn: Seat,
/// }
///
/// impl Game for Sticks {
///     type Move = u8;
///
///     fn to_move(&self) -> Seat {
///         self.turn
///     }
///     fn moves(&self, moves: &mut Vec<u8>) {
///         moves.extend(1..=self.left.min(3));
///     }
///     fn play(&mut self, take: u8) {
///         self.left -= take;
///         self.turn = 1 - self.turn;
///     }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.left == 0).then(|| Outcome::win(1 - self.turn))
///     }
/// }
///
/// let report = Mcts::new(0).search(&Sticks { left: 6, turn: 0 }, Limits::nodes(1000))?;
/// assert_eq!(report.best_move, 2); // It leaves four, and wins whatever the reply.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Turns need not alternate: a seat may move twice running, or never again. A pass is a move like
/// any other.
///
/// # Optional groups
///
/// Everything else has a default. Add a group when your game needs what it buys, then run
/// [`check_game`](crate::check_game), which tests the optional methods against the required four.
///
/// ## More rules
///
/// These buy games that the four methods cannot describe.
///
/// | If the game has | Write |
/// |---|---|
/// | Three to eight players | [`seats`](Self::seats), and [`SkipTurn`] for Best-Reply Search |
/// | Partners | [`team`](Self::team) |
/// | A rule on repeated positions | [`REPETITION`](Self::REPETITION); to refine it, [`repetition_key`](Self::repetition_key), [`repetition_outcome`](Self::repetition_outcome), [`reversible_plies`](Self::reversible_plies) |
/// | Dice, or cards turned face up | [`HAS_CHANCE`](Self::HAS_CHANCE), [`is_chance`](Self::is_chance); for unequal odds, [`chance_weight`](Self::chance_weight) |
///
/// ## Speed
///
/// These buy more positions a second. Each replaces a default that works in any game. Together they
/// make a search 1.2 times as fast in Nine Men's Morris, and 1.3 times in Connect Four.
///
/// | Write | To save |
/// |---|---|
/// | [`key`](Self::key) | Hashing the whole position at every node |
/// | [`with_move`](Self::with_move) | Copying a large position for every move |
/// | [`move_id`](Self::move_id) | Hashing each move to look it up in the engine's tables |
/// | [`legal_move`](Self::legal_move) | Listing the moves where the engine's first guess is enough |
/// | [`random_move`](Self::random_move) | Listing the moves at each step of a Monte-Carlo playout |
///
/// ## Knowledge
///
/// These buy depth and judgement, by telling the search what a good player knows. To the same
/// depth, they make it a further 1.1 times as fast in Nine Men's Morris, and 3 times in Connect Four.
///
/// | Write | So that the search |
/// |---|---|
/// | [`priority`](Self::priority) | Tries good moves first, and prunes more of the rest |
/// | [`HAS_CAPTURES`](Self::HAS_CAPTURES), [`is_capture`](Self::is_capture), and for speed [`captures`](Self::captures) | Plays out an exchange before it evaluates (quiescence) |
/// | [`HAS_THREATS`](Self::HAS_THREATS), [`is_threatened`](Self::is_threatened) | Looks deeper where a reply is forced |
/// | [`null_move`](Self::null_move) | Cuts off lines in which a side could pass and still stand well |
/// | [`outlook`](Self::outlook) | Stops at positions whose result is already known |
/// | [`viable_moves`](Self::viable_moves) | Leaves out moves that lose at once |
///
/// ## Levels
///
/// These buy difficulty levels that are evenly spaced in your game.
///
/// | Write | To set |
/// |---|---|
/// | [`plan`](Self::plan) | How deeply each [`Level`] searches, and how it errs |
/// | [`dial`](Self::dial) | The scale of the strength dial, from 0 to 100 |
///
/// ## Learning
///
/// These buy a better network from the same self-play.
///
/// | Write | To give the learner |
/// |---|---|
/// | [`inputs`](Self::inputs) | A description of the position, in place of what `Hash` writes |
/// | [`symmetry`](Self::symmetry) | More positions from each game |
pub trait Game: Clone + Hash + Send + Sync {
    /// What a player does on a turn. Keep it small, since engines copy moves freely.
    type Move: Copy + Eq + Hash + Debug + Send + Sync;

    /// The rule that ends a game when a position recurs, if there is one.
    const REPETITION: Option<Repetition> = None;

    /// Set this when [`is_capture`](Self::is_capture) can be true, to turn on quiescence search.
    const HAS_CAPTURES: bool = false;

    /// Set this when [`is_threatened`](Self::is_threatened) can be true.
    const HAS_THREATS: bool = false;

    /// Set this when [`is_chance`](Self::is_chance) can be true. Engines that know nothing of
    /// dice then refuse the game.
    const HAS_CHANCE: bool = false;

    /// The seat whose turn it is. While dice are due, it is the seat that rolls them.
    fn to_move(&self) -> Seat;

    /// Adds every legal move to `moves`, which arrives empty.
    ///
    /// It is called only while [`outcome`](Self::outcome) is `None`, and must then add a move.
    fn moves(&self, moves: &mut Vec<Self::Move>);

    /// Plays a legal move. [`Record::play`](crate::Record::play) is the checked way to do so.
    fn play(&mut self, mv: Self::Move);

    /// How the game has ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// The number of players, from 2 to [`MAX_SEATS`]. It stays the same when one drops out.
    ///
    /// ```
    /// use bestreply::prelude::*;
    #[doc = include_str!("doc/sticks.txt")]
    ///
    /// impl Game for Sticks {
    ///     // The four required methods, with `play` passing the turn round the table, and:
    /// #     required_methods!();
    ///     fn seats(&self) -> usize { 4 }
    ///     fn team(&self, seat: Seat) -> usize { seat % 2 }
    /// }
    ///
    /// // A win for seat 0 is a win for its partner.
    /// assert!(Outcome::win(0).score(&Sticks { left: 0, turn: 1 }, 2, 0).is_win());
    /// ```
    fn seats(&self) -> usize {
        2
    }

    /// Seats with the same team number are partners, and win together. Teams never change.
    fn team(&self, seat: Seat) -> usize {
        seat
    }

    /// Whether chance makes the next move: a roll of the dice, or a card turned face up.
    /// [`moves`](Self::moves) then lists the rolls. Set [`HAS_CHANCE`](Self::HAS_CHANCE) too.
    #[inline]
    fn is_chance(&self) -> bool {
        false
    }

    /// How likely a roll is, in proportion to the others that are listed with it. Each weight is
    /// at least 1, and their sum fits a `u32`. The default makes all rolls equally likely.
    ///
    /// ```
    /// use bestreply::prelude::*;
    /// use bestreply_ur::{Move, Ur};
    ///
    /// // Four dice that each show 0 or 1 make a 2 in six ways, and a 4 in one.
    /// let game = Ur::default();
    /// assert!(game.is_chance());
    /// assert_eq!([2, 4].map(|sum| game.chance_weight(Move::Roll(sum))), [6, 1]);
    /// ```
    #[inline]
    fn chance_weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// A hash of everything that affects the rest of the game, move counters included.
    ///
    /// The default hashes the whole position. An incremental Zobrist key is faster.
    ///
    /// ```
    /// use bestreply::mix;
    /// use bestreply::prelude::*;
    #[doc = include_str!("doc/sticks.txt")]
    ///
    /// impl Game for Sticks {
    ///     // The four required methods, and:
    /// #     required_methods!();
    ///     fn key(&self) -> u64 {
    ///         mix(u64::from(self.left) << 1 | self.turn as u64)
    ///     }
    /// }
    ///
    /// assert_ne!(Sticks { left: 5, turn: 0 }.key(), Sticks { left: 5, turn: 1 }.key());
    /// ```
    fn key(&self) -> u64 {
        stable_hash(self)
    }

    /// A hash of just the parts that must match for a position to count as repeated.
    fn repetition_key(&self) -> u64 {
        self.key()
    }

    /// The outcome if this position ends the game by repetition.
    fn repetition_outcome(&self) -> Outcome {
        Outcome::DRAW
    }

    /// How many of the positions just before this one could occur again: usually the plies since
    /// the last capture. Too large a number only costs time.
    fn reversible_plies(&self) -> usize {
        usize::MAX
    }

    /// Calls `visit` on the position after `mv`, and leaves `self` as it was.
    ///
    /// The default works on a copy. If positions are costly to copy, play, visit and undo instead.
    #[inline(always)]
    fn with_move<R>(&mut self, mv: Self::Move, visit: impl FnOnce(&mut Self) -> R) -> R {
        let mut next = self.clone();
        next.play(mv);
        visit(&mut next)
    }

    /// The number by which engines remember a move. Moves that share one only spoil the ordering.
    #[inline]
    fn move_id(mv: Self::Move) -> MoveId {
        (stable_hash(&mv) >> 52) as MoveId
    }

    /// The legal move with this [`move_id`](Self::move_id), which may come from any position.
    ///
    /// Where listing the moves is costly, this lets an engine try its best guesses first.
    /// `None` is always a safe answer.
    #[inline]
    fn legal_move(&self, _id: MoveId) -> Option<Self::Move> {
        None
    }

    /// A legal move, each as likely as any other, or a roll by its weight. `scratch` is a list to
    /// use at will.
    #[inline]
    fn random_move(&self, rng: &mut Rng, scratch: &mut Vec<Self::Move>) -> Option<Self::Move> {
        if Self::HAS_CHANCE && self.is_chance() {
            return crate::draw_roll(self, rng, scratch);
        }
        scratch.clear();
        self.moves(scratch);
        rng.pick(scratch)
    }

    /// How promising a legal move looks, within ±10,000. Higher ones are searched first.
    #[inline]
    fn priority(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// Whether a legal move captures, or otherwise swings the evaluation at once.
    /// Set [`HAS_CAPTURES`](Self::HAS_CAPTURES) too.
    #[inline]
    fn is_capture(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Adds just the captures to `moves`, which arrives empty.
    #[inline]
    fn captures(&self, moves: &mut Vec<Self::Move>) {
        self.moves(moves);
        moves.retain(|&mv| self.is_capture(mv));
    }

    /// Whether the seat to move must answer a threat at once, as when it is in check.
    /// Set [`HAS_THREATS`](Self::HAS_THREATS) too.
    ///
    /// A selective search distrusts the evaluation of such a position, and looks a ply deeper.
    #[inline]
    fn is_threatened(&self) -> bool {
        false
    }

    /// This unfinished two-player position, had the seat to move done nothing.
    ///
    /// If a seat stands well even so, a selective search leaves out its moves. Answer `None` in
    /// the middle of a turn, and wherever having to move is often a burden.
    #[inline]
    fn null_move(&self) -> Option<Self> {
        None
    }

    /// What is certain, without a search, about this unfinished two-player position.
    #[inline]
    fn outlook(&self) -> Outlook {
        Outlook::UNKNOWN
    }

    /// As [`moves`](Self::moves) in a two-player game, but it may leave out moves that let the
    /// opponent win on the next ply. It must add at least one.
    #[inline]
    fn viable_moves(&self, moves: &mut Vec<Self::Move>) {
        self.moves(moves);
    }

    /// How a level chooses its move here. The default is [`Plan::standard`] at depths 2, 4 and 6.
    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 4, 6])
    }

    /// The scale of the strength dial. It should stay the same through a game.
    fn dial(&self) -> Dial {
        Dial::PLAIN
    }

    /// Describes an unfinished position to a network, as the seat to move sees it: its own pieces
    /// first, then the others'. [`Inputs`] has an example. Mark it `#[inline(always)]`.
    ///
    /// The default writes nothing, and a learner then makes inputs of what `Hash` writes.
    #[inline]
    fn inputs(&self, _inputs: &mut impl Inputs) {}

    /// The position mirrored or turned in a way that changes nothing for any seat, for each `index`
    /// from 0 up, and then `None`. A learner gets that many more positions from each game.
    fn symmetry(&self, _index: usize) -> Option<Self> {
        None
    }
}

/// A game in which a search may pretend that a seat passes, as Best-Reply Search does.
///
/// ```
/// use bestreply::prelude::*;
#[doc = include_str!("doc/sticks.txt")]
/// # impl Game for Sticks { required_methods!(); }
///
/// impl SkipTurn for Sticks {
///     fn skip_turn(&mut self) {
///         self.turn = (self.turn + 1) % self.seats();
///     }
/// }
///
/// let mut game = Sticks { left: 10, turn: 0 };
/// game.skip_turn();
/// assert_eq!((game.to_move(), game.left), (1, 10));
/// ```
pub trait SkipTurn: Game {
    /// Takes back the [`skip_turn`](Self::skip_turn) of a seat, as in
    /// `Some(|game, seat| game.turn = seat)`.
    ///
    /// Without it, a search skips turns on a copy. Give it along with [`Game::with_move`] if
    /// positions are costly to copy.
    const UNDO_SKIP: Option<fn(&mut Self, Seat)> = None;

    /// Hands the turn to the next seat that is still playing, and moves nothing.
    fn skip_turn(&mut self);
}

/// The rule that a game ends when a position has occurred a number of times.
///
/// A position does not know its past, so the rule is applied by a [`Record`](crate::Record), and
/// by a search that is given one. To refine it, see [`Game::repetition_key`],
/// [`Game::repetition_outcome`] and [`Game::reversible_plies`].
///
/// ```
/// use bestreply::prelude::*;
/// # #[derive(Clone, Hash)]
/// # struct Seesaw { turn: Seat }
///
/// impl Game for Seesaw {
///     const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(3));
///     // The four required methods. The one move, `()`, only passes the turn.
/// #     type Move = ();
/// #     fn to_move(&self) -> Seat { self.turn }
/// #     fn moves(&self, moves: &mut Vec<()>) { moves.push(()) }
/// #     fn play(&mut self, _: ()) { self.turn = 1 - self.turn }
/// #     fn outcome(&self) -> Option<Outcome> { None }
/// }
///
/// let mut record = Record::new(Seesaw { turn: 0 });
/// (0..4).try_for_each(|_| record.play(()))?;
/// assert_eq!(record.outcome(), Some(Outcome::DRAW));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    pub(crate) occurrences: u32,
    pub(crate) shortest_cycle: u32,
}

impl Repetition {
    /// The game ends at a position's `count`th occurrence, where 3 is the usual rule.
    ///
    /// # Panics
    /// If `count` is under 2. In a constant, that is a compile error.
    pub const fn at_occurrence(count: u32) -> Self {
        assert!(count >= 2, "a position must occur at least twice to be repeated");
        Self { occurrences: count, shortest_cycle: 1 }
    }

    /// Promises that no position recurs in fewer plies, which lets exact searches share more work.
    /// It is 4 where each side must move a piece out and back.
    #[must_use]
    pub const fn shortest_cycle(mut self, plies: u32) -> Self {
        self.shortest_cycle = plies;
        self
    }
}

/// What [`Game::outlook`] knows for the seat to move, in a game of wins, draws and losses.
///
/// ```
/// use bestreply::Outlook;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// assert_eq!(ConnectFour::after("121212")?.outlook(), Outlook::WinsIn(1));
/// // Three in a row with both ends open cannot be stopped.
/// assert_eq!(ConnectFour::after("44556")?.outlook(), Outlook::LosesIn(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outlook {
    /// It wins in exactly this many plies under best play.
    WinsIn(u8),
    /// It loses in exactly this many plies under best play.
    LosesIn(u8),
    /// Neither side can force a win in fewer plies than these. `None` means never.
    Open {
        /// The soonest that the seat to move could force a win.
        earliest_win: Option<u8>,
        /// The soonest that it could be forced to lose.
        earliest_loss: Option<u8>,
    },
}

impl Outlook {
    /// Anything may happen, as soon as the next ply.
    pub const UNKNOWN: Self = Self::Open { earliest_win: Some(1), earliest_loss: Some(1) };
}

//! The rules of a game, as engines see them.

use std::fmt::Debug;
use std::hash::Hash;

use crate::key::stable_hash;
use crate::{Dial, Inputs, Level, Outcome, Plan, Rng};

/// A player's place at the table, counted from 0.
pub type Seat = usize;

/// The most seats that a game may have.
pub const MAX_SEATS: usize = 8;

/// A small number that stands for a move in an engine's tables. See [`Game::move_id`].
pub type MoveId = u16;

/// A position in a game of perfect information, with the rules that apply to it.
///
/// Write the four required methods; the [crate documentation](crate) has an example. Turns need
/// not alternate: a seat may move twice running, or never again. A pass is a move like any other.
///
/// The provided methods fall in five groups, all optional:
///
/// | Group | Items |
/// |---|---|
/// | More rules | [`seats`](Self::seats), [`team`](Self::team), [`REPETITION`](Self::REPETITION) and the three methods that it names |
/// | Dice | [`HAS_CHANCE`](Self::HAS_CHANCE), [`is_chance`](Self::is_chance), [`chance_weight`](Self::chance_weight) |
/// | Speed | [`key`](Self::key), [`with_move`](Self::with_move), [`move_id`](Self::move_id), [`legal_move`](Self::legal_move), [`random_move`](Self::random_move) |
/// | Knowledge | [`priority`](Self::priority), [`is_capture`](Self::is_capture), [`is_threatened`](Self::is_threatened), [`null_move`](Self::null_move), [`outlook`](Self::outlook), [`viable_moves`](Self::viable_moves), [`plan`](Self::plan), [`dial`](Self::dial) |
/// | Learning | [`inputs`](Self::inputs), [`symmetry`](Self::symmetry) |
///
/// [`check_game`](crate::check_game) tests each of them against the required four.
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
    #[inline]
    fn chance_weight(&self, _roll: Self::Move) -> u32 {
        1
    }

    /// A hash of everything that affects the rest of the game, move counters included.
    ///
    /// The default hashes the whole position. An incremental Zobrist key is faster.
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
/// See [`Game::repetition_key`], [`Game::repetition_outcome`] and [`Game::reversible_plies`].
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

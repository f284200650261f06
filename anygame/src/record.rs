//! A game in progress whose type has been erased.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use bestreply::{
    Diagram, Dial, Dice, Ending, Game, Limits, Outcome, ParseError, Playable, Record, SearchError,
    Seat, Solution, perft,
};
use bestreply_network::parts::Label;

use crate::build::{self, Replies};
use crate::evaluation::{EvalChoice, Source};
use crate::own::Extras;
use crate::refit::Refitting;
use crate::{AgentSpec, AnyAgent};

/// A [`Record`] of any game. [`AnyGame::open`](crate::AnyGame::open) makes one.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_connect_four::ConnectFour;
///
/// let mut record = AnyGame::of::<ConnectFour>().open("start")?;
/// record.play_all("1 2 1 2 1 2")?;
/// assert!(record.play("9").is_err());
/// record.play("1")?;
/// assert_eq!(record.points(), Some(vec![1.0, 0.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnyRecord(Box<dyn Erased>, Arc<Extras>);

impl AnyRecord {
    pub(crate) fn open<G: Playable, R: Replies<G>>(position: &str) -> Result<Self, ParseError> {
        let game: G = position.parse()?;
        if !G::PLAYERS.contains(&game.seats()) {
            let problem =
                format!("{} has {} seats, which its `PLAYERS` lacks", G::ID, game.seats());
            return Err(ParseError::new(problem));
        }
        Ok(Self::of::<G, R>(game))
    }

    pub(crate) fn of<G: Playable, R: Replies<G>>(game: G) -> Self {
        Self(Box::new(Typed::<G, R>(Record::new(game), PhantomData)), Arc::default())
    }

    pub(crate) fn with_extras(self, extras: &Arc<Extras>) -> Self {
        Self(self.0, Arc::clone(extras))
    }

    pub(crate) fn extras(&self) -> &Arc<Extras> {
        &self.1
    }

    /// The typed record, if this is a game of `G`.
    pub fn downcast<G: Playable>(&self) -> Option<&Record<G>> {
        self.0.record().downcast_ref()
    }

    /// The game's id.
    pub fn game_id(&self) -> &'static str {
        self.0.game_id()
    }

    /// The first position.
    pub fn start(&self) -> String {
        self.0.start()
    }

    /// Whether the first position is the one called `start`.
    pub fn has_usual_start(&self) -> bool {
        self.0.has_usual_start()
    }

    /// The current position.
    pub fn position(&self) -> String {
        self.0.position()
    }

    /// The moves played so far.
    pub fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    /// The scale of the game's strength dial.
    pub fn dial(&self) -> Dial {
        self.0.dial()
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.0.seats()
    }

    /// The seat whose turn it is.
    pub fn to_move(&self) -> Seat {
        self.0.to_move()
    }

    /// The legal moves; none once the game is over.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    /// Whether the game [has dice](Game::HAS_CHANCE).
    pub fn has_chance(&self) -> bool {
        self.0.has_chance()
    }

    /// While dice are due, the weight of each of the [legal moves](Self::legal_moves).
    pub fn chance_weights(&self) -> Option<Vec<u32>> {
        self.0.chance_weights()
    }

    /// Whether dice are due, so that the legal moves are rolls and no seat chooses among them.
    pub fn is_chance(&self) -> bool {
        self.chance_weights().is_some()
    }

    /// If dice are due, plays their roll and returns it.
    pub fn roll(&mut self, dice: Dice) -> Option<String> {
        self.0.roll(dice)
    }

    /// How the game has ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    /// Why the game ended, or `None` while it goes on.
    pub fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }

    /// Each seat's part of one point, once the game has ended.
    pub fn points(&self) -> Option<Vec<f64>> {
        let shares = self.0.shares(self.outcome()?);
        let total: f64 = shares.iter().sum();
        Some(shares.into_iter().map(|share| share / total).collect())
    }

    /// Each seat's payoff, once a game that is played for points has ended.
    pub fn payoffs(&self) -> Option<Vec<i32>> {
        let has_payoffs = |ending: &Outcome| ending.winner().is_none() && *ending != Outcome::DRAW;
        self.outcome().filter(has_payoffs).map(|outcome| self.0.payoffs(outcome))
    }

    /// The board as people see it.
    pub fn diagram(&self) -> Diagram {
        self.0.diagram()
    }

    /// The cells that a legal move would visit.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn path(&self, mv: &str) -> Result<Vec<String>, ParseError> {
        self.0.path(mv)
    }

    /// Words that tell a legal move from the others with the same path.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn caption(&self, mv: &str) -> Result<String, ParseError> {
        self.0.caption(mv)
    }

    /// The features of the position for `seat`.
    pub fn features(&self, seat: Seat) -> Vec<i32> {
        self.0.features(seat % self.seats())
    }

    /// Whether a legal move captures.
    ///
    /// # Errors
    /// If the move is not legal.
    pub fn is_capture(&self, mv: &str) -> Result<bool, ParseError> {
        self.0.is_capture(mv)
    }

    /// Plays a move, and returns it as the game spells it.
    ///
    /// # Errors
    /// If it is not legal. The record is then unchanged.
    pub fn play(&mut self, mv: &str) -> Result<String, ParseError> {
        self.0.play(mv)
    }

    /// Plays moves that are separated by spaces.
    ///
    /// # Errors
    /// At the first that is not legal, which the message numbers.
    pub fn play_all(&mut self, moves: &str) -> Result<(), ParseError> {
        for (number, mv) in (1..).zip(moves.split_whitespace()) {
            self.play(mv).map_err(|error| ParseError::new(format!("move {number}: {error}")))?;
        }
        Ok(())
    }

    /// Takes back the last move, and answers whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Each legal move with the number of sequences of `depth` plies that begin with it.
    /// As in [`perft`], repetition ends nothing.
    pub fn perft_by_move(&self, depth: u32) -> Vec<(String, u64)> {
        self.0.perft_by_move(depth)
    }

    /// An agent for this game and its number of seats.
    ///
    /// # Errors
    /// If the agent cannot play it, or a setting is out of range.
    pub fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>, ParseError> {
        if let Some(own) = self.own_agent(spec, seed)? {
            return Ok(own);
        }
        let agent = self.fixed_agent(spec, seed)?;
        Ok(match spec.eval {
            EvalChoice::Classic | EvalChoice::Tuned | EvalChoice::Given(_) => agent,
            _ => Box::new(Refitting::new(agent, spec, seed, self)),
        })
    }

    pub(crate) fn fixed_agent(
        &self,
        spec: &AgentSpec,
        seed: u64,
    ) -> Result<Box<dyn AnyAgent>, ParseError> {
        self.0.agent(spec, seed)
    }

    pub(crate) fn label(&self) -> Label {
        self.0.label()
    }

    /// Solves the position with the options and limits of `spec`, and any further `limits`.
    ///
    /// ```
    /// use bestreply::Limits;
    /// use bestreply_anygame::AnyGame;
    /// use bestreply_connect_four::ConnectFour;
    ///
    /// let mut record = AnyGame::of::<ConnectFour>().open("start")?;
    /// record.play_all("4 4 5 5")?;
    /// let solution = record.solve(&"alphabeta".parse()?, &Limits::default())?;
    /// assert_eq!(solution.score.to_string(), "win in 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a limit comes first, the game is over, or it has more than two sides.
    pub fn solve(
        &self,
        spec: &AgentSpec,
        limits: &Limits,
    ) -> Result<Solution<String>, SearchError> {
        self.0.solve(spec, limits)
    }

    /// A learner of the game from its current position. It starts `from` an evaluation, named as
    /// the `eval` key names one, or else from nothing.
    ///
    /// # Errors
    /// If there is no such evaluation, or the game cannot be learned.
    #[cfg(not(target_family = "wasm"))]
    pub fn learner(&self, from: Option<&str>) -> Result<bestreply_learn::Learner<()>, ParseError> {
        self.0.learner(from)
    }

    /// Whether the position is one to which no network is ever fitted.
    #[cfg(not(target_family = "wasm"))]
    pub fn is_held_out(&self) -> bool {
        bestreply_learn::is_held_out(self.0.key())
    }

    /// Whether a file holds a network for this game, with its rules and seats.
    pub fn fits_network(&self, path: &Path) -> bool {
        self.0.fits_network(path)
    }
}

impl Clone for AnyRecord {
    fn clone(&self) -> Self {
        Self(self.0.duplicate(), Arc::clone(&self.1))
    }
}

impl fmt::Debug for AnyRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("AnyRecord").field(&self.game_id()).field(&self.position()).finish()
    }
}

trait Erased: Send + Sync {
    fn record(&self) -> &dyn Any;
    fn duplicate(&self) -> Box<dyn Erased>;
    fn game_id(&self) -> &'static str;
    fn start(&self) -> String;
    fn has_usual_start(&self) -> bool;
    fn position(&self) -> String;
    fn moves(&self) -> Vec<String>;
    fn dial(&self) -> Dial;
    fn seats(&self) -> usize;
    fn to_move(&self) -> Seat;
    fn legal_moves(&self) -> Vec<String>;
    fn has_chance(&self) -> bool;
    fn chance_weights(&self) -> Option<Vec<u32>>;
    fn roll(&mut self, dice: Dice) -> Option<String>;
    fn outcome(&self) -> Option<Outcome>;
    fn ending(&self) -> Option<Ending>;
    fn shares(&self, outcome: Outcome) -> Vec<f64>;
    fn payoffs(&self, outcome: Outcome) -> Vec<i32>;
    fn diagram(&self) -> Diagram;
    fn path(&self, mv: &str) -> Result<Vec<String>, ParseError>;
    fn caption(&self, mv: &str) -> Result<String, ParseError>;
    fn features(&self, seat: Seat) -> Vec<i32>;
    fn is_capture(&self, mv: &str) -> Result<bool, ParseError>;
    fn play(&mut self, mv: &str) -> Result<String, ParseError>;
    fn undo(&mut self) -> bool;
    fn perft_by_move(&self, depth: u32) -> Vec<(String, u64)>;
    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>, ParseError>;
    fn solve(&self, spec: &AgentSpec, limits: &Limits) -> Result<Solution<String>, SearchError>;
    #[cfg(not(target_family = "wasm"))]
    fn learner(&self, from: Option<&str>) -> Result<bestreply_learn::Learner<()>, ParseError>;
    #[cfg(not(target_family = "wasm"))]
    fn key(&self) -> u64;
    fn label(&self) -> Label;
    fn fits_network(&self, path: &Path) -> bool;
}

struct Typed<G: Game, R>(Record<G>, PhantomData<fn(R)>);

impl<G: Playable, R: Replies<G>> Erased for Typed<G, R> {
    fn record(&self) -> &dyn Any {
        &self.0
    }

    fn duplicate(&self) -> Box<dyn Erased> {
        Box::new(Self(self.0.clone(), PhantomData))
    }

    fn game_id(&self) -> &'static str {
        G::ID
    }

    fn start(&self) -> String {
        self.0.start().to_string()
    }

    fn has_usual_start(&self) -> bool {
        "start".parse::<G>().is_ok_and(|usual| usual.to_string() == self.start())
    }

    fn position(&self) -> String {
        self.0.position().to_string()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves().iter().map(ToString::to_string).collect()
    }

    fn dial(&self) -> Dial {
        self.0.position().dial()
    }

    fn seats(&self) -> usize {
        self.0.position().seats()
    }

    fn to_move(&self) -> Seat {
        self.0.position().to_move()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(ToString::to_string).collect()
    }

    fn has_chance(&self) -> bool {
        G::HAS_CHANCE
    }

    fn chance_weights(&self) -> Option<Vec<u32>> {
        let game = self.0.position();
        let is_due = G::HAS_CHANCE && self.0.outcome().is_none() && game.is_chance();
        is_due.then(|| self.0.legal_moves().into_iter().map(|mv| game.chance_weight(mv)).collect())
    }

    fn roll(&mut self, dice: Dice) -> Option<String> {
        dice.roll(&mut self.0).map(|roll| roll.to_string())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn ending(&self) -> Option<Ending> {
        self.0.ending()
    }

    fn shares(&self, outcome: Outcome) -> Vec<f64> {
        (0..self.seats()).map(|seat| outcome.share(self.0.position(), seat)).collect()
    }

    fn payoffs(&self, outcome: Outcome) -> Vec<i32> {
        (0..self.seats()).map(|seat| outcome.score(self.0.position(), seat, 0).value()).collect()
    }

    fn diagram(&self) -> Diagram {
        self.0.position().diagram()
    }

    fn path(&self, mv: &str) -> Result<Vec<String>, ParseError> {
        Ok(self.0.position().path(self.0.position().parse_move(mv)?))
    }

    fn caption(&self, mv: &str) -> Result<String, ParseError> {
        Ok(self.0.position().caption(self.0.position().parse_move(mv)?))
    }

    fn features(&self, seat: Seat) -> Vec<i32> {
        self.0.position().features(seat).as_ref().to_vec()
    }

    fn is_capture(&self, mv: &str) -> Result<bool, ParseError> {
        Ok(self.0.position().is_capture(self.0.position().parse_move(mv)?))
    }

    fn play(&mut self, text: &str) -> Result<String, ParseError> {
        let mv = self.0.position().parse_move(text)?;
        let refused = |error| ParseError::new(format!("`{mv}` is not a legal move: {error}"));
        self.0.play(mv).map_err(refused)?;
        Ok(mv.to_string())
    }

    fn undo(&mut self) -> bool {
        self.0.undo().is_some()
    }

    fn perft_by_move(&self, depth: u32) -> Vec<(String, u64)> {
        let Some(below) = depth.checked_sub(1) else { return Vec::new() };
        let mut game = self.0.position().clone();
        let moves = Record::new(game.clone()).legal_moves().into_iter();
        moves.map(|mv| (mv.to_string(), game.with_move(mv, |next| perft(next, below)))).collect()
    }

    fn agent(&self, spec: &AgentSpec, seed: u64) -> Result<Box<dyn AnyAgent>, ParseError> {
        build::agent::<G, R>(self.0.position(), spec, seed)
    }

    fn solve(&self, spec: &AgentSpec, limits: &Limits) -> Result<Solution<String>, SearchError> {
        build::solve(&self.0, spec, limits)
    }

    #[cfg(not(target_family = "wasm"))]
    fn learner(&self, from: Option<&str>) -> Result<bestreply_learn::Learner<()>, ParseError> {
        crate::learning::learner(self.0.position(), from)
    }

    #[cfg(not(target_family = "wasm"))]
    fn key(&self) -> u64 {
        self.0.position().key()
    }

    fn label(&self) -> Label {
        Label::of(self.0.position())
    }

    fn fits_network(&self, path: &Path) -> bool {
        let choice = EvalChoice::File(path.into());
        path.is_file() && matches!(Source::find(&choice, self.0.position()), Ok(Source::Network(_)))
    }
}

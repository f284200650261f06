//! A game in progress, with its past.

use thiserror::Error;

use crate::{Game, MAX_SEATS, Outcome, Rng, SearchError, draw_roll};

/// A game from its first position on. It checks moves, takes them back, and applies the rule on
/// repetition, which a lone position cannot.
///
/// ```
/// use bestreply::{Outcome, Record};
/// use bestreply_connect_four::ConnectFour;
///
/// let mut record = Record::new(ConnectFour::after("121212")?);
/// record.play("1".parse()?)?;
/// assert_eq!(record.outcome(), Some(Outcome::win(0)));
/// record.undo();
/// assert_eq!(record.legal_moves().len(), 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Record<G: Game> {
    earlier: Vec<G>,
    position: G,
    moves: Vec<G::Move>,
}

/// Why [`Record::play`] refused a move.
///
/// ```
/// use bestreply::{IllegalMove, Record};
/// use bestreply_connect_four::ConnectFour;
///
/// let mut record = Record::new(ConnectFour::after("111111")?);
/// let into_a_full_column = record.play("1".parse()?);
/// assert!(matches!(into_a_full_column, Err(IllegalMove::NotLegal(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// No move is legal any more.
    #[error("the game is over")]
    GameOver,
    /// The move, in its `Debug` form, is not among the legal ones.
    #[error("{0} is not a legal move here")]
    NotLegal(String),
}

impl<G: Game> Record<G> {
    /// A game that begins at `start`.
    pub fn new(start: G) -> Self {
        Self { earlier: Vec::new(), position: start, moves: Vec::new() }
    }

    /// The first position.
    pub fn start(&self) -> &G {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The current position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// How the game has ended, by repetition too, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        Root::from(self).outcome()
    }

    /// The legal moves; none once the game is over.
    pub fn legal_moves(&self) -> Vec<G::Move> {
        Root::from(self).moves().unwrap_or_default()
    }

    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// If it is not, or the game is over. The record is then unchanged.
    pub fn play(&mut self, mv: G::Move) -> Result<(), IllegalMove> {
        if self.outcome().is_some() {
            return Err(IllegalMove::GameOver);
        }
        if !self.legal_moves().contains(&mv) {
            return Err(IllegalMove::NotLegal(format!("{mv:?}")));
        }
        self.earlier.push(self.position.clone());
        self.position.play(mv);
        self.moves.push(mv);
        Ok(())
    }

    /// If dice are due, rolls them with `dice`, and plays and returns the roll.
    ///
    /// Keep that generator for the dice alone, so that no agent can foresee them.
    pub fn roll(&mut self, dice: &mut Rng) -> Option<G::Move> {
        let roll = draw_roll(&self.position, dice, &mut Vec::new())?;
        self.play(roll).ok().map(|()| roll)
    }

    /// Takes back the last move and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<G::Move> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }
}

/// The position to search, and those that led to it. Both `&game` and `&record` convert to one.
///
/// An [`Agent`](crate::Agent) of your own is given one:
///
/// ```
/// use bestreply::Root;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::ConnectFour;
///
/// struct FirstMove;
/// impl<G: Game> Agent<G> for FirstMove {
///     fn search_with_progress(
///         &mut self,
///         root: Root<'_, G>,
///         _: &Limits,
///         _: &mut dyn FnMut(&Report<G::Move>),
///     ) -> Result<Report<G::Move>, SearchError> {
///         Ok(Report::unsearched(root.choices()?[0]))
///     }
///     fn reset(&mut self, _seed: u64) {}
/// }
///
/// let report = FirstMove.search(&ConnectFour::default(), Limits::default())?;
/// assert_eq!(report.best_move.to_string(), "4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Root<'a, G> {
    position: &'a G,
    earlier: &'a [G],
}

impl<G> Clone for Root<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G> Copy for Root<'_, G> {}

impl<'a, G: Game> From<&'a G> for Root<'a, G> {
    fn from(position: &'a G) -> Self {
        Self { position, earlier: &[] }
    }
}

impl<'a, G: Game> From<&'a Record<G>> for Root<'a, G> {
    fn from(record: &'a Record<G>) -> Self {
        Self { position: &record.position, earlier: &record.earlier }
    }
}

impl<'a, G: Game> Root<'a, G> {
    /// The position to search.
    pub fn position(self) -> &'a G {
        self.position
    }

    /// The positions before it, oldest first.
    pub fn earlier(self) -> &'a [G] {
        self.earlier
    }

    /// The legal moves, of which there is at least one.
    ///
    /// # Errors
    /// If the game is over, or its rules contradict themselves.
    pub fn moves(self) -> Result<Vec<G::Move>, SearchError> {
        let (seats, to_move) = (self.position.seats(), self.position.to_move());
        if self.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        if !(2..=MAX_SEATS).contains(&seats) || to_move >= seats {
            return Err(SearchError::BadSeats { seats, to_move });
        }
        let mut moves = Vec::new();
        self.position.moves(&mut moves);
        if moves.is_empty() { Err(SearchError::NoMoves) } else { Ok(moves) }
    }

    /// As [`moves`](Self::moves), for an agent that understands dice.
    ///
    /// # Errors
    /// Also if dice are due, since no seat chooses a roll.
    pub fn choices(self) -> Result<Vec<G::Move>, SearchError> {
        let moves = self.moves()?;
        if self.position.is_chance() { Err(SearchError::RollDue) } else { Ok(moves) }
    }

    /// As [`moves`](Self::moves), for an agent that would take dice for a player.
    ///
    /// # Errors
    /// Also if the game [has dice](Game::HAS_CHANCE).
    pub fn moves_without_chance(self) -> Result<Vec<G::Move>, SearchError> {
        if G::HAS_CHANCE { Err(SearchError::HasChance) } else { self.moves() }
    }

    /// A record of the same positions, to search on another thread. It has no list of moves.
    pub(crate) fn to_record(self) -> Record<G> {
        Record { earlier: self.earlier.to_vec(), position: self.position.clone(), moves: vec![] }
    }

    fn outcome(self) -> Option<Outcome> {
        self.position.outcome().or_else(|| {
            let rule = G::REPETITION?;
            let key = self.position.repetition_key();
            let recent = self.earlier.iter().rev().take(self.position.reversible_plies());
            let before = recent.filter(|earlier| earlier.repetition_key() == key).count();
            (before + 1 >= rule.occurrences as usize).then(|| self.position.repetition_outcome())
        })
    }
}

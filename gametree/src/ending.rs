//! Why a game ended, in words for its players.

use crate::{Outcome, Playable, Record, Root, Seat};

/// Why a game ended, with its final score and winning line. [`Outcome`] says who won.
///
/// ```
/// use bestreply::Ending;
///
/// let ending = Ending::by(1, "took the last stick").with_scores("sticks", [4, 6]);
/// assert_eq!(ending.sentence(|seat| ["North", "South"][seat].into()), "South took the last stick.");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ending {
    /// The seat whose name goes before the reason, if any.
    pub subject: Option<Seat>,
    /// What happened, in the past tense and with no full stop.
    pub reason: String,
    /// The final score by seat, or nothing in a game that has none.
    pub scores: Vec<i32>,
    /// What the scores count, such as `pieces left`.
    pub unit: String,
    /// The winning line, or whatever else decided the game, as indices into the
    /// [diagram](Playable::diagram)'s cells.
    pub cells: Vec<usize>,
}

impl Ending {
    /// An ending that is no seat's doing, such as "The board was full".
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), ..Self::default() }
    }

    /// What `seat` did or suffered, such as "made four in a row".
    pub fn by(seat: Seat, reason: impl Into<String>) -> Self {
        Self { subject: Some(seat), ..Self::new(reason) }
    }

    /// Sets the final score, by seat, and what it counts.
    #[must_use]
    pub fn with_scores(self, unit: &str, scores: impl IntoIterator<Item = i32>) -> Self {
        Self { unit: unit.into(), scores: scores.into_iter().collect(), ..self }
    }

    /// Sets the cells that decided the game.
    #[must_use]
    pub fn with_cells(self, cells: impl IntoIterator<Item = usize>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    /// The reason as a sentence, in which a seat is called by its `name`.
    pub fn sentence(&self, name: impl FnOnce(Seat) -> String) -> String {
        match self.subject {
            Some(seat) => format!("{} {}.", name(seat), self.reason),
            None => format!("{}.", self.reason),
        }
    }
}

impl<G: Playable> Record<G> {
    /// Why the game ended, or `None` while it goes on.
    ///
    /// It is [`Playable::ending`], with repetition as the reason where that was it. For a game that
    /// gives no reason it names the last move, and any payoffs are the score.
    ///
    /// ```
    /// use bestreply::Record;
    /// use bestreply_connect_four::ConnectFour;
    ///
    /// let mut record = Record::new(ConnectFour::after("121212")?);
    /// record.play("1".parse()?)?;
    /// let ending = record.ending().expect("four in a column");
    /// assert_eq!((ending.subject, ending.cells.len()), (Some(0), 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ending(&self) -> Option<Ending> {
        let (outcome, game) = (self.outcome()?, self.position());
        let mut ending = game.ending();
        if let (None, Some(rule)) = (game.outcome(), G::REPETITION) {
            ending.subject = None;
            ending.reason = format!("The same position arose {} times", rule.occurrences);
        } else if ending.reason.is_empty() {
            let Ending { subject, reason, .. } = self.last_move_as_reason();
            (ending.subject, ending.reason) = (subject, reason);
        }
        let has_payoffs = outcome.winner().is_none() && outcome != Outcome::DRAW;
        if has_payoffs && ending.scores.is_empty() {
            let payoffs = (0..game.seats()).map(|seat| outcome.score(game, seat, 0).value());
            ending = ending.with_scores("points", payoffs);
        }
        Some(ending)
    }

    fn last_move_as_reason(&self) -> Ending {
        match Root::from(self).earlier().last().zip(self.moves().last()) {
            Some((before, mv)) => Ending::by(before.to_move(), format!("ended the game with {mv}")),
            None => Ending::new("The game was already over in its first position"),
        }
    }
}

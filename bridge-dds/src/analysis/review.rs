//! Going through a played board card by card.

use crate::{Card, Hand, Play, Seat, Solver};

/// A card that cost its side a trick or more, with all hands seen.
///
/// ```
/// use bestreply_bridge_dds::{Play, Seat, Solver, Strain};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// play.play("S2".parse()?)?;
/// play.play("S6".parse()?)?; // North must choose between the ace and the queen.
/// play.play("SA".parse()?)?; // Instead of the finesse.
/// let mistake = Solver::new().review(&play).mistakes()[0];
/// assert_eq!((mistake.trick, mistake.cost, mistake.better.to_string()), (1, 1, "Q...".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistake {
    /// The trick that it was played to, from 1.
    pub trick: u8,
    /// The hand that it came from, which may be dummy.
    pub seat: Seat,
    /// The card.
    pub card: Card,
    /// The tricks that it cost.
    pub cost: u8,
    /// The cards that would have cost nothing.
    pub better: Hand,
}

/// What best play was worth before and after the cards played, and the cards that changed it.
/// [`Solver::review`] makes one.
///
/// ```
/// use bestreply_bridge_dds::{Play, Seat, Solver, Strain};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// for card in ["S2", "S6", "SA"] {
///     play.play(card.parse()?)?;
/// }
/// let review = Solver::new().review(&play);
/// assert_eq!((review.tricks_at_start(Seat::South), review.tricks_at_end(Seat::South)), (2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    size: u8,
    /// North and South's tricks with best play from the start.
    start_ns: u8,
    /// The same, with best play after the last card.
    end_ns: u8,
    mistakes: Vec<Mistake>,
}

impl Review {
    /// The cards that cost, in the order played.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// The mistake that playing `card` was, if it was one.
    pub fn mistake(&self, card: Card) -> Option<&Mistake> {
        self.mistakes.iter().find(|mistake| mistake.card == card)
    }

    /// The tricks that the side of `seat` takes with best play from before the opening lead.
    pub fn tricks_at_start(&self, seat: Seat) -> u8 {
        self.share(self.start_ns, seat)
    }

    /// The tricks that the side of `seat` ends with, given best play after the last card played.
    pub fn tricks_at_end(&self, seat: Seat) -> u8 {
        self.share(self.end_ns, seat)
    }

    fn share(&self, tricks_ns: u8, seat: Seat) -> u8 {
        if seat.is_with(Seat::North) { tricks_ns } else { self.size - tricks_ns }
    }
}

impl Solver {
    /// Finds each card played so far that cost a trick, with the cards that did not.
    ///
    /// ```
    /// use bestreply_bridge_dds::{Play, Seat, Solver, Strain};
    ///
    /// let deal = "N:AQ... 43... 52... K6...".parse()?;
    /// let mut play = Play::new(deal, Strain::NoTrump, Seat::South);
    /// for card in ["S2", "S6", "SA"] {
    ///     play.play(card.parse()?)?;
    /// }
    /// let review = Solver::new().review(&play);
    /// let missed_finesse = review.mistakes()[0];
    /// assert_eq!((missed_finesse.seat, missed_finesse.cost), (Seat::North, 1));
    /// assert!(missed_finesse.better.contains("SQ".parse()?));
    /// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
    /// ```
    pub fn review(&mut self, play: &Play) -> Review {
        let mut replay = Play::new(play.deal(), play.strain(), play.first_leader());
        let start_ns = total_ns(self, &replay);
        let mut mistakes = Vec::new();
        for ((seat, card), cost) in play.history().zip(self.costs(play)) {
            if cost > 0 {
                let best = self.tricks(&replay);
                let better = self.cards_that_take(&replay, best);
                let trick = replay.size() - replay.tricks_left() + 1;
                mistakes.push(Mistake { trick, seat, card, cost, better });
            }
            replay.play_legal(card);
        }
        Review { size: play.size(), start_ns, end_ns: total_ns(self, play), mistakes }
    }
}

/// The tricks that North and South end with, given best play from here.
fn total_ns(solver: &mut Solver, play: &Play) -> u8 {
    let (tricks, is_ns) = (solver.tricks(play), play.to_play().is_with(Seat::North));
    play.tricks_won(Seat::North) + if is_ns { tricks } else { play.tricks_left() - tricks }
}

//! The solver's questions, each put to the search as yes-or-no tests until a deadline passes.

use super::root::Root;
use super::{Bounds, Deadline, KEPT_BETWEEN_DEALS, Solver, TableBounds};
use crate::{Card, Deal, Hand, Play, Seat, Strain, Suit};

/// Each of these returns within 10 ms of its [`Deadline`], with what it has proved. The solver
/// stays fit for any other question. With a lookahead, the bounds are on the estimate.
impl Solver {
    /// As [`can_take`](Self::can_take), or `None` if the deadline passes first.
    pub fn can_take_until(&mut self, play: &Play, tricks: u8, deadline: &Deadline) -> Option<bool> {
        self.root(play, deadline).takes(&mut self.search, tricks)
    }

    /// As [`cards_that_take`](Self::cards_that_take), or `None` if the deadline passes first.
    pub fn cards_that_take_until(
        &mut self,
        play: &Play,
        tricks: u8,
        deadline: &Deadline,
    ) -> Option<Hand> {
        let partition = self.root(play, deadline).partition(&mut self.search, play.legal(), tricks);
        (partition.taking | partition.failing == play.legal()).then_some(partition.taking)
    }

    /// As [`tricks`](Self::tricks).
    pub fn tricks_until(&mut self, play: &Play, deadline: &Deadline) -> Bounds {
        let root = self.root(play, deadline);
        self.tricks_at(&root, play)
    }

    /// As [`scores`](Self::scores).
    pub fn scores_until(&mut self, play: &Play, deadline: &Deadline) -> Vec<(Card, Bounds)> {
        let root = self.root(play, deadline);
        let best = self.tricks_at(&root, play);
        let mut scores: Vec<_> =
            play.legal().cards().map(|card| (card, Bounds::up_to(best.most))).collect();
        let (mut unscored, mut tricks) = (play.legal(), best.most);
        while !unscored.is_empty() && tricks > 0 {
            let partition = root.partition(&mut self.search, unscored, tricks);
            for (card, bounds) in &mut scores {
                if partition.taking.contains(*card) {
                    bounds.least = tricks;
                } else if partition.failing.contains(*card) {
                    bounds.most = tricks - 1;
                }
            }
            (unscored, tricks) = (partition.failing, tricks - 1);
        }
        scores
    }

    /// As [`table`](Self::table).
    pub fn table_until(&mut self, deal: &Deal, deadline: &Deadline) -> TableBounds {
        self.cells.clear();
        TableBounds(Strain::ALL.map(|strain| self.row_until(deal, strain, deadline)))
    }

    /// As [`costs`](Self::costs).
    pub fn costs_until(&mut self, play: &Play, deadline: &Deadline) -> Vec<Bounds> {
        let mut replay = Play::new(play.deal(), play.strain(), play.first_leader());
        let mut before = self.total_ns(&replay, deadline);
        let cost = |&card: &Card| {
            replay.play_legal(card);
            let after = self.total_ns(&replay, deadline);
            std::mem::replace(&mut before, after).distance_to(after)
        };
        play.played().iter().map(cost).collect()
    }

    /// The tricks of each declarer in one strain.
    pub(super) fn row_until(
        &mut self,
        deal: &Deal,
        strain: Strain,
        deadline: &Deadline,
    ) -> [Bounds; 4] {
        let size = deal.size() as u8;
        let mut row = [Bounds::up_to(size); 4];
        if deadline.has_passed() {
            return row;
        }
        self.search.patterns.clear();
        self.last_tricks_ns = None;
        for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
            let play = Play::new(*deal, strain, declarer.after(1));
            row[declarer as usize] = self.cell(&play, deadline).rest_of(size);
        }
        row
    }

    /// The tricks of the side that leads to the first trick.
    fn cell(&mut self, play: &Play, deadline: &Deadline) -> Bounds {
        let root = self.root(play, deadline);
        let canonical = root.canonical(trump_bits(play));
        if let Some(&(_, tricks)) = self.cells.iter().find(|cell| cell.0 == canonical) {
            return tricks;
        }
        let tricks = self.tricks_at(&root, play);
        // An estimate could differ between two positions that are alike.
        if tricks.exact().is_some() && self.lookahead.is_none() {
            self.cells.push((canonical, tricks));
        }
        tricks
    }

    /// The tricks that North and South end with.
    fn total_ns(&mut self, play: &Play, deadline: &Deadline) -> Bounds {
        let (tricks, won) = (self.tricks_until(play, deadline), play.tricks_won(Seat::North));
        let is_ns = play.to_play().is_with(Seat::North);
        let to_come = if is_ns { tricks } else { tricks.rest_of(play.tricks_left()) };
        Bounds { least: won + to_come.least, most: won + to_come.most }
    }

    /// Steps from a guess, one trick at a time.
    fn tricks_at(&mut self, root: &Root, play: &Play) -> Bounds {
        let (left, won_ns) = (play.tricks_left(), play.tricks_won(Seat::North));
        let is_ns = play.to_play().is_with(Seat::North);
        let for_side = |ns: u8| if is_ns { ns } else { left.saturating_sub(ns) };
        let guess = self.last_tricks_ns.map_or_else(
            || root.guess(&self.search),
            |total| for_side(total.saturating_sub(won_ns)),
        );
        let mut bounds = Bounds::up_to(left);
        while bounds.exact().is_none() {
            let tricks = guess.clamp(bounds.least + 1, bounds.most);
            match root.takes(&mut self.search, tricks) {
                Some(true) => bounds.least = tricks,
                Some(false) => bounds.most = tricks - 1,
                None => return bounds,
            }
        }
        self.last_tricks_ns = Some(won_ns + for_side(bounds.least));
        bounds
    }

    /// Readies the search for questions about `play`.
    pub(super) fn root(&mut self, play: &Play, deadline: &Deadline) -> Root {
        self.search.counter.start(deadline);
        if self.search.counter.is_halted() {
            return Root::new(play);
        }
        let deal = play.deal();
        if Some(deal) != self.deal {
            (self.deal, self.last_tricks_ns) = (Some(deal), None);
            self.cells.clear();
            let has_void =
                |&seat: &Seat| Suit::ALL.iter().any(|&suit| deal[seat].suit(suit).is_empty());
            self.search.is_freak = Seat::ALL.iter().all(has_void);
            if self.search.patterns.bytes_used() > KEPT_BETWEEN_DEALS {
                self.search.patterns.clear();
            }
        }
        let horizon =
            self.lookahead.map_or(0, |tricks| play.tricks_left().saturating_sub(tricks.max(1)));
        // The last trick is played out, since that is as quick as a guess.
        self.search.horizon = if horizon == 1 { 0 } else { horizon.into() };
        if self.search.horizon > 0 {
            // An estimate can depend on what is remembered, and an answer must not.
            self.search.clear();
            self.last_tricks_ns = None;
        }
        self.search.trumps = trump_bits(play);
        Root::new(play)
    }
}

fn trump_bits(play: &Play) -> u64 {
    play.strain().trumps().map_or(0, |suit| 0xffff << (16 * suit as u32))
}

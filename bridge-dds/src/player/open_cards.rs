//! Open-card search: drawing deals, and solving each with all its hands in sight.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bestreply_gametree::{Limits, Rng};

use super::choice::{burden, settle};
use super::holding::{Holding, distinct_cards, is_spot};
use super::inference::{Herd, Sampler};
use super::level::Effort;
use super::maxims::{self, Advice};
use super::sheet::{Gain, Purpose, Row, Sheet, totals};
use super::{View, after};
use crate::{Card, Deadline, Hand, Play, SolverPool};

/// The deals drawn for each one searched, up to a number that is quick to choose from.
const DRAWN_PER_DEAL: usize = 4;
const MOST_DRAWN: usize = 900;
/// Drawing may take one part in this many of a time limit.
const DRAWING_SHARE: u32 = 4;
/// Against a clock, shallow searches come first, so that there is an answer to fall back on.
const GLANCES: [u8; 2] = [2, 5];
/// Fewer deals than this tell less than a whole batch of glances.
const FEWEST_DEALS: usize = 6;

/// The deals on which a lead is tested for a guess, and the most leads tested.
const GUESS_DEALS: usize = 16;
const GUESS_TESTS: usize = 3;
/// A lead forces a guess if the best blind card in third hand loses this much of a trick.
const GUESS_LOSS: f64 = 0.1;
const GUESS_MERIT: f64 = 0.6;

/// The limits of one decision.
pub(super) struct Clock {
    pub(super) deadline: Deadline,
    drawing: Deadline,
    can_run_out: bool,
}

impl Clock {
    /// Of `limits`, the time and the stop handle apply.
    pub(super) fn start(limits: &Limits) -> Self {
        let mut limits = limits.clone().with_nodes(u64::MAX);
        let (deadline, can_run_out) =
            (Deadline::start(&limits), limits.time.is_some() || limits.stop.is_some());
        limits.time = limits.time.map(|time| time / DRAWING_SHARE);
        Self { deadline, drawing: Deadline::start(&limits), can_run_out }
    }
}

/// The open-card search of one decision.
pub(super) struct OpenCards<'a> {
    pub(super) view: &'a View,
    pub(super) purpose: Purpose,
    pub(super) lookahead: Option<u8>,
    pub(super) pool: &'a SolverPool,
    pub(super) clock: &'a Clock,
}

impl OpenCards<'_> {
    /// Searches the true deal, as deeply as there is time for.
    pub(super) fn search_deal(&self, play: &Play) -> Sheet {
        let mut best = self.sheet(self.lookahead);
        for lookahead in self.glances().chain([self.lookahead]) {
            let mut sheet = self.sheet(lookahead);
            self.add(&mut sheet, &[(*play, 1.0)]);
            best = if sheet.rows.is_empty() { best } else { sheet };
        }
        best
    }

    /// Searches every possible deal if there are few, and otherwise batches of drawn deals until
    /// the choice is clear. Wherever time runs out, those searched are a fair sample.
    pub(super) fn search_sample(
        &self,
        sampler: &Sampler<'_>,
        effort: Effort,
        rng: &mut Rng,
    ) -> Sheet {
        let mut sheet = self.sheet(self.lookahead);
        if let Some(mut deals) = sampler.enumerate(effort.deals) {
            rng.shuffle(&mut deals);
            self.add(&mut sheet, &deals);
            sheet.is_whole = sheet.rows.len() == deals.len();
            return sheet;
        }
        let drawn = (DRAWN_PER_DEAL * effort.deals).min(MOST_DRAWN);
        let drawn = sampler.draw_many(drawn, &self.clock.drawing, rng);
        let mut herd = Herd::new(self.view, drawn).map(|deal| (deal, 1.0)).take(effort.deals);
        let mut batch: Vec<_> = herd.by_ref().take(effort.batch).collect();
        let glance = self.glances().next().map(|lookahead| {
            let mut glance = self.sheet(lookahead);
            self.add(&mut glance, &batch[..batch.len().min(4 * FEWEST_DEALS)]);
            glance
        });
        while !batch.is_empty() {
            self.add(&mut sheet, &batch);
            if self.clock.deadline.has_passed() || self.is_clear(&sheet, effort.precision) {
                break;
            }
            batch = herd.by_ref().take(effort.batch).collect();
        }
        let is_better = |glance: &Sheet| sheet.rows.len() < FEWEST_DEALS.min(glance.rows.len());
        glance.filter(is_better).unwrap_or(sheet)
    }

    fn sheet(&self, lookahead: Option<u8>) -> Sheet {
        Sheet::new(&self.view.play, self.purpose, lookahead)
    }

    /// The lookaheads to try before the level's own.
    fn glances(&self) -> impl Iterator<Item = Option<u8>> {
        let depth = self.lookahead.unwrap_or(self.view.play.tricks_left().saturating_sub(5));
        let is_needed = self.clock.can_run_out;
        GLANCES.into_iter().filter(move |&glance| is_needed && glance < depth).map(Some)
    }

    /// Adds as many of `deals`, from the first on, as there is time for.
    fn add(&self, sheet: &mut Sheet, deals: &[(Play, f64)]) {
        // Threads take the deals in order, and not each from a part of the list.
        let (next, lookahead) = (AtomicUsize::new(0), sheet.lookahead);
        let mut solved = self.pool.map(deals, |solver, _| {
            let index = next.fetch_add(1, Relaxed);
            let (deal, weight) = deals[index];
            solver.set_lookahead(lookahead);
            let totals = totals(solver, &deal, &self.clock.deadline);
            (index, totals.map(|totals| Row { deal, weight, totals }))
        });
        solved.sort_by_key(|solved| solved.0);
        sheet.rows.extend(solved.into_iter().filter_map(|solved| solved.1));
    }

    /// Whether more deals are unlikely to change the card, or to gain much if they did.
    fn is_clear(&self, sheet: &Sheet, precision: f64) -> bool {
        let ranked = maxims::rank(self.view, sheet);
        let chosen = settle(&ranked, sheet);
        ranked.iter().all(|rival| {
            let Gain { mean, error } = sheet.gain(rival.card, chosen.card);
            error < precision || mean + 2.0 * error < burden(&chosen, rival, error, self.purpose)
        })
    }

    /// The maxims' ranking, in which declarer's leads that force a guess at once are marked down.
    ///
    /// With open cards such a lead ties with one that keeps every chance, as the guess is free.
    pub(super) fn rank(&self, sheet: &Sheet) -> Vec<Advice> {
        let (play, mut ranked) = (&self.view.play, maxims::rank(self.view, sheet));
        let declarer_leads =
            play.current_trick().is_empty() && play.to_play().is_with(self.view.setting.declarer);
        let mut guesses = Hand::default();
        for _ in (0..GUESS_TESTS).filter(|_| declarer_leads && sheet.rows.len() > 1) {
            let lead = settle(&ranked, sheet).card;
            let is_alike = |card: Card| {
                card == lead || (is_spot(card) && is_spot(lead) && card.suit() == lead.suit())
            };
            let mut marked_down = ranked.clone();
            for advice in marked_down.iter_mut().filter(|advice| is_alike(advice.card)) {
                advice.merit -= GUESS_MERIT;
            }
            maxims::sort_by_merit(&mut marked_down);
            let instead = settle(&marked_down, sheet).card;
            if is_alike(instead) || !self.forces_a_guess(sheet, lead) {
                break;
            }
            ranked = marked_down;
            guesses =
                guesses | play.legal().cards().filter(|&card| is_alike(card)).collect::<Hand>();
            for advice in &mut ranked {
                let waits = advice.card == instead && !guesses.contains(instead);
                advice.manner = waits.then_some("leaving a guess until later");
            }
        }
        ranked
    }

    /// Whether, when second hand follows low to `lead`, no one card in third hand does as well in
    /// every deal as the open-card search expects.
    fn forces_a_guess(&self, sheet: &Sheet, lead: Card) -> bool {
        let column = sheet.column(lead);
        let to_third_hand = |row: &Row| {
            let led = after(row.deal, lead);
            let low = led.legal().suit(lead.suit()).bottom().filter(|&card| is_spot(card))?;
            Some((after(led, low), row.weight, row.totals[column]))
        };
        let deals: Vec<_> = sheet.rows.iter().filter_map(to_third_hand).take(GUESS_DEALS).collect();
        let is_winner = self.view.pool.over(lead).is_empty();
        let has_choice = |third: &Play| distinct_cards(third, Hand::default()).len() > 1;
        let Some((third, ..)) = deals.iter().find(|deal| !is_winner && has_choice(&deal.0)) else {
            return false;
        };
        let solved = self.pool.map(&deals, |solver, (deal, weight, expected)| {
            solver.set_lookahead(sheet.lookahead);
            let totals = totals(solver, deal, &self.clock.deadline)?;
            Some(totals.map(|total| weight * f64::from(expected.saturating_sub(total))))
        });
        let loss = |card: usize| solved.iter().flatten().map(|losses| losses[card]).sum::<f64>();
        let least = (0..third.legal().len()).map(loss).fold(f64::MAX, f64::min);
        least > GUESS_LOSS * deals.iter().map(|deal| deal.1).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::inference::Reading;
    use crate::{Aim, Seat, Setting, Strain};

    #[test]
    fn a_search_that_is_cut_short_has_a_fair_sample() {
        let deal = "N:AQ.32.2. 87.JT.3. 32.AK.4. K9.Q9.5.".parse().unwrap();
        let play = Play::new(deal, Strain::NoTrump, Seat::South);
        let view = View::of(&play, &Setting::new("3NT".parse().unwrap(), Seat::South)).unwrap();
        let (pool, sampler) =
            (SolverPool::default(), Sampler::new(&view, Reading::Full { signals: true }));
        let purpose = Purpose::new(&view.setting, &play, Aim::Imps);
        let mut searched = Vec::new();
        for seed in 0..60 {
            let deadline = Deadline::start(&Limits::nodes(300));
            let clock = Clock { deadline, ..Clock::start(&Limits::default()) };
            let search =
                OpenCards { view: &view, purpose, lookahead: None, pool: &pool, clock: &clock };
            let sheet = search.search_sample(&sampler, Effort::of(5, &play), &mut Rng::new(seed));
            assert!(!sheet.is_whole);
            searched.extend(sheet.rows.iter().map(|row| row.deal.hand(Seat::East)));
        }
        for card in view.pool.cards() {
            let with_east = searched.iter().filter(|hand| hand.contains(card)).count();
            let share = with_east as f64 / searched.len() as f64;
            assert!((share - 0.5).abs() < 0.15, "East has {card} in {share} of {}", searched.len());
        }
    }
}

//! Real play by playouts: the leading cards are each played to the end on the same deals.
//!
//! Only what a playout adds to the open-card result of its deal is averaged. That takes out the
//! luck of the deals, which the open-card search has measured on many more of them.

use super::RealPlay;
use crate::player::choice::settle;
use crate::player::decision::Verdict;
use crate::player::holding::{Holding, distinct_cards, is_spot};
use crate::player::maxims::{self, Advice};
use crate::player::sheet::{Gain, Purpose, Row, Sheet, TIE, totals};
use crate::player::{CardValue, Method, View, after};
use crate::{Card, Play, Solver};

const CANDIDATES: usize = 3;
/// A card that trails by more than this chance in open-card play is not tried.
const CANDIDATE_GAP: f64 = 0.15;
/// The deals that a simulated seat looks at: early, and with `SHORT_ENDING` tricks or fewer left.
const INNER_DEALS: [usize; 2] = [6, 10];
const SHORT_ENDING: u8 = 5;
/// With more tricks left than this, a simulated seat looks only `INNER_LOOKAHEAD` ahead.
const INNER_EXACT_TRICKS: u8 = 7;
const INNER_LOOKAHEAD: u8 = 2;
/// The standard errors that a rival must gain: if the simulated seats estimate, and if not.
const PROOF: [f64; 2] = [2.0, 1.0];

/// One deal, and by candidate the tricks that the deciding side ended with in real play.
struct Playout<'a> {
    row: &'a Row,
    totals: Vec<u8>,
}

impl RealPlay<'_> {
    /// Tests the card of `verdict` against its nearest rivals, of those that `may_rival` it.
    ///
    /// It is `None` if there is no rival, time runs out, or a rival leads but is not proved better.
    pub(super) fn play_out(
        &self,
        verdict: &Verdict,
        deals: usize,
        may_rival: impl Fn(&CardValue) -> bool,
    ) -> Option<Verdict> {
        let candidates = Some(self.candidates(verdict, &may_rival)).filter(|all| all.len() > 1)?;
        let mut rows: Vec<&Row> = self.sheet.rows.iter().collect();
        rows.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let is_short = self.view.play.tricks_left() <= SHORT_ENDING;
        rows.truncate(if is_short { 2 * deals } else { deals });

        let (mut playouts, mut gains) = (Vec::new(), Vec::new());
        for half in rows.chunks(rows.len().div_ceil(2).max(deals / 2)) {
            let played = self.pool.map(half, |solver, &row| {
                let total = |advice: &Advice| self.finish(solver, after(row.deal, advice.card));
                Some(Playout { row, totals: candidates.iter().map(total).collect::<Option<_>>()? })
            });
            playouts.extend(played.into_iter().collect::<Option<Vec<_>>>()?);
            gains = (0..candidates.len()).map(|i| self.gain(&playouts, &candidates, i)).collect();
            if gains.iter().all(|gain| gain.mean < TIE) {
                break;
            }
        }

        let best = (1..gains.len())
            .fold(0, |best, i| if gains[i].mean > gains[best].mean + TIE { i } else { best });
        let proof = PROOF[usize::from(self.view.play.tricks_left() <= INNER_EXACT_TRICKS)]
            + (candidates[0].merit - candidates[best].merit).max(0.0);
        let revise = |(old, new): (&CardValue, CardValue)| if may_rival(old) { new } else { *old };
        (best == 0 || gains[best].mean > proof * gains[best].error).then(|| Verdict {
            advice: candidates[best],
            method: Method::RealPlay,
            cards: verdict
                .cards
                .iter()
                .zip(self.values(&playouts, &candidates))
                .map(revise)
                .collect(),
        })
    }

    /// The card of `verdict`, and then the best rivals that differ from it and from each other.
    fn candidates(&self, verdict: &Verdict, may_rival: impl Fn(&CardValue) -> bool) -> Vec<Advice> {
        let purpose = self.sheet.purpose;
        let value = |advice: &Advice| &verdict.cards[self.sheet.column(advice.card)];
        let worth = |advice: &Advice| purpose.worth(value(advice));
        let least = worth(&verdict.advice) - CANDIDATE_GAP * (purpose.stake + 1.0);
        let mut candidates = vec![verdict.advice];
        for advice in self.ranked {
            let is_new = candidates.iter().all(|other| !self.are_alike(other.card, advice.card));
            if is_new && worth(advice) >= least && may_rival(value(advice)) {
                candidates.push(*advice);
            }
        }
        candidates[1..].sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        candidates.truncate(CANDIDATES);
        candidates
    }

    /// Whether two cards are equals, or spot cards that the open-card search cannot tell apart.
    fn are_alike(&self, card: Card, other: Card) -> bool {
        self.are_equals(card, other)
            || (is_spot(card) && is_spot(other) && self.sheet.are_twins(card, other))
    }

    /// What candidate `index` gains over the first in real play.
    fn gain(&self, playouts: &[Playout<'_>], candidates: &[Advice], index: usize) -> Gain {
        let worth = |total: u8| self.sheet.purpose.worth_of_total(total);
        let surprise = |playout: &Playout<'_>, i: usize| {
            let open = playout.row.totals[self.sheet.column(candidates[i].card)];
            worth(playout.totals[i]) - worth(open)
        };
        let real = Gain::over(
            playouts.iter().map(|one| (surprise(one, index) - surprise(one, 0), one.row.weight)),
        );
        let open = self.sheet.gain(candidates[index].card, candidates[0].card);
        Gain { mean: open.mean + real.mean, error: open.error.hypot(real.error) }
    }

    /// Every card's open-card figures, plus what the playouts added to those of a card like it.
    /// A card that was not tried keeps its distance from the first candidate.
    fn values(&self, playouts: &[Playout<'_>], candidates: &[Advice]) -> Vec<CardValue> {
        let goal = self.sheet.purpose.goal;
        let value = |open: &CardValue| {
            let tried = candidates.iter().position(|tried| tried.card == open.card);
            let alike =
                || candidates.iter().position(|tried| self.are_alike(tried.card, open.card));
            let index = tried.or_else(alike).unwrap_or(0);
            let column = self.sheet.column(candidates[index].card);
            let added = |measure: &dyn Fn(u8) -> f64| {
                let added = |one: &Playout<'_>| {
                    (measure(one.totals[index]) - measure(one.row.totals[column]), one.row.weight)
                };
                Gain::over(playouts.iter().map(added)).mean
            };
            self.corrected(open, [added(&f64::from), added(&|total| f64::from(total >= goal))])
        };
        self.sheet.values().iter().map(value).collect()
    }

    /// The deciding side's tricks when `play` is played to its end, unless time runs out.
    fn finish(&self, solver: &mut Solver, mut play: Play) -> Option<u8> {
        while play.tricks_left() > 0 {
            let card = self.blind_card(solver, &play)?;
            play.play_legal(card);
        }
        Some(play.tricks_won(self.view.to_play()))
    }

    /// The card of a quick open-card player who has only the view of the seat to play.
    fn blind_card(&self, solver: &mut Solver, play: &Play) -> Option<Card> {
        if play.legal().len() == 1 {
            return play.legal().top();
        }
        let (view, left) = (View::unchecked(play, &self.view.setting), play.tricks_left());
        if distinct_cards(&view.play, view.pool).len() == 1 {
            return play.legal().bottom();
        }
        let lookahead = (left > INNER_EXACT_TRICKS).then_some(INNER_LOOKAHEAD);
        let mut sheet = Sheet::new(play, Purpose::new(&view.setting, play, self.aim), lookahead);
        solver.set_lookahead(lookahead);
        for (deal, weight) in self.imagine(&view, INNER_DEALS[usize::from(left <= SHORT_ENDING)]) {
            sheet.rows.push(Row { deal, weight, totals: totals(solver, &deal, self.deadline)? });
        }
        Some(settle(&maxims::rank(&view, &sheet), &sheet).card)
    }
}

//! Real play: simulations in which every seat chooses from its own view.
//!
//! When few enough deals remain, a tree searches them all. Otherwise the leading cards are played
//! out on the same drawn deals. Both correct the open-card figures by what they find.

mod playout;
mod tree;

use bestreply_gametree::{Game, Rng};

use super::choice::settle_by;
use super::decision::Verdict;
use super::holding::Holding;
use super::inference::{Past, Reading, Sampler};
use super::level::Effort;
use super::maxims::Advice;
use super::sheet::{Gain, Sheet};
use super::{Aim, CardValue, Method, View};
use crate::{Card, Deadline, Play, SolverPool};

/// A tree's figures rest on a model of the other seats, so they have an error too, in tricks.
const TREE_ERROR: f64 = 0.02;
/// A chance within this of 0 or 1 leaves only the number of tricks to play for.
const SETTLED: f64 = 0.005;

/// The real-play search of one decision.
pub(super) struct RealPlay<'a> {
    pub(super) view: &'a View,
    pub(super) past: Past<'a>,
    pub(super) aim: Aim,
    pub(super) sheet: &'a Sheet,
    pub(super) ranked: &'a [Advice],
    pub(super) pool: &'a SolverPool,
    pub(super) deadline: &'a Deadline,
    pub(super) seed: u64,
}

impl RealPlay<'_> {
    /// The verdict of real play, or else `open` if it settles nothing or time runs out.
    pub(super) fn review(&self, open: Verdict, sampler: &Sampler<'_>, effort: Effort) -> Verdict {
        let tree = (self.aim == Aim::Imps).then(|| self.search_tree(sampler, &open.cards));
        let Some(cards) = tree.flatten() else {
            return self.play_out(&open, effort.playout_deals, |_| true).unwrap_or(open);
        };
        let purpose = self.sheet.purpose;
        let value = |card: Card| &cards[self.sheet.column(card)];
        let advice = settle_by(self.ranked, purpose, |card, other| Gain {
            mean: purpose.worth(value(card)) - purpose.worth(value(other)),
            error: TREE_ERROR,
        });
        let chance = value(advice.card).chance;
        let verdict = Verdict { advice, method: Method::RealPlay, cards };
        if chance.min(1.0 - chance) > SETTLED {
            return verdict;
        }
        let is_as_sure = |rival: &CardValue| rival.chance > chance - SETTLED;
        self.play_out(&verdict, effort.playout_deals, is_as_sure).unwrap_or(verdict)
    }

    /// Whether two legal cards are the same in effect.
    fn are_equals(&self, card: Card, other: Card) -> bool {
        let (play, legal) = (&self.view.play, self.view.legal());
        let unplayed = play.hands.iter().fold(self.view.pool, |cards, &hand| cards | hand);
        let live = play.current_trick().iter().fold(unplayed, |cards, &card| cards | card);
        legal.equals(card, live - legal).contains(other)
    }

    /// `value`, with so many tricks and so much chance added, as far as either can go.
    fn corrected(&self, value: &CardValue, [tricks, chance]: [f64; 2]) -> CardValue {
        let won = f64::from(self.view.play.tricks_won(self.view.to_play()));
        let most = won + f64::from(self.view.play.tricks_left());
        CardValue {
            card: value.card,
            tricks: (value.tricks + tricks).clamp(won, most),
            chance: (value.chance + chance).clamp(0.0, 1.0),
        }
    }

    /// The deals that a simulated seat looks at. They are seeded by what it sees, so that it does
    /// the same in deals that look alike to it.
    fn imagine(&self, view: &View, count: usize) -> Vec<(Play, f64)> {
        let mut rng = Rng::new(self.seed ^ view.play.key());
        Sampler::new(view, Reading::After(&self.past)).draw_roughly(count, &mut rng)
    }
}

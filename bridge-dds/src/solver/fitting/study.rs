//! Trying every card at some nodes, to see what each would cost.

use bestreply_gametree::Rng;

use super::learning::{Holding, Sample, Trial};
use crate::solver::node::{Node, Trick};
use crate::solver::ordering::{self, LANES, ROWS, Reply, Weights};
use crate::solver::patterns::PatternTable;
use crate::solver::search::{Answer, Query, Search, representative, sequence_from};

const SCRATCH_MIB: usize = 64;

pub struct Study {
    pub(in crate::solver) weights: Weights,
    pub(super) samples: Vec<Sample>,
    rng: Rng,
    /// Scratch patterns, or during a trial the search's own. No card may profit from the trials of
    /// the others.
    set_aside: PatternTable,
    in_trial: bool,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            weights: [0; LANES * ROWS],
            samples: Vec::new(),
            rng: Rng::new(1),
            set_aside: PatternTable::new(SCRATCH_MIB).expect("the memory should be free"),
            in_trial: false,
        }
    }
}

impl Search {
    pub(in crate::solver) fn probe_set_aside(
        &mut self,
        node: &Node,
        mode: u8,
        need: i32,
    ) -> Option<Answer> {
        self.study.as_mut().filter(|study| study.in_trial)?.set_aside.probe(node, mode, need)
    }

    /// Now and then makes a sample of a choice: more often of a lead, and of a small ending.
    pub(in crate::solver) fn study_choice<const PLACE: usize>(
        &mut self,
        query: &Query<'_>,
        trick: &Trick,
        heads: u64,
    ) {
        let Some(study) = self.study.as_mut().filter(|study| !study.in_trial) else { return };
        let one_in = if PLACE == 0 { 3 } else { 9 } << (query.node.left - 7).clamp(0, 3);
        if heads.count_ones() < 2 || study.rng.below(one_in) != 0 {
            return;
        }
        self.swap_tables();
        let holdings = ordering::suits(heads)
            .map(|(shift, cards)| self.try_suit::<PLACE>(query, trick, shift, cards))
            .collect();
        self.swap_tables();
        if let Some(study) = self.study.as_mut().filter(|_| !self.counter.is_halted()) {
            let kind = ordering::kind_of(PLACE, heads & trick.suit != 0);
            study.samples.extend(Sample::new(kind, holdings));
        }
    }

    fn swap_tables(&mut self) {
        if let Some(study) = &mut self.study {
            study.in_trial = !study.in_trial;
            std::mem::swap(&mut study.set_aside, &mut self.patterns);
        }
    }

    fn try_suit<const PLACE: usize>(
        &mut self,
        query: &Query<'_>,
        trick: &Trick,
        shift: u32,
        cards: u64,
    ) -> Holding {
        let &Query { node, trumps, ref layout, .. } = query;
        let situation = match PLACE {
            0 => layout.lead(node, shift, cards),
            _ => Reply::<PLACE>::new(node, trick, trumps).situation(layout, shift, cards),
        };
        let try_card = |head: u64| {
            let card = representative::<PLACE>(node, trick, sequence_from(head, node.hands[PLACE]));
            let before = self.counter.nodes;
            let answer = self.search_mid_trick(PLACE + 1, query, &trick.with(PLACE, card, trumps));
            self.patterns.clear();
            Trial {
                cuts_off: answer.makes == PLACE.is_multiple_of(2),
                nodes: (self.counter.nodes - before) as f32,
                ranks: answer.ranks.count_ones() as i32,
            }
        };
        let heads = ordering::lanes(cards).into_iter().take(cards.count_ones() as usize);
        Holding { situation, trials: heads.map(try_card).collect() }
    }
}

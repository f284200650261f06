//! Trying every card at some nodes, to see what each would cost.

use bestreply_gametree::Rng;

use super::learning::{Holding, Lesson, Trial};
use crate::solver::node::{Node, Trick};
use crate::solver::ordering::{self, LANES, ROWS, Reply, Weights};
use crate::solver::patterns::Patterns;
use crate::solver::search::{Answer, Question, Search, sequence_from, stand_in};

const SCRATCH_MIB: usize = 64;

pub struct Study {
    pub(in crate::solver) weights: Weights,
    pub(super) lessons: Vec<Lesson>,
    rng: Rng,
    /// Scratch patterns, or during a trial the search's own. No card may profit from the trials of
    /// the others.
    set_aside: Patterns,
    in_trial: bool,
}

impl Default for Study {
    fn default() -> Self {
        Self {
            weights: [0; LANES * ROWS],
            lessons: Vec::new(),
            rng: Rng::new(1),
            set_aside: Patterns::new(SCRATCH_MIB).expect("the memory should be free"),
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

    /// Now and then makes a lesson of a choice: more often of a lead, and of a small ending.
    pub(in crate::solver) fn study_choice<const PLACE: usize>(
        &mut self,
        question: &Question<'_>,
        trick: &Trick,
        heads: u64,
    ) {
        let Some(study) = self.study.as_mut().filter(|study| !study.in_trial) else { return };
        let one_in = if PLACE == 0 { 3 } else { 9 } << (question.node.left - 7).clamp(0, 3);
        if heads.count_ones() < 2 || study.rng.below(one_in) != 0 {
            return;
        }
        self.swap_tables();
        let holdings = ordering::suits(heads)
            .map(|(shift, cards)| self.try_suit::<PLACE>(question, trick, shift, cards))
            .collect();
        self.swap_tables();
        if let Some(study) = self.study.as_mut().filter(|_| !self.meter.is_halted()) {
            let kind = ordering::kind_of(PLACE, heads & trick.suit != 0);
            study.lessons.extend(Lesson::new(kind, holdings));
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
        question: &Question<'_>,
        trick: &Trick,
        shift: u32,
        cards: u64,
    ) -> Holding {
        let &Question { node, trumps, ref layout, .. } = question;
        let situation = match PLACE {
            0 => layout.lead(node, shift, cards),
            _ => Reply::<PLACE>::new(node, trick, trumps).situation(layout, shift, cards),
        };
        let try_card = |head: u64| {
            let card = stand_in::<PLACE>(node, trick, sequence_from(head, node.hands[PLACE]));
            let before = self.meter.nodes;
            let answer = self.resume(PLACE + 1, question, &trick.with(PLACE, card, trumps));
            self.patterns.clear();
            Trial {
                settles: answer.makes == PLACE.is_multiple_of(2),
                nodes: (self.meter.nodes - before) as f32,
                ranks: answer.ranks.count_ones() as i32,
            }
        };
        let heads = ordering::lanes(cards).into_iter().take(cards.count_ones() as usize);
        Holding { situation, trials: heads.map(try_card).collect() }
    }
}

//! The search: can the side that leads this trick take `need` of those left?
//!
//! Every answer comes with the top cards that it rests on, as a prefix of each suit.

use bestreply_gametree::with_cpu_features;

use super::deadline::NodeCounter;
use super::node::{Node, Trick, better_than, highest_bit, lowest_bit, suit_of};
use super::ordering::{self, History, HistoryMove, Layout, Leads};
use super::patterns::PatternTable;
use super::sure_losers::{self, LosingLeads};
use super::{Rule, estimate, sure_tricks};

/// The tricks left down to which a freak deal's leads are chosen by rule.
const FREAK_OPENING: i32 = 10;

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) makes: bool,
    pub(super) ranks: u64,
}

/// Whether the leading side takes `need` tricks, with what every card of this trick needs to know.
pub(super) struct Query<'a> {
    pub(super) node: &'a Node,
    pub(super) trumps: u64,
    pub(super) need: i32,
    pub(super) layout: Layout,
}

impl<'a> Query<'a> {
    #[inline(always)]
    fn new(node: &'a Node, trumps: u64, need: i32) -> Self {
        Self { node, trumps, need, layout: Layout::new(node, trumps, need) }
    }
}

pub(super) struct Search {
    pub(super) patterns: PatternTable,
    /// The bits of the trump suit, or none.
    pub(super) trumps: u64,
    /// With this many tricks left the search stops and guesses. At 0 it is exact.
    pub(super) horizon: i32,
    /// Whether every hand was dealt a void.
    pub(super) is_freak: bool,
    pub(super) disabled: u32,
    /// Counts the tricks played out.
    pub(super) counter: NodeCounter,
    history: History,
    #[cfg(feature = "fitting")]
    pub(super) study: Option<Box<super::fitting::Study>>,
}

/// The cards of `hand` that follow on from `card` with no gap, `card` included.
#[inline(always)]
pub(super) fn sequence_from(card: u64, hand: u64) -> u64 {
    hand & !hand.wrapping_add(card)
}

impl Search {
    pub(super) fn new(patterns: PatternTable) -> Self {
        Self {
            patterns,
            trumps: 0,
            horizon: 0,
            is_freak: false,
            disabled: 0,
            counter: NodeCounter::default(),
            history: History::new(),
            #[cfg(feature = "fitting")]
            study: None,
        }
    }

    /// Clears both tables, so that the next search goes the same way as in a new solver.
    pub(super) fn clear(&mut self) {
        self.patterns.clear();
        self.history.clear();
    }

    #[inline(always)]
    fn uses(&self, rule: Rule) -> bool {
        self.disabled >> rule as u32 & 1 == 0
    }

    /// The trump suit, or none once it has all been played. Then every strain shares its patterns.
    #[inline(always)]
    pub(super) fn live_trumps(&self, node: &Node) -> u64 {
        if node.all() & self.trumps == 0 { 0 } else { self.trumps }
    }

    /// What besides the cards a pattern depends on.
    #[inline(always)]
    fn mode(&self, trumps: u64) -> u8 {
        (trumps.trailing_zeros() / 16) as u8 | (self.horizon as u8) << 3
    }

    /// Answers once `trick` has `cards` cards in it, unless the deadline passes first. `need` is
    /// from 1 to the tricks left.
    pub(super) fn search_root(
        &mut self,
        cards: usize,
        node: &Node,
        trick: &Trick,
        need: i32,
    ) -> Option<Answer> {
        if self.counter.is_halted() {
            return None;
        }
        let answer = match cards {
            0 => self.search(node, need),
            _ => {
                self.search_mid_trick(cards, &Query::new(node, self.live_trumps(node), need), trick)
            }
        };
        self.counter.report();
        (!self.counter.is_halted()).then_some(answer)
    }

    /// Answers in mid-trick. Only the first trick of a search comes this way.
    pub(super) fn search_mid_trick(
        &mut self,
        cards: usize,
        query: &Query<'_>,
        trick: &Trick,
    ) -> Answer {
        match cards {
            1 => self.search_cards::<1>(query, trick),
            2 => self.search_cards::<2>(query, trick),
            3 => self.search_cards::<3>(query, trick),
            _ => self.finish_trick(query, trick),
        }
    }

    /// Answers for a position between tricks.
    #[inline(always)]
    fn search(&mut self, node: &Node, need: i32) -> Answer {
        let trumps = self.live_trumps(node);
        let mode = self.mode(trumps);
        if node.left == 1 {
            let trick = (0..4).fold(Trick::default(), |trick, place| {
                trick.with(place, node.hands[place], trumps)
            });
            return Answer { makes: trick.winner.is_multiple_of(2), ranks: trick.deciding_ranks() };
        }
        self.patterns.prefetch(node.lengths, mode);
        if self.uses(Rule::SureTricks) {
            if trumps != 0 {
                let too_many = node.left - need + 1;
                let theirs = sure_tricks::trump_tricks(node, 1, trumps.trailing_zeros(), too_many);
                if theirs.tricks >= too_many {
                    return Answer { makes: false, ranks: theirs.ranks };
                }
            }
            if let Some(ranks) = sure_tricks::quick_tricks(node, trumps, need) {
                return Answer { makes: true, ranks };
            }
        }
        if node.left <= self.horizon {
            return estimate::answer(node, trumps, need);
        }
        if self.uses(Rule::Patterns)
            && let Some(answer) = self.patterns.probe(node, mode, need)
        {
            return answer;
        }
        #[cfg(feature = "fitting")]
        if let Some(answer) = self.probe_set_aside(node, mode, need) {
            return answer;
        }
        if self.uses_sure_losers()
            && let Some(ranks) = sure_losers::must_lose(node, trumps, node.left - need + 1)
        {
            return Answer { makes: false, ranks };
        }
        let node = *node;
        with_cpu_features(
            #[inline(always)]
            move || self.expand(&node, trumps, need),
        )
    }

    /// Only an exact search looks for sure losers.
    #[inline(always)]
    fn uses_sure_losers(&self) -> bool {
        self.uses(Rule::SureTricks) && self.horizon == 0
    }

    /// Searches every way to play one trick. All of that is inlined here, and this alone recurses.
    #[inline(always)]
    fn expand(&mut self, node: &Node, trumps: u64, need: i32) -> Answer {
        if self.counter.must_halt() {
            // Any answer unwinds the search, and none that rests on this one is kept.
            return Answer { makes: false, ranks: 0 };
        }
        let answer = self.search_cards::<0>(&Query::new(node, trumps, need), &Trick::default());
        if self.uses(Rule::Patterns) && !self.counter.is_halted() {
            self.patterns.store(node, self.mode(trumps), need, answer);
        }
        answer
    }

    #[inline(always)]
    fn finish_trick(&mut self, &Query { node, need, .. }: &Query<'_>, trick: &Trick) -> Answer {
        self.counter.nodes += 1;
        let keeps_lead = trick.winner.is_multiple_of(2);
        // The other side stops `need` tricks by taking all but `need - 1`, this one included.
        let next_need = if keeps_lead { need - 1 } else { node.left - need };
        let next = if next_need <= 0 || next_need >= node.left {
            Answer { makes: next_need <= 0, ranks: 0 }
        } else {
            let next = self.search(&node.after(trick), next_need);
            Answer { ranks: trick.restore_ranks(next.ranks), ..next }
        };
        Answer { makes: next.makes == keeps_lead, ranks: next.ranks | trick.deciding_ranks() }
    }

    /// Searches the cards of the seat at `PLACE`.
    #[inline(always)]
    fn search_cards<const PLACE: usize>(&mut self, query: &Query<'_>, trick: &Trick) -> Answer {
        let &Query { node, trumps, need, .. } = query;
        let losing = if PLACE == 0 && self.uses_sure_losers() {
            sure_losers::losing_leads(node, trumps, node.left - need + 1)
        } else {
            LosingLeads::default()
        };
        let hand = node.hands[PLACE] & !losing.cards;
        if PLACE == 0 && hand == 0 {
            return Answer { makes: false, ranks: losing.ranks };
        }
        let legal = if hand & trick.suit == 0 { hand } else { hand & trick.suit };
        // One card stands for each sequence.
        let touching = if self.uses(Rule::Sequences) { legal & legal << 1 } else { 0 };
        let heads = legal & !touching;
        let (wanted, mut ranks) = (PLACE.is_multiple_of(2), losing.ranks);
        #[cfg(feature = "fitting")]
        self.study_choice::<PLACE>(query, trick, heads);

        let (mut leads, mut first, mut untried) = (Leads::default(), heads, heads);
        let has_choice = heads & (heads - 1) != 0;
        let uses_history = has_choice && (PLACE == 0 || (PLACE == 1 && hand & trick.suit != 0));
        let slot = if uses_history { History::slot::<PLACE>(node, trick, trumps) } else { 0 };
        let history_move = if uses_history { self.history.probe(slot) } else { HistoryMove::NONE };
        if PLACE == 0 && has_choice {
            leads = Leads::new(self.weights(), query, heads, history_move);
            let by_rule = self.is_freak && trumps == 0 && node.left >= FREAK_OPENING;
            first = if by_rule { ordering::establishing_lead(node, heads) } else { leads.first() };
        } else if PLACE > 0 && has_choice {
            first =
                ordering::first_reply::<PLACE>(self.weights(), query, trick, heads, history_move);
        }
        loop {
            let card = representative::<PLACE>(node, trick, sequence_from(first, touching | first));
            let trick = &trick.with(PLACE, card, trumps);
            let answer = match PLACE {
                0 => self.search_cards::<1>(query, trick),
                1 => self.search_cards::<2>(query, trick),
                2 => self.search_cards::<3>(query, trick),
                _ => self.finish_trick(query, trick),
            };
            if answer.makes == wanted {
                if uses_history {
                    self.history.store(slot, first, heads);
                }
                return answer;
            }
            ranks |= answer.ranks;
            untried ^= first;
            // If this card's rank did not matter, nor will that of another as small.
            if card & answer.ranks == 0 && self.uses(Rule::SmallCards) {
                untried &= !suit_of(card) | answer.ranks;
            }
            if untried == 0 {
                break;
            }
            first = if PLACE == 0 { leads.next(untried) } else { highest_bit(untried) };
        }
        // A sequence that the pattern cuts through was only tried once, so it must cover it all.
        let cut = (ranks & legal) << 1 & legal & !ranks;
        Answer { makes: !wanted, ranks: ranks | legal & !legal.wrapping_add(cut) }
    }

    #[inline(always)]
    fn weights(&self) -> &ordering::Weights {
        #[cfg(feature = "fitting")]
        if let Some(study) = &self.study {
            return &study.weights;
        }
        ordering::WEIGHTS
    }
}

/// The card of a sequence that keeps patterns broadest: its best if it is likely to win the trick
/// by rank, and otherwise its worst.
#[inline(always)]
pub(super) fn representative<const PLACE: usize>(node: &Node, trick: &Trick, sequence: u64) -> u64 {
    let best = lowest_bit(sequence);
    let later = (PLACE + 1..4).fold(0, |cards, place| cards | node.hands[place]);
    let wins = (PLACE == 0 || best & trick.beaters != 0) && later & better_than(best) == 0;
    if wins { best } else { (sequence + best) >> 1 }
}

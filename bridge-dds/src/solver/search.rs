//! The search: can the side that leads this trick take `need` of those left?
//!
//! Every answer comes with the top cards that it rests on, as a prefix of each suit.

use bestreply_gametree::with_cpu_features;

use super::deadline::Meter;
use super::node::{Node, Trick, better_than, lowest_bit, suit_of, suit_shift};
use super::ordering::{self, Choice};
use super::patterns::Patterns;
use super::{Rule, estimate, sure};

const MEMORY_BITS: u32 = 16;

#[derive(Clone, Copy)]
pub(super) struct Answer {
    pub(super) makes: bool,
    pub(super) ranks: u64,
}

pub(super) struct Search {
    pub(super) patterns: Patterns,
    /// The bits of the trump suit, or none.
    pub(super) trumps: u64,
    /// With this many tricks left the search stops and guesses. At 0 it is exact.
    pub(super) horizon: i32,
    pub(super) disabled: u32,
    /// Counts the tricks played out.
    pub(super) meter: Meter,
    /// By a hash of a seat's situation: the suit of the card that last settled it, and the
    /// number of that seat's cards above it. Those survive a change of relative ranks.
    memory: Box<[u8; 1 << MEMORY_BITS]>,
    #[cfg(feature = "fitting")]
    pub(super) study: Option<Box<super::fitting::Study>>,
}

/// The cards of `hand` that follow on from `card` with no gap, `card` included.
#[inline(always)]
pub(super) fn sequence_from(card: u64, hand: u64) -> u64 {
    hand & !hand.wrapping_add(card)
}

impl Search {
    pub(super) fn new(patterns: Patterns) -> Self {
        Self {
            patterns,
            trumps: 0,
            horizon: 0,
            disabled: 0,
            meter: Meter::default(),
            memory: vec![0; 1 << MEMORY_BITS].try_into().expect("the length is the array's"),
            #[cfg(feature = "fitting")]
            study: None,
        }
    }

    /// Forgets everything, so that the next search goes the same way as in a new solver.
    pub(super) fn forget(&mut self) {
        self.patterns.clear();
        self.memory.fill(0);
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
    pub(super) fn ask(
        &mut self,
        cards: usize,
        node: &Node,
        trick: &Trick,
        need: i32,
    ) -> Option<Answer> {
        if self.meter.is_halted() {
            return None;
        }
        let answer = match cards {
            0 => self.lead(node, need),
            _ => self.go_on(cards, node, trick, self.live_trumps(node), need),
        };
        self.meter.report();
        (!self.meter.is_halted()).then_some(answer)
    }

    /// Answers for a position between tricks.
    fn lead(&mut self, node: &Node, need: i32) -> Answer {
        with_cpu_features(
            #[inline(always)]
            || self.lead_inline(node, need),
        )
    }

    #[inline(always)]
    fn lead_inline(&mut self, node: &Node, need: i32) -> Answer {
        let trumps = self.live_trumps(node);
        if node.left == 1 {
            let trick = (0..4).fold(Trick::default(), |trick, place| {
                trick.with(place, node.hands[place], trumps)
            });
            return Answer { makes: trick.winner.is_multiple_of(2), ranks: trick.deciding_ranks() };
        }
        let mode = self.mode(trumps);
        self.patterns.prefetch(node.lengths, mode);
        if self.uses(Rule::SureTricks) {
            if trumps != 0 {
                let too_many = node.left - need + 1;
                let theirs = sure::trump_tricks(node, 1, trumps.trailing_zeros(), too_many);
                if theirs.tricks >= too_many {
                    return Answer { makes: false, ranks: theirs.ranks };
                }
            }
            if let Some(ranks) = sure::quick_tricks(node, trumps, need) {
                return Answer { makes: true, ranks };
            }
        }
        if node.left <= self.horizon {
            return estimate::answer(node, trumps, need);
        }
        // Two tricks are played out as quickly as they are looked up.
        let remembers = self.uses(Rule::Patterns) && node.left > 2;
        if remembers && let Some((makes, ranks)) = self.patterns.probe(node, mode, need) {
            return Answer { makes, ranks };
        }
        if self.meter.must_halt() {
            // Any answer unwinds the search, and none that rests on this one is kept.
            return Answer { makes: false, ranks: 0 };
        }
        let answer = self.choose::<0>(node, &Trick::default(), trumps, need);
        if remembers && !self.meter.is_halted() {
            self.patterns.store(node, mode, need, answer.makes, answer.ranks);
        }
        answer
    }

    /// Answers once `trick` has `cards` cards in it.
    #[inline(always)]
    pub(super) fn go_on(
        &mut self,
        cards: usize,
        node: &Node,
        trick: &Trick,
        trumps: u64,
        need: i32,
    ) -> Answer {
        match cards {
            1 => with_cpu_features(
                #[inline(always)]
                || self.choose::<1>(node, trick, trumps, need),
            ),
            2 => with_cpu_features(
                #[inline(always)]
                || self.choose::<2>(node, trick, trumps, need),
            ),
            3 => with_cpu_features(
                #[inline(always)]
                || self.choose::<3>(node, trick, trumps, need),
            ),
            _ => self.finish(node, trick, need),
        }
    }

    #[inline(always)]
    fn finish(&mut self, node: &Node, trick: &Trick, need: i32) -> Answer {
        self.meter.nodes += 1;
        let keeps_lead = trick.winner.is_multiple_of(2);
        // The other side stops `need` tricks by taking all but `need - 1`, this one included.
        let next_need = if keeps_lead { need - 1 } else { node.left - need };
        let next = if next_need <= 0 || next_need >= node.left {
            Answer { makes: next_need <= 0, ranks: 0 }
        } else {
            let next = self.lead(&node.after(trick), next_need);
            Answer { ranks: trick.reopen(next.ranks), ..next }
        };
        Answer { makes: next.makes == keeps_lead, ranks: next.ranks | trick.deciding_ranks() }
    }

    /// Searches the cards of the seat at `PLACE`.
    #[inline(always)]
    fn choose<const PLACE: usize>(
        &mut self,
        node: &Node,
        trick: &Trick,
        trumps: u64,
        need: i32,
    ) -> Answer {
        let hand = node.hands[PLACE];
        if PLACE == 3 {
            // If this seat follows and loses, the next shape is known already.
            let lengths =
                node.lengths.wrapping_sub(trick.lengths + (1 << (48 + suit_shift(trick.suit) / 4)));
            self.patterns
                .prefetch(lengths.rotate_right(16 * trick.winner as u32), self.mode(trumps));
        }
        let legal = if hand & trick.suit == 0 { hand } else { hand & trick.suit };
        let merges = self.uses(Rule::Sequences);
        // One card stands for each sequence.
        let mut untried = if merges { legal & !(legal << 1) } else { legal };
        let (wanted, mut ranks) = (PLACE.is_multiple_of(2), 0);

        let has_choice = untried & (untried - 1) != 0;
        let slot = if has_choice { memory_slot::<PLACE>(node, trick, trumps) } else { 0 };
        let (mut keys, mut count, mut first) = ([0u32; 16], 0, untried);
        if has_choice {
            let remembered = recall(self.memory[slot], hand, untried);
            let own_need = if wanted { need } else { node.left - need + 1 };
            let choice = Choice { node, trick, trumps, need: own_need, remembered };
            #[cfg(feature = "fitting")]
            self.study_choice::<PLACE>(&choice, need, untried);
            let (mut rest, mut best_key) = (untried, 0);
            // A suit at a time, so that what is true of the suit is worked out once.
            while rest != 0 {
                let shift = suit_shift(rest);
                let mut cards = rest & 0xffff << shift;
                rest ^= cards;
                while cards != 0 {
                    let score = ordering::score(
                        self.weights(),
                        choice.facts::<PLACE>(shift, lowest_bit(cards)),
                    );
                    keys[count % 16] = (score + 1) << 6 | cards.trailing_zeros();
                    best_key = best_key.max(keys[count % 16]);
                    (cards, count) = (cards & (cards - 1), count + 1);
                }
            }
            first = 1 << (best_key % 64);
        }

        loop {
            let sequence = if merges { sequence_from(first, legal) } else { first };
            let card = stand_in::<PLACE>(node, trick, trumps, sequence);
            let answer =
                self.go_on(PLACE + 1, node, &trick.with(PLACE, card, trumps), trumps, need);
            if answer.makes == wanted {
                if has_choice {
                    self.memory[slot] =
                        (suit_shift(first) | (hand & better_than(first)).count_ones()) as u8 | 0x80;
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
            first = best_of(&keys, untried);
        }
        // A sequence that the pattern cuts through was only tried once, so it must cover it all.
        let cut = (ranks & legal) << 1 & legal & !ranks;
        Answer { makes: !wanted, ranks: ranks | legal & !legal.wrapping_add(cut) }
    }

    #[inline(always)]
    fn weights(&self) -> &[u8; ordering::WEIGHT_COUNT] {
        #[cfg(feature = "fitting")]
        if let Some(study) = &self.study {
            return &study.weights;
        }
        ordering::WEIGHTS
    }
}

#[inline(always)]
fn best_of(keys: &[u32; 16], untried: u64) -> u64 {
    // Branch-free and in halves of a word, so that it compiles to vector instructions.
    let (low, high, mut best) = (untried as u32, (untried >> 32) as u32, 0);
    for &key in keys {
        let half = if key & 32 == 0 { low } else { high };
        best = best.max(key & (half >> (key % 32) & 1).wrapping_neg());
    }
    1 << (best % 64)
}

/// The card of a sequence that keeps patterns broadest: its best if it is likely to win the trick
/// by rank, and otherwise its worst.
#[inline(always)]
pub(super) fn stand_in<const PLACE: usize>(
    node: &Node,
    trick: &Trick,
    trumps: u64,
    sequence: u64,
) -> u64 {
    let best = lowest_bit(sequence);
    let later = (PLACE + 1..4).fold(0, |cards, place| cards | node.hands[place]);
    let wins = (PLACE == 0 || best & trick.beaters(trumps) != 0) && later & better_than(best) == 0;
    if wins { best } else { (sequence + best) >> 1 }
}

#[inline(always)]
fn memory_slot<const PLACE: usize>(node: &Node, trick: &Trick, trumps: u64) -> usize {
    let [high, low] = node.owners();
    let situation = if node.hands[PLACE] & trick.suit != 0 {
        (high & trick.suit)
            ^ (low & trick.suit).rotate_left(16)
            ^ trick.cards.rotate_left(32)
            ^ (node.all() & trick.suit).rotate_left(48)
    } else {
        node.lengths >> (16 * PLACE) & 0xffff
            | u64::from(suit_shift(trick.suit)) << 16
            | (trick.winner as u64) << 24
    };
    let seat =
        (u64::from(node.leader) * 4 + PLACE as u64) * 128 + u64::from(trumps.trailing_zeros());
    let hash = (situation.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ seat << 40)
        .wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (hash >> (64 - MEMORY_BITS)) as usize
}

/// The best card of the sequence that holds the remembered card, if it is among `candidates`.
#[inline(always)]
fn recall(memory: u8, hand: u64, candidates: u64) -> u64 {
    let mut cards = if memory == 0 { 0 } else { hand & 0xffff << (memory & 48) };
    for _ in 0..memory % 16 {
        cards &= cards.wrapping_sub(1);
    }
    let at_or_above = candidates & suit_of(cards) & (cards ^ cards.wrapping_sub(1));
    if cards == 0 || at_or_above == 0 { 0 } else { 1 << at_or_above.ilog2() }
}

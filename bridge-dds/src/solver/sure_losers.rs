//! Tricks that the leading side must give up, with the ranks that make it so.
//!
//! `too_many` is the number that the other side needs. Counts are kept for the four suits at once,
//! sixteen bits each, and a set of suits is their top bits.

use std::hint::select_unpredictable;

use super::node::{Node, SUIT_TOPS, lowest_bit};
use super::sure_tricks::{SureTricks, trump_tricks};

#[inline(always)]
fn lengths(node: &Node, place: usize) -> u64 {
    node.lengths >> (4 * place) & (SUIT_TOPS * 15)
}

/// The suits in which the seat at `place` has more than `cards`.
#[inline(always)]
fn longer_than(node: &Node, place: usize, cards: u64) -> u64 {
    (lengths(node, place) + SUIT_TOPS * (15 - cards)) >> 4 & SUIT_TOPS
}

/// In each suit, how many more cards the seat at `place` has than its partner, if any.
#[inline(always)]
fn surplus(node: &Node, place: usize) -> u64 {
    let difference = (lengths(node, place) | (SUIT_TOPS * 16)) - lengths(node, place ^ 2);
    difference & ((difference >> 4 & SUIT_TOPS) * 15)
}

/// The sum of `counts` over all but the suits `stopped`.
#[inline(always)]
fn total_outside(counts: u64, stopped: u64) -> u64 {
    (counts & ((SUIT_TOPS ^ stopped) * 15)).wrapping_mul(SUIT_TOPS) >> 48
}

/// The cards of the seat at `place` that run from the top of their suits.
#[inline(always)]
fn winners(node: &Node, place: usize) -> u64 {
    node.hands[place] & !node.hands[place].wrapping_add(SUIT_TOPS)
}

/// What an opponent cashes once it is in.
struct Cashing {
    ranks: u64,
    /// Whether it needs a card to reach its partner.
    crosses: bool,
}

/// How the opponent at `place` takes `wanted` tricks with cards among `safe`, whichever of its
/// `entries` it wins the first with.
#[inline(always)]
fn cashing(node: &Node, place: usize, entries: u64, safe: u64, wanted: i32) -> Option<Cashing> {
    let (own, partners) = (winners(node, place) & safe, winners(node, place ^ 2) & safe);
    let crossing = lowest_bit(partners & longer_than(node, place, 0));
    let reachable = own | select_unpredictable(crossing != 0, partners, 0);
    if (reachable.count_ones() as i32) < wanted {
        return None;
    }
    let crosses = (own.count_ones() as i32) < wanted;
    let (mut ranks, more) = if crosses { (own | crossing, partners) } else { (entries, own) };
    for _ in ranks.count_ones() as i32..wanted {
        ranks |= lowest_bit(more & !ranks);
    }
    Some(Cashing { ranks, crosses })
}

/// The leads that fail at once.
#[derive(Default)]
pub(super) struct LosingLeads {
    pub(super) cards: u64,
    pub(super) ranks: u64,
}

/// The side suits in which an opponent wins with the top card, and its side then takes the rest of
/// `too_many` tricks: in top cards, while those who could ruff must follow, and in sure trumps.
#[inline(always)]
pub(super) fn losing_leads(node: &Node, trumps: u64, too_many: i32) -> LosingLeads {
    let (mut safe, mut room, mut in_trumps) = (!trumps, node.left, SureTricks::default());
    if trumps != 0 {
        for place in [0, 2] {
            let round = |round: u64| longer_than(node, place, round) << round;
            let follows = round(0) | round(1) | round(2);
            safe &= select_unpredictable(node.hands[place] & trumps != 0, follows, !0);
        }
        let shift = trumps.trailing_zeros();
        // Any more, and a hand with only trumps left would have to ruff a winner.
        room -= node.length(1, shift).max(node.length(3, shift)) as i32;
        in_trumps = trump_tricks(node, 1, shift, too_many);
    }
    let (wanted, mut losing) = (too_many - in_trumps.tricks, LosingLeads::default());
    for place in [1, 3] {
        let entries = node.hands[place] & safe & longer_than(node, 0, 0);
        if (entries != 0) & (wanted <= room)
            && let Some(cashing) = cashing(node, place, entries, safe, wanted)
        {
            losing.cards |= entries * 0xffff;
            losing.ranks |= cashing.ranks | in_trumps.ranks;
        }
    }
    losing
}

/// Whether the leading side loses `too_many` tricks however it plays, and on what ranks.
#[inline(always)]
pub(super) fn must_lose(node: &Node, trumps: u64, too_many: i32) -> Option<u64> {
    if trumps == 0 {
        runs_out_of_suits(node, too_many)
    } else if too_many == 1 {
        side_loser(node, trumps).or(guarded_trump(node, trumps))
    } else {
        None
    }
}

/// In no trump, the leading side can only run the suits that it tops before it lets an opponent in.
/// Nobody is squeezed if the cards to cash then fit in what is left of each hand.
#[inline(always)]
fn runs_out_of_suits(node: &Node, too_many: i32) -> Option<u64> {
    let stopped = (node.hands[1] | node.hands[3]) & SUIT_TOPS;
    let room = node.left - total_outside(lengths(node, 0) + surplus(node, 2), stopped) as i32;
    if room < too_many {
        return None;
    }
    let held = longer_than(node, 0, 0) | longer_than(node, 2, 0);
    let (mut ranks, mut crosses) = (0, [false; 2]);
    for place in [1, 3] {
        let entries = node.hands[place] & held;
        if entries != 0 {
            let cashing = cashing(node, place, entries, !0, too_many)?;
            (ranks, crosses[place / 2]) = (ranks | cashing.ranks, cashing.crosses);
        }
    }
    let kept = |place: usize| {
        (ranks & node.hands[place]).count_ones() as i32 + i32::from(crosses[place / 2])
    };
    (kept(1).max(kept(3)) <= room).then_some(ranks)
}

/// The opponents make a top card if no hand that could ruff has enough discards to void itself in
/// any of their suits. A hand has a discard for each surplus card of its partner's other suits.
#[inline(always)]
fn side_loser(node: &Node, trumps: u64) -> Option<u64> {
    let outlasting = |place: usize, discards: u64| {
        let suits = longer_than(node, place, discards);
        select_unpredictable(node.hands[place] & trumps != 0, suits, SUIT_TOPS)
    };
    let stopped = (node.hands[1] | node.hands[3]) & !trumps & outlasting(0, 0) & outlasting(2, 0);
    let discards = |place: usize| total_outside(surplus(node, place ^ 2), stopped);
    let is_stuck = stopped & outlasting(0, discards(0)) & outlasting(2, discards(2)) == stopped;
    let has_trumps = (node.hands[0] | node.hands[2]) & trumps != 0;
    ((stopped != 0) & is_stuck & has_trumps).then_some(stopped)
}

/// The opponents make their best trump if it has a guard for each higher one, and no finesse works.
#[inline(always)]
fn guarded_trump(node: &Node, trumps: u64) -> Option<u64> {
    let best = lowest_bit((node.hands[1] | node.hands[3]) & trumps);
    let (place, behind) =
        select_unpredictable(node.hands[1] & best != 0, (1, node.hands[2]), (3, node.hands[0]));
    let higher = best.wrapping_sub(1) & trumps;
    let has_tenace = (behind & higher != 0) & (behind & trumps & !higher != 0);
    let is_guarded = node.length(place, trumps.trailing_zeros()) > higher.count_ones();
    (is_guarded & !has_tenace).then_some(best | higher)
}

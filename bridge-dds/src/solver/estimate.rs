//! Guessing the tricks that are left, for a search that stops early.
//!
//! It reads the suit lengths and each suit's top three owners. Its entries were fitted to exact
//! results by `examples/fit.rs`.

use super::node::{Node, SUIT_TOPS};
use super::search::Answer;

pub(super) const WEIGHT_COUNT: usize = 4096;
/// The weights are in these parts of a trick.
pub(super) const SCALE: i32 = 32;
static WEIGHTS: &[u8; WEIGHT_COUNT] = include_bytes!("estimate.bin");

/// Indices into the weights, two for each suit and one for the whole.
#[inline(always)]
pub(super) fn facts(node: &Node, trumps: u64) -> [u32; 9] {
    let ([high, low], mut facts) = (node.owners(), [0; 9]);
    for suit in 0..4 {
        let shift = 16 * suit as u32;
        let kind = u32::from(trumps != 0) + u32::from(trumps >> shift & 1 != 0);
        let owners = ((high >> shift) as u32 & 7) << 3 | (low >> shift) as u32 & 7;
        let [a, b, c, d] = [0, 1, 2, 3].map(|place| node.length(place, shift));
        facts[2 * suit] =
            ((kind * 64 + owners) * 3 + a.max(c).clamp(2, 4) - 2) * 3 + b.max(d).clamp(2, 4) - 2;
        facts[2 * suit + 1] = 1728
            + (((kind * 6 + a.max(c).min(5)) * 4 + a.min(c).min(3)) * 6 + b.max(d).min(5)) * 4
            + b.min(d).min(3);
    }
    facts[8] = 3456 + 2 * node.left as u32 + u32::from(trumps != 0);
    facts
}

/// The tricks that the leading side is likely to take.
#[inline(always)]
pub(super) fn tricks(node: &Node, trumps: u64) -> i32 {
    let weight = |fact: u32| i32::from(WEIGHTS[fact as usize % WEIGHT_COUNT] as i8);
    let sum: i32 = facts(node, trumps).into_iter().map(weight).sum();
    ((sum + (node.left + 1) * SCALE / 2) / SCALE).clamp(0, node.left)
}

/// Whether the guess reaches `need`.
///
/// The further it is from the line, the fewer ranks it claims to rest on. That lets a pattern
/// stand for positions whose own guess is nearly the same, which makes the search several times
/// quicker.
#[inline(always)]
pub(super) fn answer(node: &Node, trumps: u64, need: i32) -> Answer {
    let guess = tricks(node, trumps);
    let is_close = guess == need || guess + 1 == need;
    Answer {
        makes: guess >= need,
        ranks: node.all() & (SUIT_TOPS * if is_close { 0b1 } else { 0 }),
    }
}

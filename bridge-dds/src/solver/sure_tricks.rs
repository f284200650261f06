//! Tricks that a side takes whatever the other does, with the ranks that make it so.
//!
//! Each count is the length of a line of play that cannot be stopped, so it is a true bound.

use std::convert::identity;
use std::hint::select_unpredictable;

use super::node::{Node, SUIT_TOPS, highest_bit};

/// Tricks, and the top cards that they rest on.
#[derive(Clone, Copy, Default)]
pub(super) struct SureTricks {
    pub(super) tricks: i32,
    pub(super) ranks: u64,
}

#[inline(always)]
fn top(count: u32, shift: u32) -> u64 {
    ((1 << count) - 1) << shift
}

#[inline(always)]
fn top_run(cards: u64, shift: u32) -> u32 {
    (cards >> shift).trailing_ones()
}

/// The top trumps that [`TRUMP_WINNERS`] looks at.
const TRUMP_DEPTH: u32 = 6;

/// By which of the top trumps a side holds, and in which hand: the cards at which, counting from
/// the top, the better hand's lead over the enemy's trumps reaches a new high.
static TRUMP_WINNERS: [u8; 1 << (2 * TRUMP_DEPTH)] = {
    let (mut table, mut index) = ([0; _], 0);
    while index < table.len() {
        let (mut held, mut enemy, mut best, mut rank) = ([0; 2], 0, 0, 0);
        while rank < TRUMP_DEPTH {
            let hand = index >> (TRUMP_DEPTH + rank) & 1;
            if index >> rank & 1 == 0 {
                enemy += 1;
            } else {
                held[hand] += 1;
                if held[hand] > enemy + best {
                    best += 1;
                    table[index] |= 1 << rank;
                }
            }
            rank += 1;
        }
        index += 1;
    }
    table
};

/// The trump tricks of one side, whoever leads, using no more ranks than `wanted` tricks need.
///
/// A trick with one of a hand's trumps in it is lost only to a higher enemy trump. So of any
/// number of top trumps, the hand wins as many as it holds more than the enemy.
#[inline(always)]
pub(super) fn trump_tricks(node: &Node, side: usize, shift: u32, wanted: i32) -> SureTricks {
    let enemy = node.length(1 - side, shift) + node.length(3 - side, shift);
    let by_length =
        node.length(side, shift).max(node.length(side + 2, shift)).saturating_sub(enemy);
    let tops = |cards: u64| (cards >> shift) as usize % (1 << TRUMP_DEPTH);
    let [first, second] = [tops(node.hands[side]), tops(node.hands[side + 2])];
    let mut winners = u64::from(TRUMP_WINNERS[first | second | second << TRUMP_DEPTH]);
    while winners.count_ones() as i32 > wanted {
        winners ^= highest_bit(winners);
    }
    let by_rank = winners.count_ones();
    SureTricks {
        tricks: by_length.max(by_rank) as i32,
        ranks: select_unpredictable(
            by_rank > by_length,
            top(64 - winners.leading_zeros(), shift),
            0,
        ),
    }
}

/// How the leading side can cash one suit and leave the lead with the owner of its top card.
struct Run {
    rounds: u32,
    /// The top cards that the rounds need.
    depth: u32,
    /// Whether one hand wins them all, so that fewer rounds need fewer cards.
    plain: bool,
}

#[inline(always)]
fn run_of(node: &Node, shift: u32, limit: u32) -> Run {
    let lengths = [0, 1, 2, 3].map(|place| node.length(place, shift));
    let enemy = lengths[1].max(lengths[3]);
    let owner = if node.hands[0] >> shift & 1 != 0 { 0 } else { 2 };
    let (long, short) = (lengths[owner], lengths[2 - owner]);
    let solid = top_run(node.hands[owner], shift);
    let others = enemy.max(short);
    let mut run = Run {
        rounds: if solid >= others { long } else { solid },
        depth: solid.min(others),
        plain: true,
    };
    let shared = top_run(node.hands[0] | node.hands[2], shift);
    if shared > solid && run.rounds < long.min(limit) {
        // The short hand takes its winners first, and keeps a card to lead to the owner's top one.
        let own = (node.hands[owner] & top(shared, shift)).count_ones();
        let crossings = (shared - own).min(short - 1).min(long - own);
        let unblocked = crossings == shared - own || crossings == short - 1 || own == 1;
        let rounds = own + crossings;
        if unblocked && rounds > run.rounds {
            run = Run {
                rounds: if rounds >= others { long } else { rounds },
                depth: shared,
                plain: false,
            };
        }
    }
    Run { rounds: run.rounds.min(limit), ..run }
}

/// Whether the leading side can take `need` tricks at once, and on what ranks.
///
/// The hand on lead cashes the side suits that it tops, then crosses to its partner for the rest.
/// Trumps are drawn first if one hand can do that; otherwise a suit is cashed only while those who
/// could ruff must follow.
#[inline(always)]
pub(super) fn quick_tricks(node: &Node, trumps: u64, need: i32) -> Option<u64> {
    let (mut total, mut on_lead, mut room) = (SureTricks::default(), 0, node.left);
    let mut may_ruff = [false; 2];
    if trumps != 0 {
        let shift = trumps.trailing_zeros();
        total = trump_tricks(node, 0, shift, need);
        let (enemy, longest) = (
            node.length(1, shift).max(node.length(3, shift)),
            node.length(0, shift).max(node.length(2, shift)),
        );
        let owner = if node.hands[0] >> shift & 1 != 0 { 0 } else { 2 };
        if total.tricks >= need {
            return Some(total.ranks);
        } else if enemy > 0
            && top_run(node.hands[owner], shift) >= enemy
            && node.hands[0] & trumps != 0
        {
            (total, on_lead) =
                (SureTricks { tricks: longest as i32, ranks: top(enemy, shift) }, owner);
        } else {
            may_ruff = [node.hands[1] & trumps != 0, node.hands[3] & trumps != 0];
        }
        // Any more, and a hand with only trumps left would have to ruff a winner.
        room -= longest as i32;
    }
    let mut wanted = need - total.tricks;
    if wanted > room {
        return None;
    }
    let ours = (node.hands[0] | node.hands[2]) & SUIT_TOPS & !trumps;
    let mut cash = identity(
        #[inline(always)]
        |owner: usize, first: u64| {
            let mut suits = ours & node.hands[owner] & !first;
            let mut next = if first != 0 { first } else { suits };
            while next != 0 && wanted > 0 {
                let shift = next.trailing_zeros();
                let limit = |side: usize| {
                    if may_ruff[side] { node.length(2 * side + 1, shift) } else { 13 }
                };
                let run = run_of(node, shift, limit(0).min(limit(1)).min(wanted as u32));
                let depth = if run.plain { run.depth.min(run.rounds) } else { run.depth };
                (wanted, total.ranks) =
                    (wanted - run.rounds as i32, total.ranks | top(depth, shift));
                suits &= !(1 << shift);
                next = suits;
            }
        },
    );
    cash(on_lead, 0);
    let mut entries = ours & node.hands[2 - on_lead];
    while entries != 0 {
        let shift = entries.trailing_zeros();
        let is_ruffed = |side: usize| may_ruff[side] && node.length(2 * side + 1, shift) == 0;
        if node.length(on_lead, shift) > 0 && !is_ruffed(0) && !is_ruffed(1) {
            cash(2 - on_lead, 1 << shift);
            break;
        }
        entries &= entries - 1;
    }
    (wanted <= 0).then_some(total.ranks)
}
